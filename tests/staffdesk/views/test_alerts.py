import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clinic.actions.duty import stay_on_duty
from clinic.models import Person
from intake.actions.deadlines import meet_deadlines
from intake.models import Escalation
from staffdesk.auth import ALARM_COOKIE
from staffdesk.presenters.board import snapshot
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient, SocketPatient, open_socket
from tests.support.server import Desk, eventually


def ringing(person):
    return [alert["reference"] for alert in snapshot(person)["alerts"] if alert["rings"]]


def answer(person, reference, verb, **fields):
    return signed_in(person).post(f"/desk/alerts/{reference}/{verb}/", fields, follow=True)


def test_each_stage_of_an_alert_has_its_time_and_its_person(server, people, tablet_token):
    desk, patient = Desk(server, people.desk), SocketPatient(server, tablet_token)
    reference = patient.press("emergency")["reference"]
    assert not desk.alert(reference)["shown"]
    desk.socket.send(json.dumps({"type": "shown", "references": [reference]}))
    eventually(lambda: Escalation.objects.get().shown_at)
    assert "before resolving" in answer(people.desk, reference, "resolve", outcome="helped").text
    answer(people.desk, reference, "acknowledge")
    assert "Choose what happened" in answer(people.nurse, reference, "resolve").text
    answer(people.nurse, reference, "resolve", outcome="called_911")

    alert = Escalation.objects.get()
    assert alert.raised_at < alert.shown_at < alert.acknowledged_at < alert.resolved_at
    page = desk.client.get(f"/desk/visits/{alert.visit_id}/").text
    assert "by Dana Desk" in page
    assert "by Noor Nurse: Called 911" in page


def test_an_acknowledged_alert_comes_back_until_it_is_resolved(people, tablet_token, wait):
    reference = SessionPatient(tablet_token).press("emergency")["reference"]
    for verb in ("acknowledge", "keep"):
        answer(people.desk, reference, verb)
        wait(299)
        assert ringing(people.nurse) == []
        wait(1)
        assert ringing(people.nurse) == [reference]
        assert "Still not resolved" in snapshot(people.nurse)["alerts"][0]["html"]
    answer(people.desk, reference, "resolve", outcome="helped")
    wait(3600)
    assert snapshot(people.nurse)["alerts"] == []


def test_emergencies_come_before_older_requests(people, tablet_token, wait):
    references = []
    for kind in ("human", "emergency", "emergency"):
        patient = SessionPatient(tablet_token)
        patient.start()
        references.append(patient.press(kind)["reference"])
        wait(1)
    assert ringing(people.desk) == [*references[1:], references[0]]


def test_callbacks_queue_by_due_time_and_ring_again_when_overdue(people, live, tablet_token, wait):
    stay_on_duty(person=people.desk, channel="desk")
    first = SessionPatient(tablet_token).begin().answer_until("address").press("human")["reference"]
    wait(90)
    meet_deadlines()
    wait(600)
    second = SessionPatient(tablet_token).begin().press("human")["reference"]

    queue = signed_in(people.desk).get("/desk/callbacks/")
    assert [alert.reference for alert in queue.context["page"]] == [first, second]
    assert "555-0142" in queue.text
    assert "Overdue" not in queue.text
    for reference in (first, second):
        answer(people.desk, reference, "acknowledge", from_queue="")
    assert ringing(people.desk) == []
    wait(20 * 60 + 1)
    assert ringing(people.desk) == [first]
    assert signed_in(people.desk).get("/desk/callbacks/").text.count("Overdue") == 1
    left = answer(people.desk, first, "resolve", outcome="called_back", from_queue="").context["page"]
    assert [alert.reference for alert in left] == [second]


def test_the_alarm_socket_outlasts_the_session_and_says_nothing_of_the_patient(
    server, people, live, tablet_token
):
    cookie = f"{ALARM_COOKIE}={signed_in(people.desk).get('/desk/').cookies[ALARM_COOKIE].value}"
    patient = SocketPatient(server, tablet_token).begin().answer_until("reason")
    reference = patient.say("I cannot breathe")["reference"]
    alarm = open_socket(server, "/ws/alarm/", Cookie=cookie, Origin=server)
    frame = alarm.recv(30)
    assert [(a["reference"], a["rings"]) for a in json.loads(frame)["alerts"]] == [(reference, True)]
    assert not any(private in frame.lower() for private in ("probewell", "breath", str(patient.visit.pk)))
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, "/ws/desk/", Cookie=cookie, Origin=server)

    Person.objects.filter(pk=people.desk.pk).update(is_active=False)
    with pytest.raises(ConnectionClosed, match="4401"):
        eventually(lambda: not alarm.recv(30))
