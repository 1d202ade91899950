"""The nurse's count of how often the screen asked and alerted, and how often wrongly."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clinic.models import Location
from intake.actions.deadlines import meet_deadlines
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.actions.safety_cases import add_safety_case, retire_safety_case
from intake.models import Escalation
from intake.presenters.screen_activity import Row, screen_activity
from tests.support.clinic import add_person, signed_in
from tests.support.patient import SessionPatient

ALERTS = "I have crushing chest pain"


@pytest.fixture
def arrive(live, tablet_token):
    return lambda: SessionPatient(tablet_token).begin().answer_until("reason")


def asked(patient):
    assert patient.say("help")["prompt"]["question"] == "safety"
    return patient


def total(person):
    return screen_activity(person).total


def close(patient, people, outcome):
    alert = acknowledge_escalation(escalation=Escalation.objects.get(visit=patient.visit), by=people.desk)
    resolve_escalation(escalation=alert, outcome=outcome, by=people.desk)


def test_each_question_and_alert_is_counted_once_with_what_came_of_it(arrive, people):
    asked(arrive()).say("no")
    needless = asked(arrive())
    needless.say("yes, please")
    close(needless, people, "not_needed")
    real = arrive()
    real.say(ALERTS)
    close(real, people, next(one for one in Escalation.Outcome.values if one != "not_needed"))
    arrive().press("emergency")
    assert total(people.nurse) == Row(
        "All", asked=2, then_alerted=1, asked_false=1, at_once=1, at_once_false=0
    )
    page = signed_in(people.nurse).get("/red-flags/").text
    assert "asked 2 times and alerted at once 1 time. Staff marked 1 of those 3 as false." in page


def test_a_question_that_nobody_answers_is_counted(arrive, people, time_machine):
    asked(arrive())
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    meet_deadlines()
    assert (total(people.nurse).asked, total(people.nurse).then_alerted) == (1, 1)


def test_a_nurse_s_mark_counts_once_and_until_it_is_retired(arrive, people):
    patient = arrive()
    patient.say(ALERTS)
    alert = Escalation.objects.get()
    case = add_safety_case(
        visit=patient.visit, false_alarm=alert, paraphrase="my ribs are sore", language="en", by=people.nurse
    )
    assert total(people.nurse).at_once_false == 1
    retire_safety_case(case=case, reason="It was real.", by=people.nurse)
    assert total(people.nurse).at_once_false == 0


def test_only_thirty_days_at_the_nurse_s_own_locations_count(arrive, people, time_machine):
    arrive().say(ALERTS)
    elsewhere = add_person(people.admin, "north", "nurse", locations=[Location.objects.create(name="North")])
    assert (total(people.nurse).count, total(elsewhere).count) == (1, 0)
    time_machine.move_to(timezone.now() + timedelta(days=30, minutes=1))
    assert total(people.nurse).count == 0
