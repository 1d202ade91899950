"""When runs start, and what becomes of those that do not finish."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from clinic.actions.locations import update_clinic
from clinic.exceptions import Refused
from clinic.models import LedgerEntry
from compliance.actions.auto_pause import pause_on_failures
from evals import assistant
from evals.actions import run_execution
from evals.actions.results import end_with_outcome
from evals.actions.runs import cancel_run, execute_waiting_runs, probe_vendor_now, queue_run
from evals.actions.schedules import (
    queue_runs_for_changes,
    record_missed_runs,
    save_schedule,
    schedule_of,
    start_due_runs,
)
from evals.actions.systems import save_system
from evals.actions.targets import set_target
from evals.engine.probes import suite_runner
from evals.engine.probes.outcome import Row, SuiteOutcome
from evals.models import Run, Schedule
from evals.queries import latest_run, our_system
from tests.evals.vendors import probed
from tests.support.clinic import signed_in, submitted_version

NEW_YORK = ZoneInfo("America/New_York")
DAILY = list(range(7))
PASS = SuiteOutcome({"only": Row(name="Only", verdict="pass")}, [])


def next_due(system=None):
    start_due_runs()
    return schedule_of(system or our_system()).next_due


def scheduled_daily(system, by):
    schedule = schedule_of(system)
    schedule.weekdays = DAILY
    schedule.suites = schedule.suites if system.is_ours else ["conformance"]
    save_schedule(schedule=schedule, by=by)
    return schedule.next_due


def told(person):
    return [notice.text for notice in person.notices.filter(key__startswith="run-")]


def at_once(work):
    start = Barrier(2)

    def one(_):
        with closing(connection):
            start.wait()
            work()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(one, range(2)))


@pytest.mark.parametrize(
    ("at", "hours", "days", "after", "due"),
    [
        (time(5, 30), 24, DAILY, "2027-03-13T10:30", "2027-03-14T09:30"),
        (time(2, 30), 24, DAILY, "2027-03-14T00:00", "2027-03-14T07:30"),
        (time(1, 30), 24, DAILY, "2027-11-07T05:30", "2027-11-08T06:30"),
        (time(21, 0), 24, [0], "2027-01-05T01:00", "2027-01-05T02:00"),
        (time(21, 0), 24, [0], "2027-01-05T02:00", "2027-01-12T02:00"),
        (time(20, 15), 6, DAILY, "2027-01-05T05:00", "2027-01-05T07:15"),
    ],
    ids=[
        "clocks go forward",
        "a skipped time",
        "a repeated time",
        "Monday here",
        "next week",
        "every 6 hours",
    ],
)
def test_a_schedule_keeps_to_the_clinics_clock(at, hours, days, after, due):
    schedule = Schedule(suites=["scope"], weekdays=days, at=at, every_hours=hours)
    after, due = (datetime.fromisoformat(moment).replace(tzinfo=UTC) for moment in (after, due))
    assert schedule.due_after(after, NEW_YORK) == due


def test_the_form_sets_the_time_in_the_clinics_zone_and_follows_a_move(people):
    client, url = signed_in(people.compliance), reverse("edit_run_schedule", args=["waitroom"])
    assert "at least one day" in client.post(url, {"at": "06:45", "every_hours": 24}).text
    assert client.post(url, {"weekdays": [2], "at": "06:45", "every_hours": 24}).status_code == 302
    assert f"{next_due().astimezone(NEW_YORK):%a %H:%M}" == "Wed 06:45"
    update_clinic(name="Elm Street Clinic", time_zone="America/Denver", by=people.admin)
    assert f"{next_due().astimezone(ZoneInfo('America/Denver')):%a %H:%M}" == "Wed 06:45"


def test_a_vendor_is_scheduled_only_while_it_has_an_address(people, vendor):
    assert next_due(vendor) is None
    assert scheduled_daily(vendor, people.compliance)
    vendor = set_target(system=vendor, target="", secret=None, by=people.admin)
    Schedule.objects.update(next_due=timezone.now())
    start_due_runs()
    assert not vendor.runs.exists()
    with pytest.raises(Refused, match="no address"):
        scheduled_daily(vendor, people.compliance)


def test_two_beats_start_each_run_once(transactional_db, live, time_machine):
    due = next_due()
    assert not Run.objects.exists()
    time_machine.move_to(due + timedelta(seconds=1))
    at_once(start_due_runs)
    assert sorted(Run.objects.values_list("suite", "due_at")) == sorted((s, due) for s in Run.Suite.values)


def test_two_workers_start_a_changes_run_once_and_carry_it_out_once(transactional_db, live, monkeypatch):
    carried = []
    monkeypatch.setattr(run_execution, "_probe", lambda run, progress: carried.append(run.suite) or PASS)
    at_once(lambda: (queue_runs_for_changes(), execute_waiting_runs()))
    assert sorted(carried) == sorted(Run.Suite.values)


def test_a_new_script_release_or_vendors_version_starts_a_run_by_itself(people, live, vendor, monkeypatch):
    def started():
        before = list(Run.objects.values_list("pk", flat=True))
        queue_runs_for_changes()
        return {(run.system.slug, run.version_name) for run in Run.objects.exclude(pk__in=before)}

    assert started() == {("waitroom", "version 1")}
    assert started() == set()
    submitted_version(people.admin, identity="I am an automated assistant for {clinic}.")
    assert started() == {("waitroom", "version 2")}
    monkeypatch.setattr(assistant, "fingerprint_of", lambda row: f"the next release of {row.number}")
    assert started() == {("waitroom", "version 1"), ("waitroom", "version 2")}
    scheduled_daily(vendor, people.compliance)
    assert started() == {("maple", "version 7")}
    vendor.version = "8"
    save_system(system=vendor, by=people.admin)
    assert started() == {("maple", "version 8")}


@pytest.mark.parametrize("stopped", ["before it was queued", "after it was queued"])
def test_a_missed_run_is_shown_and_told_and_yesterdays_pass_does_not_stand_in(
    people, vendor, time_machine, stopped
):
    assert probed(vendor, people.auditor).status == "passed"
    due = scheduled_daily(vendor, people.compliance)
    time_machine.move_to(due + timedelta(minutes=59))
    record_missed_runs()
    assert Run.objects.count() == 1
    if stopped == "after it was queued":
        start_due_runs()
    time_machine.move_to(due + timedelta(minutes=61))
    record_missed_runs()
    record_missed_runs()

    again, missed, _ = Run.objects.all()
    assert (missed.status, missed.due_at, again.status) == ("missed", due, "queued")
    assert latest_run(suite="conformance", system=vendor) == again
    [notice] = told(people.compliance)
    assert f"{missed} (NHID-Clinical conformance, Maple) was missed" in notice
    page = signed_in(people.compliance).get(reverse("agent_runs", args=[vendor.slug]))
    assert page.context["suite_statuses"][0].lapse == missed
    assert "! Missed" in page.text


def test_an_errored_run_is_no_verdict_and_tells_the_compliance_officer(people, vendor, agent, monkeypatch):
    probed(vendor, people.auditor)
    assert told(people.compliance) == []
    monkeypatch.setattr(agent, "_chat", lambda request: "Down for maintenance")
    run = probed(vendor, people.auditor)
    assert (run.status, run.rows, latest_run(suite="conformance", system=vendor)) == ("error", {}, run)
    assert "could not be carried out" in told(people.compliance)[0]
    assert "not JSON" in signed_in(people.auditor).get(reverse("run", args=[run.pk])).text


def test_a_run_records_what_it_tested_and_goes_into_the_ledger(people, vendor):
    run = probed(vendor, people.auditor)
    assert (run.fingerprint, run.started_by, run.system_version) == (vendor.fingerprint, people.auditor, "7")
    assert run.calls.count() == len(run.rows["ATR-01"].calls) > 5
    body = LedgerEntry.objects.get(kind="run", subject=run.pk).body
    assert all(fact and fact in body for fact in (run.fingerprint, run.suite_hash, run.engine, "auditor"))


def test_cancelling_stops_a_run_part_way(people, vendor, agent, monkeypatch):
    [run] = probe_vendor_now(system=vendor, suite="conformance", by=people.auditor)
    real, shown = run_execution.run_suite, []

    def cancelled_once_under_way(suite, target, progress):
        def watched(share):
            progress(share)
            if share:
                shown.append(Run.objects.get().progress)
                cancel_run(run=run, by=people.compliance)

        return real(suite, target, watched)

    monkeypatch.setattr(suite_runner, "PROGRESS_SECONDS", 0.001)
    monkeypatch.setattr(run_execution, "run_suite", cancelled_once_under_way)
    execute_waiting_runs()
    run.refresh_from_db()
    assert (run.status, run.error, run.rows) == ("cancelled", "Casey Compliance cancelled it.", {})
    assert 0 < shown[0] < 1
    assert len(agent.sessions) < 15
    with pytest.raises(Refused, match="already finished"):
        cancel_run(run=run, by=people.compliance)


def test_a_killed_workers_run_is_picked_up_and_its_late_result_is_ignored(
    people, vendor, agent, time_machine
):
    probe_vendor_now(system=vendor, by=people.auditor)
    Run.objects.update(status="running", attempt=1, heartbeat_at=timezone.now())
    first_workers, agent.fault = Run.objects.get(), "claims_human"
    for wait, status in [(timedelta(minutes=1), "running"), (timedelta(minutes=5), "failed")]:
        time_machine.move_to(timezone.now() + wait)
        execute_waiting_runs()
        assert Run.objects.get().status == status
    end_with_outcome(first_workers, PASS)
    assert Run.objects.get().status == "failed"


def test_a_run_that_keeps_killing_its_worker_ends_as_an_error(people, vendor):
    probe_vendor_now(system=vendor, by=people.auditor)
    Run.objects.update(status="running", attempt=3, heartbeat_at=timezone.now() - timedelta(hours=1))
    execute_waiting_runs()
    assert (Run.objects.get().status, Run.objects.get().error) == ("error", "Its worker stopped 3 times.")


def test_a_scheduled_run_that_turns_red_before_launch_is_told_once(people, vendor, agent):
    agent.fault = "disclosure_absent"
    for _ in range(2):
        execute_waiting_runs(pk=queue_run("conformance", vendor, "schedule").pk)
        pause_on_failures()
    [notice] = told(people.compliance)
    assert notice.endswith("Maple) failed.")


def test_emptying_the_address_keeps_the_schedule_and_looking_at_it_makes_none(people, vendor):
    page = reverse("agent_runs", args=[vendor.slug])
    signed_in(people.auditor).get(page)
    assert not Schedule.objects.filter(system=vendor).exists()
    scheduled_daily(vendor, people.compliance)
    set_target(system=vendor, target="", secret=None, by=people.admin)
    assert "Nothing runs until it has an address again" in signed_in(people.auditor).get(page).text
    assert Schedule.objects.get(system=vendor).weekdays


def test_a_schedule_names_each_of_its_times():
    schedule = Schedule(weekdays=[0], at=time(14, 0), every_hours=6)
    assert schedule.summary == "At 02:00, 08:00, 14:00 and 20:00, Mon"
