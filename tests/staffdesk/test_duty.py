"""A desk that has gone must not count as listening, or a patient is told that staff know when nobody does."""

import json
from threading import Event

import pytest
from django.db import OperationalError
from websockets.exceptions import ConnectionClosed

from clinic.actions.duty import go_off_duty, stay_on_duty
from clinic.models import DeskPresence
from staffdesk.consumers import DeskConsumer
from tests.support.patient import SocketPatient
from tests.support.server import Desk, eventually


@pytest.fixture
def went_off_duty(monkeypatch):
    done = Event()

    def going(**arguments):
        go_off_duty(**arguments)
        done.set()

    monkeypatch.setattr("staffdesk.consumers.go_off_duty", going)
    return done


def test_staff_are_on_duty_while_their_desk_is_connected(server, people, live, tablet_token):
    patient = SocketPatient(server, tablet_token).begin()
    desk = Desk(server, people.desk)
    assert "passing you to the front desk" in patient.press("human")["text"]
    desk.socket.close()
    eventually(lambda: not DeskPresence.objects.exists())
    assert "call you back" in patient.press("human")["text"]


def test_a_desk_that_closes_during_a_read_stays_off_duty(server, people, went_off_duty, monkeypatch):
    desk = Desk(server, people.desk)
    reading, renewed = Event(), Event()

    def slowly(**arguments):
        reading.set()
        # Gives going off duty its chance to overtake this read.
        went_off_duty.wait(1)
        stay_on_duty(**arguments)
        renewed.set()

    monkeypatch.setattr("staffdesk.consumers.stay_on_duty", slowly)
    eventually(reading.is_set)
    desk.socket.close()
    eventually(lambda: renewed.is_set() and went_off_duty.is_set())
    assert not DeskPresence.objects.exists()


def test_a_desk_that_closes_as_an_alert_arrives_stays_off_duty(server, people, went_off_duty, monkeypatch):
    disconnect, closed = DeskConsumer.websocket_disconnect, []

    async def woken_first(consumer, message):
        closed.append(consumer)
        await consumer.wake({"urgent": True})
        await disconnect(consumer, message)

    monkeypatch.setattr(DeskConsumer, "websocket_disconnect", woken_first)
    # The close then finds the desk waiting for a wake-up.
    monkeypatch.setattr("staffdesk.consumers.URGENT_REST_SECONDS", 0)
    Desk(server, people.desk).socket.close()
    eventually(went_off_duty.is_set)
    assert closed[0].pushing.done()
    assert not DeskPresence.objects.exists()


def test_a_desk_whose_socket_fails_goes_off_duty(server, people, monkeypatch):
    def failing(**arguments):
        raise OperationalError("database is locked")

    monkeypatch.setattr("staffdesk.consumers.mark_shown", failing)
    desk = Desk(server, people.desk)
    desk.socket.send(json.dumps({"type": "shown", "references": []}))
    with pytest.raises(ConnectionClosed):
        desk.sees(lambda board: False)
    assert not DeskPresence.objects.exists()
