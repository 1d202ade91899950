"""A crowd's pings are answered from memory, and still bring whatever a ping would."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from clinic.actions.tablets import revoke_tablet
from clinic.models import Tablet
from intake.actions.escalations import acknowledge_escalation
from intake.actions.visits import await_reconnection, keep_all_on_screen
from intake.models import Escalation, Visit
from intake.tablet import ping_cache
from intake.tablet.session import TabletSession
from tests.support.patient import SocketPatient
from tests.support.server import eventually


@pytest.fixture
def patient(server, live, tablet_token, monkeypatch):
    """One tablet counts as a crowd, and every push is lost."""
    monkeypatch.setattr(ping_cache, "CROWD", 1)
    monkeypatch.setattr(ping_cache, "EVERY_SECONDS", 0)
    monkeypatch.setattr("intake.tablet.consumers.PING_CACHE", ping_cache.PingCache())
    monkeypatch.setattr("clinic.realtime.layer.InProcessLayer.publish", lambda *args: None)
    patient, handled, real = SocketPatient(server, tablet_token).begin(), [], TabletSession.handle
    patient.press("emergency")
    monkeypatch.setattr(TabletSession, "handle", lambda *args: handled.append(1) or real(*args))

    def answered_from_memory():
        handled.clear()
        assert patient.turn(type="ping") == {"type": "pong"}
        return not handled

    eventually(answered_from_memory, 30)
    return patient


def test_a_turn_whose_push_was_lost_still_arrives(patient, people):
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    assert "Dana" in eventually(lambda: patient.turn(type="ping").get("text"), 30)


def test_a_revoked_tablet_is_still_closed(patient, people):
    revoke_tablet(tablet=Tablet.objects.get(), by=people.admin)
    with pytest.raises(ConnectionClosed):
        eventually(lambda: not patient.turn(type="ping"), 30)


def test_the_tablet_is_still_noted_as_alive(patient):
    Tablet.objects.update(last_seen_at=None)
    eventually(lambda: patient.turn(type="ping") and Tablet.objects.get().last_seen_at, 30)


def test_a_visit_is_renewed_before_its_pings_would_need_the_database(patient):
    Visit.objects.update(on_screen_until=timezone.now() + timedelta(minutes=5, seconds=25))

    def renewed():
        patient.turn(type="ping")
        return Visit.objects.get().on_screen_until > timezone.now() + timedelta(minutes=9)

    eventually(renewed, 20)


def test_a_ping_just_before_a_tablet_vanished_does_not_keep_its_visit(server, live, tablet_token):
    patient = SocketPatient(server, tablet_token).begin()
    await_reconnection(visit_id=patient.visit.pk)
    keep_all_on_screen(visit_ids=[patient.visit.pk])
    assert patient.visit.on_screen_until <= timezone.now() + timedelta(minutes=2)


def test_a_visit_that_no_tablet_pinged_for_is_not_renewed(server, live, tablet_token):
    patient = SocketPatient(server, tablet_token).begin()
    until = timezone.now() + timedelta(minutes=5, seconds=25)
    Visit.objects.update(on_screen_until=until)
    keep_all_on_screen(visit_ids=[uuid4()])
    assert patient.visit.on_screen_until == until
