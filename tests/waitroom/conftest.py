import pytest

from tests.support.routes import every_url, see_a_patient


@pytest.fixture
def world(people, live, tablet_token, monkeypatch):
    """Reports stay as the HTML that would be rendered, which is quicker and can be searched."""
    monkeypatch.setattr("compliance.evidence.reports.render_pdf", str.encode)
    return see_a_patient(people, live, tablet_token)


@pytest.fixture
def urls(world):
    return every_url(world)
