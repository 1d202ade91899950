from concurrent.futures import ThreadPoolExecutor

import pytest
from auditlog.models import LogEntry
from django.core import serializers
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clinic.actions.locations import save_location
from clinic.models import Location
from intake.actions.escalations import acknowledge_escalation
from intake.auth import probe_token
from intake.models import Escalation, Flag
from tests.support.clinic import add_person, signed_in
from tests.support.patient import SessionPatient, SocketPatient, open_socket
from tests.support.server import Desk


@pytest.fixture
def patient(server, live, tablet_token):
    return SocketPatient(server, tablet_token).begin()


def test_an_emergency_appears_live_and_the_tablet_shows_who_is_coming(server, people, patient):
    desk = Desk(server, people.desk)
    reply = patient.say("<b>I cannot breathe</b>")
    assert "coming" not in reply["text"]
    card = desk.alert(reply["reference"])
    assert card["tablet"] == "Window seat"
    assert "&lt;b&gt;I cannot breathe&lt;/b&gt;" in card["html"]

    desk.client.post(f"/desk/alerts/{reply['reference']}/acknowledge/")
    assert "Dana" in patient.receive()["text"]
    desk.client.post(f"/desk/alerts/{reply['reference']}/resolve/", {"outcome": "clinician"})
    desk.sees(lambda board: not board["alerts"])
    assert Escalation.objects.get().resolved_by == people.desk


def test_an_alert_reaches_the_desk_even_if_its_push_is_lost(server, people, patient, monkeypatch):
    desk = Desk(server, people.desk)
    monkeypatch.setattr("clinic.realtime.layer.InProcessLayer.publish", lambda *args: None)
    assert desk.alert(patient.press("emergency")["reference"])["status"] == "open"


def test_a_new_emergency_rings_again_after_the_first_was_taken(people, live, tablet_token):
    patient = SessionPatient(tablet_token).begin()
    first = patient.press("emergency")["reference"]
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    patient.receive()
    assert patient.say("now I cannot breathe")["reference"] != first
    assert Escalation.objects.filter(status="open").count() == 1


def test_two_people_pressing_at_once_yields_one_owner(server, people, patient):
    url = f"/desk/alerts/{patient.press('emergency')['reference']}/acknowledge/"
    with ThreadPoolExecutor(2) as pool:
        pages = list(
            pool.map(lambda client: client.post(url).text, [signed_in(people.desk), signed_in(people.nurse)])
        )
    assert sum(f"{Escalation.objects.get().acknowledged_by} has already taken" in page for page in pages) == 1


def test_a_desk_sees_neither_probes_nor_other_locations(server, people, live, patient):
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    elsewhere = add_person(people.admin, "elsewhere", "desk", locations=[annex])
    SocketPatient(server, probe_token(version_id=live.pk, staffed=True)).press("emergency")
    away = Desk(server, elsewhere)
    reply = patient.press("human")
    assert "call you back" in reply["text"]

    assert Desk(server, elsewhere).board["alerts"] == []
    assert [alert["reference"] for alert in Desk(server, people.desk).board["alerts"]] == [reply["reference"]]
    assert away.client.get(f"/desk/visits/{patient.visit.pk}/").status_code == 404
    assert away.client.post(f"/desk/alerts/{reply['reference']}/acknowledge/").status_code == 404


def test_the_desk_socket_needs_the_role_and_our_origin_and_ends_with_the_session(server, people):
    def cookie(person):
        return f"sessionid={signed_in(person).cookies['sessionid'].value}"

    others = [
        {"Cookie": cookie(p), "Origin": server} for p in (people.admin, people.compliance, people.auditor)
    ]
    for headers in [{"Origin": server}, {"Cookie": cookie(people.desk), "Origin": "http://a.test"}, *others]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, "/ws/desk/", **headers)
    desk = Desk(server, people.nurse)
    desk.client.post("/sign-out/")
    with pytest.raises(ConnectionClosed, match="4401"):
        desk.sees(lambda board: False)


def test_an_answer_that_fails_twice_is_flagged_and_staff_correct_it(people, live, tablet_token):
    patient = SessionPatient(tablet_token).begin().answer_until("date_of_birth")
    patient.say("the blue one")
    assert not Flag.objects.exists()
    assert patient.say("<i>Zanzibar</i>")["prompt"]["question"] != "date_of_birth"

    desk, url = signed_in(people.desk), f"/desk/flags/{Flag.objects.get().pk}/"
    assert "Could not be understood" in desk.get("/desk/flags/").text
    assert "&lt;i&gt;Zanzibar" in desk.get(url).text
    assert desk.post(url, {"value": "2999-01-01"}).context["form"].errors
    opened = desk.guard_of(url)
    desk.post(url, {"value": "1980-05-17"})
    patient.answer_until()
    answer = patient.visit.answers.get(question="date_of_birth")
    assert (answer.value, answer.corrected_by) == ("1980-05-17", people.desk)
    assert "has already dealt" in signed_in(people.nurse).post(url, {"value": "1981-01-01"}).text
    assert "changed after you opened" in desk.post(url, opened | {"value": "1981-01-01"}).text

    by_desk = LogEntry.objects.filter(actor=people.desk)
    assert by_desk.filter(content_type__model="answer", action=LogEntry.Action.UPDATE).exists()
    assert by_desk.filter(content_type__model="visit", action=LogEntry.Action.ACCESS).exists()
    audit_log = serializers.serialize("json", LogEntry.objects.all())
    assert not any(private in audit_log for private in ("Zanzibar", "1980-05-17", "Probewell"))
