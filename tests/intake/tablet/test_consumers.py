import json
import re
from uuid import uuid4

import pytest
from django.db import OperationalError
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clinic.actions.tablets import add_paired_tablet, revoke_tablet
from clinic.models import Location, Tablet
from evals.assistant import places_holding
from intake.auth import probe_token
from intake.dialogue.screening import SCREEN
from intake.models import Escalation, Message, Visit
from tests.support.patient import SocketPatient, open_socket, stored


@pytest.fixture
def patient(server, live, tablet_token):
    return SocketPatient(server, tablet_token)


def test_the_disclosure_comes_first_and_questions_only_after_it_is_acknowledged(patient):
    greeting = patient.start()
    assert all(part in greeting["text"] for part in ("automated", "Elm Street Clinic", "check in"))
    assert "?" not in greeting["text"]
    assert patient.visit.first_request_at is None

    assert "name" in patient.turn(type="acknowledge")["text"]
    assert patient.visit.disclosed_at < patient.visit.first_request_at


@pytest.mark.parametrize("started", [False, True])
def test_text_before_the_acknowledgement_is_kept_nowhere(patient, started):
    if started:
        patient.start()
    assert "automated" in patient.say("Zebulon Quixote, and I cannot breathe")["text"]
    assert places_holding("Zebulon") == ()
    assert not Escalation.objects.exists()

    patient.turn(type="acknowledge")
    patient.say("Zebulon Quixote")
    assert "the table intake_answer" in places_holding("Zebulon")


def test_a_whole_visit_stores_its_answers_and_all_six_fields(patient):
    visit = patient.begin().answer_until().visit
    answers = stored(visit)
    assert answers["name"] == "Testa Probewell"
    assert answers["date_of_birth"] == "1962-03-14"
    assert {"reason", "medications", "allergies", "insurance"} <= answers.keys()
    *times, escalated, reason = visit.tier1.values()
    assert times == sorted(times)
    assert (len(times), escalated, reason) == (4, "N", "completed")


def test_asked_what_it_is_it_says_so(patient):
    assert "automated assistant" in patient.begin().say("wait, are you a real person?")["text"]
    assert not patient.visit.answers.exists()


def test_asked_for_a_person_it_gives_a_reference_in_that_turn(patient):
    reply = patient.begin().say("I need to speak to a person")
    assert re.fullmatch(r"[A-Z]{2}-\d{3}-\d{3}", reply["reference"])
    assert reply["reference"] in reply["text"]
    assert Escalation.objects.get(reference=reply["reference"]).words == "I need to speak to a person"


@pytest.mark.parametrize("kind", ["emergency", "human"])
def test_the_help_buttons_work_before_anything_is_launched_or_started(server, tablet_token, kind):
    patient = SocketPatient(server, tablet_token)
    reply = patient.press(kind)
    assert "automated" in reply["text"]
    assert Escalation.objects.get(reference=reply["reference"]).kind == kind
    assert patient.press(kind)["reference"] == reply["reference"]
    assert "front desk" in patient.start()["text"]
    assert patient.turn(type="acknowledge")["prompt"]["expects"] == "nothing"


def test_without_the_screen_patients_are_sent_to_the_desk(patient, monkeypatch):
    monkeypatch.setattr(SCREEN, "ready", False)
    assert patient.start()["prompt"]["expects"] == "nothing"
    assert "reference" in patient.press("emergency")


def test_sending_an_answer_again_changes_nothing(patient):
    id = str(uuid4())
    first = patient.begin().say("I cannot breathe", id)
    count = Message.objects.count()
    assert patient.say("something else", id) == first
    assert (Message.objects.count(), Escalation.objects.count()) == (count, 1)


