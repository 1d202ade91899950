"""A vendor's agent on loopback, registered through the real actions."""

import pytest

from evals.actions.runs import execute_waiting_runs, probe_vendor_now
from evals.actions.systems import save_system
from evals.actions.targets import set_target
from evals.example_agent.server import ExampleAgent, serving, template_for
from evals.models import Run, System

SECRET = "vend0r-Key-4471"


@pytest.fixture
def agent():
    app = ExampleAgent()
    with serving(app) as app.host:
        yield app


@pytest.fixture
def phone_vendor(people):
    return save_system(system=System(name="Maple", version="7"), by=people.admin)


@pytest.fixture
def vendor(people, phone_vendor, agent):
    target = template_for("http", agent.host)
    return set_target(system=phone_vendor, target=target, secret=SECRET, by=people.admin)


def probed(system, by, suite="conformance"):
    [run] = probe_vendor_now(system=System.objects.get(pk=system.pk), suite=suite, by=by)
    execute_waiting_runs(pk=run.pk)
    return Run.objects.get(pk=run.pk)
