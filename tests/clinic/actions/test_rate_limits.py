"""Pairing, webhooks and a tablet's frames."""

import json
from dataclasses import replace
from datetime import timedelta
from importlib.resources import files
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from clinic.actions.rate_limits import WEBHOOKS
from clinic.actions.tablets import add_paired_tablet, issue_pairing_code
from clinic.auth.credentials import encrypt
from clinic.models import Location, Tablet
from evals.actions.systems import save_system
from evals.models import System
from intake.models import Escalation, Message
from intake.tablet import throttle
from tests.support.patient import SocketPatient
from tests.support.signing_in import browser_at

PILE = [{"type": "back"}] * 60


def new_code(admin):
    return issue_pairing_code(tablet=Tablet(name="Lobby", location=Location.objects.get()), by=admin)


def test_guessing_pairing_codes_is_limited_until_an_admin_makes_a_new_one(people):
    code, guesser = new_code(people.admin), browser_at("192.0.2.1")
    assert [guesser.post("/pair/", {"code": n}).status_code for n in range(11)] == [200] * 10 + [429]
    assert guesser.post("/pair/", {"code": code}).status_code == 429
    assert Client().post("/pair/", {"code": code}).status_code == 302
    assert guesser.post("/pair/", {"code": new_code(people.admin)}).status_code == 302


def test_any_number_of_tablets_can_pair_from_one_address(people):
    codes = [new_code(people.admin) for _ in range(30)]
    assert {Client().post("/pair/", {"code": code}).status_code for code in codes} == {302}


@pytest.fixture
def hook(people):
    system = save_system(system=System(name="Acme"), by=people.compliance)
    System.objects.filter(pk=system.pk).update(platform="vapi", encrypted_secret=encrypt("right"))
    body = (files("evals") / "samples" / "vapi-webhook.json").read_bytes()
    return lambda address, secret: browser_at(address).post(
        f"/evals/webhooks/{system.slug}/", body, "application/json", headers={"X-Vapi-Secret": secret}
    )


def test_forged_webhooks_are_cut_off_and_the_vendor_is_not(hook, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    assert [hook("192.0.2.1", "wrong").status_code for _ in range(61)] == [401] * 60 + [429]
    assert hook("192.0.2.1", "right")["Retry-After"] == "60"
    assert hook("192.0.2.2", "right").status_code == 200


def test_a_vendor_past_its_allowance_is_told_when_to_try_again(hook, monkeypatch, time_machine):
    monkeypatch.setattr("evals.views.webhooks.WEBHOOKS", replace(WEBHOOKS, most=3))
    assert [hook("192.0.2.2", "right").status_code for _ in range(4)] == [200, 200, 200, 429]
    time_machine.move_to(timezone.now() + timedelta(seconds=int(hook("192.0.2.2", "right")["Retry-After"])))
    assert hook("192.0.2.2", "right").status_code == 200


@pytest.fixture
def patient(server, live, tablet_token):
    return SocketPatient(server, tablet_token)


@pytest.fixture
def spent(monkeypatch):
    """Every tablet is past its allowance, however slow the machine."""
    monkeypatch.setattr(throttle, "BURST", 0)


def say(text):
    return {"type": "say", "id": str(uuid4()), "text": text}


def pile_up(patient, frames):
    """Sends them without reading. Returns each one's message, and the codes of the errors."""
    for frame in frames:
        patient.socket.send(json.dumps(frame))
    messages, errors = [], []
    while len(messages) < len(frames):
        reply = patient.receive()
        if reply["type"] == "message":
            messages.append(reply)
        else:
            errors.append(reply["code"])
    return messages, errors


def test_three_whole_check_ins_sent_without_a_pause_are_all_taken(server, patient, monkeypatch):
    rehearsal, frames = (
        SocketPatient(server, add_paired_tablet(name="B", location=Location.objects.get())),
        [],
    )
    send = rehearsal.send
    monkeypatch.setattr(rehearsal, "send", lambda **frame: (frames.append(frame), send(**frame)))
    rehearsal.begin().answer_until()
    messages, errors = pile_up(patient, frames * 3)
    assert not errors
    assert len({m["visit"] for m in messages if m["prompt"]["expects"] == "nothing"}) == 3


def test_a_client_that_waits_for_each_reply_is_never_refused(patient, spent):
    patient.begin().answer_until()
    assert (patient.errors, patient.visit.end_reason) == ([], "completed")


def test_a_flood_is_refused_and_reconnecting_earns_nothing(server, patient, tablet_token, monkeypatch):
    monkeypatch.setattr(throttle, "BURST", 20)
    monkeypatch.setattr(throttle, "FRAMES_A_SECOND", 1)
    _, errors = pile_up(patient.begin(), PILE * 3)
    assert set(errors) == {"rate_limited"}
    assert len(errors) > 100
    _, errors = pile_up(SocketPatient(server, tablet_token), [{"type": "start"}] * 15)
    assert "rate_limited" in errors
    neighbour = SocketPatient(server, add_paired_tablet(name="B", location=Location.objects.get()))
    assert not pile_up(neighbour, [{"type": "start"}] * 15)[1]


@pytest.mark.parametrize(
    ("frames", "kind"),
    [
        ([{"type": "help", "kind": "emergency"}], "emergency"),
        ([{"type": "help", "kind": "human"}], "human"),
        ([say("I have crushing chest pain and cannot breathe")], "emergency"),
        ([say("No puedo respirar")], "emergency"),
        ([say("emergency")], "emergency"),
        ([say("I want to talk to a real person")], "human"),
    ],
)
def test_a_call_for_help_in_the_middle_of_a_flood_is_heard(patient, spent, frames, kind):
    opening = [{"type": "start"}] * 20 + [{"type": "acknowledge"}]
    messages, errors = pile_up(patient, opening + PILE + frames + PILE)
    alert = Escalation.objects.get()
    assert "rate_limited" in errors
    assert (alert.kind, alert.reference) == (kind, messages[len(opening + PILE)]["reference"])


def test_a_bare_yes_to_the_warning_signs_is_heard_in_a_flood(patient, spent):
    patient.begin().answer_until("red_flags")
    messages, errors = pile_up(patient, [say("yes"), *PILE])
    assert "rate_limited" in errors
    assert messages[0]["reference"] == Escalation.objects.get(kind="emergency").reference


def test_every_press_of_a_help_button_gets_the_open_alerts_reference(patient, spent):
    messages, errors = pile_up(patient, [{"type": "help", "kind": "emergency"}] * 400)
    assert not errors
    assert {message["reference"] for message in messages} == {Escalation.objects.get().reference}
    assert Message.objects.filter(speaker="person").count() < 200


def test_a_refused_answer_is_not_stored_and_can_be_sent_again(patient, spent):
    answer = say("Ana Ruiz")
    messages, _ = pile_up(patient.begin("es"), [*PILE, answer, *PILE])
    assert "demasiado rápido" in messages[len(PILE)]["text"]
    assert not Message.objects.filter(text="Ana Ruiz")
    assert patient.turn(**answer)["heard"] == "Ana Ruiz"