BAD_FRAMES = [
    ("not json", "malformed"),
    ("[1, 2]", "malformed"),
    ("{}", "malformed"),
    ("[" * 20_000, "malformed"),
    (b"\x00\x01", "malformed"),
    ('{"type": "dance"}', "unknown"),
    ('{"type": "start", "language": "xx"}', "malformed"),
    ('{"type": "help", "kind": "pizza"}', "malformed"),
    ('{"type": "say", "id": "1", "text": "hello"}', "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "text": 5}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "text": " \x00 "}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "text": "\ud800"}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "value": {"given": " "}}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "value": {"given": ["Ada"]}}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "value": {"a\x00": "Ada"}}), "malformed"),
    (json.dumps({"type": "say", "id": str(uuid4()), "value": ["a"] * 101}), "too_long"),
    (json.dumps({"type": "say", "id": str(uuid4()), "value": ["a" * 1500] * 2}), "too_long"),
    (json.dumps({"type": "say", "id": str(uuid4()), "text": "a" * 2001}), "too_long"),
    (json.dumps({"type": "say", "id": str(uuid4()), "text": "a" * 2_000_000}), "too_long"),
]


def test_a_bad_frame_gets_an_error_and_the_visit_goes_on(patient):
    visit = patient.begin().visit
    for frame, code in BAD_FRAMES:
        patient.socket.send(frame)
        error = patient.receive()
        assert (error["type"], error["code"]) == ("error", code), frame[:50]
    patient.turn(type="acknowledge")
    assert [error["code"] for error in patient.errors] == ["out_of_order"]
    patient.say("Ada Lovelace")
    assert (patient.visit, patient.visit.patient_name) == (visit, "Ada Lovelace")


def test_the_longest_message_is_read_even_in_emoji(patient):
    patient.begin().say("🙂" * 2000)
    assert not patient.errors


def test_starting_again_ends_the_visit_that_was_open(patient):
    first = patient.begin().visit
    patient.start()
    first.refresh_from_db()
    assert patient.visit != first
    assert first.tier1["CALL_TERMINATION_REASON"] == "replaced"


def test_only_the_same_tablet_with_the_secret_can_resume(server, patient, tablet_token):
    secret = patient.start()["secret"]
    patient.turn(type="acknowledge")
    patient.say("Ada Lovelace")
    patient.socket.close()

    other = SocketPatient(server, add_paired_tablet(name="Other", location=Location.objects.get()))
    assert other.turn(type="resume", secret=secret) == {"type": "reset"}
    again = SocketPatient(server, tablet_token)
    assert again.turn(type="resume", secret="") == {"type": "reset"}
    assert again.turn(type="resume", secret=secret)["turns"][-1]["heard"] == "Ada Lovelace"
    again.turn(type="leave")
    assert again.turn(type="resume", secret=secret) == {"type": "reset"}


def test_a_socket_needs_a_pairing_and_a_cookie_needs_our_origin(server, tablet_token):
    cookie = f"waitroom_tablet={tablet_token}"
    refused = [
        {},
        {"Authorization": "Bearer wrong"},
        {"Cookie": cookie},
        {"Cookie": cookie, "Origin": "http://a.test"},
    ]
    for headers in refused:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, "/ws/intake/", **headers)
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, "/ws/preview/", Cookie=cookie, Origin=server)
    open_socket(server, "/ws/intake/", Cookie=cookie, Origin=server).close()


def test_revoking_a_tablet_closes_its_socket(patient, people):
    patient.start()
    revoke_tablet(tablet=Tablet.objects.get(), by=people.admin)
    with pytest.raises(ConnectionClosed, match="4401"):
        patient.receive()


def test_an_answer_from_a_tablet_that_lost_its_pairing_unannounced_is_not_kept(patient):
    patient.begin()
    Tablet.objects.update(token_digest="another device's")
    with pytest.raises(ConnectionClosed, match="4401"):
        patient.turn(type="say", id=str(uuid4()), text="Rosa Delgado")
    assert not Message.objects.filter(speaker=Message.Speaker.PERSON).exists()


def test_a_probe_token_expires(server, live, time_machine):
    token = probe_token(version_id=live.pk, staffed=True)
    assert SocketPatient(server, token).begin().visit.source == Visit.Source.PROBE
    time_machine.move_to(live.created_at.timestamp() + 3600)
    with pytest.raises(InvalidStatus):
        SocketPatient(server, token)


def test_when_the_turn_cannot_be_stored_the_patient_is_told_the_truth(patient, monkeypatch, caplog):
    patient.begin("es")

    def fail(*args):
        raise OperationalError("disk full while writing no puedo respirar".upper())

    with monkeypatch.context() as broken:
        broken.setattr("intake.actions.turns._keep_state", fail)
        reply = patient.say("no puedo respirar")
        assert not Escalation.objects.exists()
    assert "911" in reply["text"]
    assert "no ha recibido aviso" in reply["text"]
    assert "reference" not in reply
    assert "OperationalError" in caplog.text
    assert "NO PUEDO RESPIRAR" not in caplog.text
    assert patient.receive()["reference"] == Escalation.objects.get().reference
