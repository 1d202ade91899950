"""Rolling back, and signing again after the software has changed."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.queries import clinic_today
from compliance import tasks
from compliance.actions.incidents import close_incident, report_incident, update_incident
from compliance.actions.rollbacks import roll_back
from compliance.models import Rollback
from compliance.queries import overdue_reviews, pending_reviews
from evals.actions.schedules import queue_runs_for_changes
from evals.models import Run
from intake.queries import current_pause, live_version
from tests.compliance.support import (
    finish,
    finish_overdue_reviews,
    fresh,
    launch,
    ready_version,
    record_runs,
    say_no,
    sign_both,
    upgrade,
)
from tests.support.clinic import PASSWORD, signed_in

pytestmark = pytest.mark.usefixtures("html_for_pdf")


@pytest.fixture
def earlier(people, launched):
    launch(people, thanks="Thanks!")
    return fresh(launched)


def release_reviews():
    return pending_reviews().filter(cadence__key="new_release")


def test_rolling_back_on_the_same_release_is_one_action(people, earlier):
    signed_in(people.admin).post("/compliance/gate/1/roll-back/", {"reason": "Patients disliked it."})
    assert live_version() == earlier.script
    assert not Run.objects.filter(status="queued").exists()


def test_only_an_admin_rolls_back_and_only_to_what_was_approved(people, earlier):
    with pytest.raises(PermissionDenied):
        roll_back(version=earlier.script, reason="Why not.", by=people.compliance)
    never = ready_version(people, thanks="Bye!")
    with pytest.raises(Refused, match="waiting for approval"):
        roll_back(version=never.script, reason="A short cut.", by=people.admin)
    say_no(never, "rejected", people.admin)
    with pytest.raises(Refused, match="refused"):
        roll_back(version=never.script, reason="A short cut.", by=people.admin)


@pytest.mark.parametrize(("result", "live"), [("passed", 1), ("failed", 2), ("error", 2)])
def test_after_an_upgrade_a_rollback_waits_for_its_suites(people, earlier, monkeypatch, result, live):
    upgrade(monkeypatch)
    roll_back(version=earlier.script, reason="Patients disliked it.", by=people.admin)
    tasks.act_on_failures()
    assert live_version().number == 2
    assert fresh(earlier).runs.filter(status="queued").count() == 4
    record_runs(fresh(earlier), result)
    tasks.act_on_failures()
    assert live_version().number == live
    assert Rollback.objects.get().status == ("done" if live == 1 else "abandoned")
    assert not current_pause()


def test_a_script_whose_latest_run_failed_is_tested_before_it_comes_back(people, earlier):
    record_runs(earlier, "failed", ["safety"])
    assert roll_back(version=earlier.script, reason="Again.", by=people.admin).status == "waiting"
    third = launch(people, thanks="Bye!")
    record_runs(earlier)
    tasks.act_on_failures()
    assert live_version() == third.script


def test_after_an_upgrade_that_passes_it_keeps_serving_and_signing_is_due_in_seven_days(
    people, launched, monkeypatch, time_machine
):
    upgrade(monkeypatch)
    queue_runs_for_changes()
    tasks.run_periodic_checks()
    assert Run.objects.filter(status="queued").count() == 4
    assert not release_reviews()
    record_runs(fresh(launched))
    tasks.act_on_failures()
    tasks.run_periodic_checks()
    assert (live_version(), current_pause()) == (launched.script, None)
    assert release_reviews().get().due_on == clinic_today() + timedelta(days=7)
    with pytest.raises(Refused, match="by signing"):
        finish(release_reviews().get(), people)

    time_machine.move_to(timezone.now() + timedelta(days=9))
    finish_overdue_reviews(people)
    assert list(overdue_reviews()) == list(release_reviews())
    signed = sign_both(people, record_runs(fresh(launched)))
    tasks.run_periodic_checks()
    assert not release_reviews()
    assert signed.launches.count() == 2


def test_after_an_upgrade_any_failed_suite_pauses_it(launched, monkeypatch):
    upgrade(monkeypatch)
    record_runs(fresh(launched), "failed", ["scope"])
    tasks.act_on_failures()
    assert current_pause()


def test_a_rollback_cannot_bring_back_a_script_with_a_serious_incident_open(people, launched):
    incident = report_incident(system=launched.system, title="Bad", detail="", serious=True, by=people.nurse)
    fixed = ready_version(people, thanks="Thanks!")
    update_incident(incident=incident, cause="A.", fix="B.", fixed_in="2", owner=None, by=people.admin)
    sign_both(people, fixed)
    with pytest.raises(Refused, match="open against version 1"):
        roll_back(version=launched.script, reason="I liked it.", by=people.admin)
    incident.refresh_from_db()
    close_incident(incident=incident, password=PASSWORD, by=people.compliance)
    roll_back(version=launched.script, reason="The cause lay elsewhere.", by=people.admin)
    assert live_version() == launched.script


def test_going_back_to_the_signed_release_leaves_nothing_to_sign(launched, monkeypatch):
    with monkeypatch.context() as upgraded:
        upgrade(upgraded)
        record_runs(fresh(launched))
        tasks.run_periodic_checks()
        assert release_reviews()
    tasks.run_periodic_checks()
    assert not release_reviews()


def test_refusing_the_live_script_on_a_new_release_stops_it_serving(people, launched, monkeypatch):
    upgrade(monkeypatch)
    say_no(fresh(launched), "rejected", people.admin)
    assert "live script was refused" in current_pause().reason
