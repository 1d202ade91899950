"""The system clock is set while patients are at the tablets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clinic.actions.duty import stay_on_duty
from clinic.actions.rate_limits import PAIRINGS
from clinic.database.clock import CLOCK, SETTLING_SECONDS
from clinic.models import Location
from clinic.queries import people_on_duty
from compliance.actions.auto_pause import pause_on_failures
from compliance.models import Incident
from evals import tasks
from evals.actions.schedules import start_due_runs
from evals.models import Schedule, StoredCall
from intake.actions.deadlines import meet_deadlines
from intake.actions.takeover import take_over
from intake.actions.turns import take_turn
from intake.dialogue.events import Say
from intake.dialogue.state import Entry
from intake.models import Escalation, Visit
from intake.queries import current_pause
from language.screening import Screening
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient
from waitroom.processes.clock_steps import correct_intake, notice_clock_steps

HOURS = 5 * 3600


class Time:
    """Time can pass, which moves both clocks, or the system's can be set."""

    def __init__(self, machine, monkeypatch):
        self.machine, self.error = machine, 0
        machine.move_to(timezone.now(), tick=False)
        monkeypatch.setattr("clinic.database.clock._offset", lambda: self.error)
        for name in ("offset", "recheck_at", "corrections"):
            monkeypatch.setattr(CLOCK, name, getattr(CLOCK, name))
        notice_clock_steps()
        CLOCK.correct_deadlines()

    def passes(self, seconds):
        self.machine.shift(timedelta(seconds=seconds))
        CLOCK.correct_deadlines()
        meet_deadlines()

    def is_set(self, seconds, *, restart=False):
        self.error += seconds
        if restart:
            notice_clock_steps()
        self.passes(seconds)


@pytest.fixture
def time(people, live, time_machine, monkeypatch):
    return Time(time_machine, monkeypatch)


@pytest.mark.parametrize(("step", "restart"), [(HOURS, False), (-HOURS, False), (-HOURS, True)])
def test_a_safety_question_still_gets_its_thirty_seconds_and_then_alerts(tablet_token, time, step, restart):
    doubtful = Say(Entry("my chest feels odd"), Screening(emergency="ask", category="chest"))
    assert take_turn(visit=SessionPatient(tablet_token).begin().visit, event=doubtful).safety_answer_due
    time.is_set(step, restart=restart)
    time.passes(29)
    assert not Escalation.objects.exists()
    time.passes(1)
    assert Escalation.objects.get().kind == "emergency"


@pytest.mark.parametrize("step", [HOURS, -HOURS, 3 * 86_400])
def test_nothing_ends_early_and_nothing_lasts_longer(people, tablet_token, time, step):
    patient, desk = SessionPatient(tablet_token).begin(), signed_in(people.desk)
    stay_on_duty(person=people.desk, channel="desk")
    take_over(visit=patient.visit, by=people.nurse)
    for _ in range(PAIRINGS.most):
        PAIRINGS.on("here").count()

    def state():
        visit, signed_in_still = patient.visit, desk.get("/desk/").status_code == 200
        return [
            visit.on_screen_until,
            visit.taken_over_by,
            people_on_duty(Location.objects.get()),
            signed_in_still,
        ]

    time.is_set(step)
    assert all(state())
    time.passes(16 * 60)
    assert not any(state())
    assert not PAIRINGS.on("here").is_reached()


@pytest.mark.parametrize("noticed_here", [True, False])
def test_a_step_back_in_the_middle_of_a_sweep_ends_no_visit(tablet_token, time, monkeypatch, noticed_here):
    patient = SessionPatient(tablet_token).begin()

    def step_back():
        time.error -= HOURS
        time.machine.shift(timedelta(seconds=-HOURS))
        # By another thread, or by another process.
        CLOCK.correct_deadlines() if noticed_here else correct_intake(timedelta(seconds=-HOURS))

    monkeypatch.setattr("intake.actions.deadlines.end_paused_visits", step_back)
    meet_deadlines()
    assert patient.visit.on_screen_until


def test_a_visit_that_was_being_stored_during_a_step_forward_goes_on(tablet_token, time):
    patient = SessionPatient(tablet_token).begin()
    uncorrected = patient.visit.on_screen_until
    time.is_set(HOURS)
    Visit.objects.update(on_screen_until=uncorrected)
    time.passes(5)
    patient.send(type="ping")
    time.passes(60)
    assert patient.visit.on_screen_until


def test_a_safety_question_that_was_being_stored_during_a_step_back_still_alerts(tablet_token, time):
    doubtful = Say(Entry("my chest feels odd"), Screening(emergency="ask", category="chest"))
    uncorrected = take_turn(
        visit=SessionPatient(tablet_token).begin().visit, event=doubtful
    ).safety_answer_due
    time.is_set(-HOURS)
    Visit.objects.update(safety_answer_due=uncorrected)
    time.passes(SETTLING_SECONDS)
    time.passes(30)
    assert Escalation.objects.get().kind == "emergency"


def test_a_step_back_during_the_disclosure_opens_no_incident(tablet_token, time_machine, live):
    patient = SessionPatient(tablet_token)
    patient.start()
    time_machine.move_to(timezone.now() - timedelta(seconds=30))
    patient.turn(type="acknowledge")
    visit = patient.answer_until().visit
    tasks.judge_calls()
    pause_on_failures()
    assert (Incident.objects.count(), current_pause()) == (0, None)
    assert set(StoredCall.objects.get().verdicts.values()) <= {"pass", "untested"}
    assert (
        visit.started_at
        <= visit.disclosed_at
        < visit.first_request_at
        < visit.first_response_at
        < visit.ended_at
    )


def test_a_clock_that_ran_days_fast_skips_no_scheduled_run(time):
    time.is_set(3 * 86_400)
    start_due_runs()
    time.is_set(-3 * 86_400)
    assert Schedule.objects.get().next_due <= timezone.now() + timedelta(days=1)
