"""A call for help is stored once, however late it comes and however often it is sent."""

from contextlib import contextmanager
from threading import Event
from uuid import uuid4

import pytest
from django.db import OperationalError

from clinic.actions.tablets import add_paired_tablet
from clinic.models import Location
from evals.assistant import places_holding
from intake.actions.escalations import acknowledge_escalation
from intake.actions.help_buttons import TYPED_OFFLINE
from intake.actions.turns import take_turn
from intake.actions.visits import clear_screen
from intake.dialogue.events import Say
from intake.dialogue.state import Entry
from intake.models import Escalation, Message, Visit
from intake.tablet.session import TabletSession
from language.screening import Screening
from tests.support.patient import SessionPatient, SocketPatient, stored
from tests.support.server import eventually


@pytest.fixture
def connect(server, live, tablet_token):
    return lambda: SocketPatient(server, tablet_token)


@pytest.fixture
def outage(monkeypatch):
    handle, down = TabletSession.handle, Event()

    def unless_down(*arguments):
        if down.is_set():
            raise OperationalError("database is locked")
        return handle(*arguments)

    @contextmanager
    def for_tablets():
        down.set()
        yield
        down.clear()

    monkeypatch.setattr(TabletSession, "handle", unless_down)
    return for_tablets


@pytest.mark.parametrize("has_id", [True, False])
def test_a_press_on_the_welcome_screen_whose_reply_was_lost_is_one_alert_and_one_visit(
    live, tablet_token, has_id
):
    press = {"type": "help", "kind": "emergency"} | ({"id": str(uuid4())} if has_id else {})
    first, again = (SessionPatient(tablet_token).turn(**press) for _ in range(2))
    assert [first[key] for key in ("reference", "visit", "secret")] == [
        again[key] for key in ("reference", "visit", "secret")
    ]
    assert Escalation.objects.count() == Visit.objects.count() == 1


def test_a_press_sent_again_raises_nothing_after_staff_took_it_or_the_screen_moved_on(
    people, live, tablet_token
):
    patient, press = (
        SessionPatient(tablet_token).begin().answer_until("reason"),
        {"kind": "emergency", "id": str(uuid4())},
    )
    reference = patient.turn(type="help", **press)["reference"]
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    patient.receive()
    assert patient.turn(type="help", **press)["reference"] == reference
    patient.begin()
    assert patient.turn(type="late_help", **press)["id"] == press["id"]
    reply = patient.turn(type="help", **press)
    assert (reply["reference"], "prompt" in reply, "visit" in reply) == (reference, False, False)
    assert Escalation.objects.count() == 1
    other = SessionPatient(add_paired_tablet(name="Door", location=Location.objects.get()))
    assert other.turn(type="help", **press)["reference"] != reference


def test_a_new_press_never_gets_the_visit_of_someone_who_has_begun_to_answer(live, tablet_token):
    patient = SessionPatient(tablet_token)
    visit = patient.press("human")["visit"]
    patient.turn(type="acknowledge")
    patient.say("Ada Lovelace")
    assert SessionPatient(tablet_token).press("human")["visit"] != visit


def test_a_commit_that_was_not_confirmed_is_not_stored_twice(connect, monkeypatch):
    handle, failures = TabletSession.handle, [OperationalError("The link broke during the commit.")]

    def lose_the_confirmation(line, *arguments):
        before, frames = dict(vars(line)), handle(line, *arguments)
        if failures:
            vars(line).update(before)
            raise failures.pop()
        return frames

    monkeypatch.setattr(TabletSession, "handle", lose_the_confirmation)
    patient = connect()
    patient.press("emergency")
    reply = patient.last if "reference" in patient.last else patient.receive()
    assert (reply["reference"], "secret" in reply) == (Escalation.objects.get().reference, True)
    assert Message.objects.filter(speaker="person").count() == 1


def test_an_answer_typed_again_after_the_warning_does_not_answer_the_next_question(connect, outage):
    patient = connect().begin().answer_until("allergies")
    visit = patient.visit
    with outage():
        assert [patient.say("none")["kept"] for _ in range(2)] == [True, True]
    assert [patient.receive()["prompt"]["question"] for _ in range(2)] == ["medications"] * 2
    assert "medications" not in stored(visit)


def test_words_wait_out_an_outage_that_outlasts_their_socket_and_their_visit(connect, outage):
    patient = connect().begin().answer_until("reason")
    visit = patient.visit
    with outage():
        patient.say("a sore ear")
        patient.say("I cannot breathe")
        patient.socket.close()
        clear_screen(visit=visit, reason="abandoned")
    alert = eventually(Escalation.objects.first)
    assert (alert.visit, alert.words) == (visit, f"I cannot breathe\n{TYPED_OFFLINE}")


@pytest.mark.parametrize(
    ("at", "given", "kind"),
    [
        ("reason", {"text": "I cannot breathe"}, "emergency"),
        ("red_flags", {"text": "Yes", "choice": "yes"}, "emergency"),
        ("reason", {"text": "I want to talk to a person"}, "human"),
        ("red_flags", {"text": "No", "choice": "no"}, None),
        ("reason", {"text": "a sore ear"}, None),
    ],
)
def test_words_typed_offline_on_a_screen_since_cleared_call_for_help_once(connect, at, given, kind):
    patient = connect().begin().answer_until(at)
    visit, prompt = patient.last["visit"], patient.last["prompt"]["id"]
    following, id = connect().begin(), str(uuid4())
    for _ in range(2):
        reply = following.turn(type="late_say", id=id, visit=visit, prompt=prompt, **given)
        assert reply == {"type": "late_say", "id": id}
    assert [(a.kind, str(a.visit_id)) for a in Escalation.objects.all()] == [(kind, visit)] * bool(kind)
    assert Message.objects.filter(client_id=id).count() == bool(kind)
    assert following.say("Grace Hopper")["prompt"]["question"] == "who"


def test_late_words_are_not_read_before_the_disclosure_or_for_another_tablet(server, connect):
    other = SocketPatient(server, add_paired_tablet(name="Door", location=Location.objects.get())).begin()
    patient = connect()
    for visit in (patient.start()["visit"], other.last["visit"]):
        patient.turn(type="late_say", id=str(uuid4()), visit=visit, text="Zqxv cannot breathe")
    assert not Escalation.objects.exists()
    assert not places_holding("Zqxv")


@pytest.mark.parametrize("category", [None, "chest", "unsafe"])
def test_a_yes_tapped_behind_an_unconfirmed_no_still_alerts(live, tablet_token, category):
    patient = SessionPatient(tablet_token).begin().answer_until("reason" if category else "red_flags")
    if category:
        doubtful = Say(Entry("it feels odd"), Screening(emergency="ask", category=category))
        take_turn(visit=patient.visit, event=doubtful)
        patient.last = patient.receive()
    prompt = patient.last["prompt"]["id"]
    for choice in ("no", "yes"):
        reply = patient.turn(type="say", id=str(uuid4()), text=choice.title(), choice=choice, prompt=prompt)
    alert = Escalation.objects.get(kind="emergency")
    assert (alert.silent, "reference" in reply) == (category == "unsafe", category != "unsafe")
