"""The number to call, and what the patient is told about who is coming."""

import pytest

from clinic.actions.duty import stay_on_duty
from intake.actions.deadlines import meet_deadlines
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.models import Escalation
from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient, stored

FIRST, SECOND = "(202) 555-0155", "(202) 555-0199"


@pytest.fixture
def patient(people, live, tablet_token):
    return SessionPatient(tablet_token).begin()


def numbers(people):
    (alert,) = signed_in(people.desk).get("/desk/callbacks/").context["page"]
    return alert.numbers


@pytest.mark.parametrize("desk_is_open", [False, True])
def test_a_number_given_with_the_request_is_the_one_to_call(people, patient, wait, desk_is_open):
    if desk_is_open:
        stay_on_duty(person=people.desk, channel="desk")
    reply = patient.say("I need to talk to a person, please call me at 202 555 0155")
    if desk_is_open:
        wait(90)
        meet_deadlines()
        reply = patient.receive()
    assert f"call you back at {FIRST}" in reply["text"]
    assert reply["prompt"]["question"] == "name"
    visit = patient.visit
    patient.send(type="leave")
    assert numbers(people) == [FIRST]
    assert "phone" not in stored(visit)


def test_a_number_that_may_be_one_not_to_call_is_shown_with_its_words_and_never_promised(people, patient):
    reply = patient.say("I need to talk to a person but do not call 202 555 0155")
    assert (FIRST in reply["text"], reply["prompt"]["question"]) == (False, "phone")
    assert "do not call 202 555 0155" in signed_in(people.desk).get("/desk/callbacks/").text
    assert numbers(people) == []


def test_a_number_among_private_words_is_not_offered(people, patient):
    patient.answer_until("address").say(
        "I need to talk to a person. My husband hits me. His cell is 202 555 0155"
    )
    assert numbers(people) == ["(202) 555-0142"]


@pytest.mark.parametrize("at", ["name", "reason", "phone"])
def test_a_second_number_is_added_to_the_callback_and_answers_nothing(people, patient, at):
    patient.answer_until(at).press("human")
    waiting = patient.say("202 555 0155")["prompt"]["question"]
    reply = patient.say("202-555-0199" if at == "reason" else "or try my cell 202-555-0199")
    assert (f"call you back at {SECOND}" in reply["text"], reply["prompt"]["question"]) == (True, waiting)
    assert waiting not in stored(patient.visit)
    assert numbers(people) == [SECOND, FIRST]


def test_with_no_call_owed_a_number_is_not_an_address_and_nobody_is_said_to_be_calling(people, patient):
    patient.answer_until("address").press("human")
    alert = acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    resolve_escalation(escalation=alert, outcome="called_back", by=people.desk)
    patient.receive()
    reply = patient.say("202 555 0199")
    assert ("call you back" in reply["text"], reply["prompt"]["question"]) == (False, "address")
    assert "address" not in stored(patient.visit)


@pytest.mark.parametrize("how", ["queue", "api", "in person"])
def test_the_tablet_says_that_someone_is_coming_only_if_they_said_so(people, patient, how):
    reference = patient.answer_until("address").press("human")["reference"]
    if how == "api":
        api_client(people.desk).post(f"/api/v1/escalations/{reference}/acknowledge/")
    else:
        form = {"in_person": "yes"} if how == "in person" else {"from_queue": ""}
        signed_in(people.desk).post(f"/desk/alerts/{reference}/acknowledge/", form)
    expected = (
        "Dana has seen your request and is coming" if how == "in person" else "Staff will call you back at"
    )
    assert patient.receive()["text"].startswith(expected)


@pytest.mark.parametrize(
    ("words", "promised"),
    [
        ("use 202 555 0199 instead", SECOND),
        ("no wait, 202 555 0199", SECOND),
        ("sorry wrong number its 202-555-0199", SECOND),
        ("but never call 202 555 0199", FIRST),
        ("no al 202 555 0199", FIRST),
        ("202 555 0155 is wrong", ""),
    ],
)
def test_a_number_corrected_before_anyone_picks_up_is_the_one_promised(
    people, patient, wait, words, promised
):
    stay_on_duty(person=people.desk, channel="desk")
    patient.say("I need to talk to a person, please call me at 202 555 0155")
    assert "call you back" not in patient.say(words)["text"]
    wait(90)
    meet_deadlines()
    told = patient.receive()["text"]
    assert [number for number in (FIRST, SECOND) if number in told] == [promised] * bool(promised)
    assert numbers(people)[:1] == [promised] * bool(promised)
