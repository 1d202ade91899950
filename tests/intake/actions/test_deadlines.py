from datetime import timedelta

import pytest
from django.utils import timezone

from clinic.actions.duty import stay_on_duty
from intake.actions.deadlines import meet_deadlines
from intake.actions.turns import take_turn
from intake.dialogue.events import Say
from intake.dialogue.state import Entry
from intake.models import Escalation
from language.screening import Screening
from tests.support.patient import SessionPatient


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token).begin()


@pytest.fixture
def sweep_after(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def sweep(**wait):
        time_machine.shift(timedelta(**wait))
        meet_deadlines()

    return sweep


def say_something_doubtful(patient):
    take_turn(
        visit=patient.visit,
        event=Say(Entry("my chest feels odd"), Screening(emergency="ask", category="chest")),
    )
    assert patient.receive()["prompt"]["question"] == "safety"


def test_thirty_seconds_of_silence_after_the_safety_question_alerts(patient, sweep_after):
    say_something_doubtful(patient)
    sweep_after(seconds=29)
    assert not Escalation.objects.exists()
    sweep_after(seconds=1)
    alert = Escalation.objects.get()
    assert (alert.kind, alert.category, alert.words) == ("emergency", "chest", "my chest feels odd")
    assert patient.receive()["reference"] == alert.reference


def test_saying_no_calls_the_alert_off(patient, sweep_after):
    say_something_doubtful(patient)
    patient.say("no")
    sweep_after(seconds=60)
    assert not Escalation.objects.exists()


@pytest.mark.parametrize("frame", [{"type": "leave"}, {"type": "start"}])
def test_ending_the_visit_over_the_safety_question_alerts(patient, frame):
    say_something_doubtful(patient)
    visit = patient.visit
    assert "reference" not in patient.turn(**frame)
    assert Escalation.objects.get().visit == visit


def test_a_request_that_nobody_picks_up_becomes_a_callback(patient, people, sweep_after):
    stay_on_duty(person=people.desk, channel="desk")
    reference = patient.press("human")["reference"]
    assert not Escalation.objects.get().callback
    sweep_after(seconds=90)
    told = patient.receive()
    assert "call you back" in told["text"]
    assert told["reference"] == reference
    assert Escalation.objects.get().callback


def test_an_abandoned_visit_ends_with_all_six_fields_and_keeps_its_alert(patient, sweep_after):
    patient.say("Ada Lovelace")
    patient.press("emergency")
    sweep_after(minutes=11)
    assert all(patient.visit.tier1.values())
    assert (patient.visit.end_reason, patient.visit.tier1["ESCALATION_TRIGGER"]) == ("abandoned", "Y")
    assert Escalation.objects.get().status == "open"
    assert patient.receive() == {"type": "reset"}
