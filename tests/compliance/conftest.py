import pytest

from tests.compliance.support import launch, ready_version


@pytest.fixture
def html_for_pdf(monkeypatch):
    """Rendering takes seconds. test_reports.py does it for real."""
    monkeypatch.setattr("compliance.evidence.reports.render_pdf", str.encode)


@pytest.fixture
def waiting(people):
    return ready_version(people)


@pytest.fixture
def launched(people):
    return launch(people)
