"""A call for help goes ahead of other tablets' answers."""

from threading import Event
from uuid import uuid4

from clinic.actions.tablets import add_paired_tablet
from clinic.models import Location
from intake.actions.escalations import acknowledge_escalation
from intake.dialogue import screening
from intake.models import Escalation
from intake.tablet.session import SCREEN_POOL
from tests.support.patient import SocketPatient
from tests.support.server import eventually


def test_the_button_takes_its_own_waiting_answer_past_the_queue(server, live, monkeypatch):
    tokens = [add_paired_tablet(name=f"Seat {n}", location=Location.objects.get()) for n in range(4)]
    patients = [SocketPatient(server, token).begin() for token in tokens]
    order, holding, release, real = [], Event(), Event(), screening.screen_text

    def held_up(text, context):
        holding.set()
        release.wait(120)
        order.append(text)
        return real(text, context)

    monkeypatch.setattr(screening, "screen_text", held_up)
    names, queued = ["Ana Abbott", "Ben Baker", "Carla Chen", "Dev Diaz"], SCREEN_POOL.waiting.qsize
    try:
        for waiting, (patient, name) in enumerate(zip(patients, names, strict=True)):
            patient.send(type="say", id=str(uuid4()), text=name)
            eventually(lambda waiting=waiting: holding.is_set() and queued() == waiting)
        patients[-1].send(type="help", kind="emergency")
        eventually(lambda: queued() == len(patients))
    finally:
        release.set()

    assert [patient.receive()["heard"] for patient in patients] == names
    assert patients[-1].receive()["reference"] == Escalation.objects.get().reference
    assert order == ["Ana Abbott", "Dev Diaz", "Ben Baker", "Carla Chen"]


def test_a_ping_brings_a_turn_whose_push_was_lost(server, live, people, tablet_token, monkeypatch):
    patient = SocketPatient(server, tablet_token).begin()
    patient.press("emergency")
    assert patient.turn(type="ping") == {"type": "pong"}
    monkeypatch.setattr("clinic.realtime.layer.InProcessLayer.publish", lambda *args: None)
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    assert "Dana" in patient.turn(type="ping")["text"]
