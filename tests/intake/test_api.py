from auditlog.models import LogEntry

from clinic.api import Pages
from tests.support.clinic import api_client
from tests.support.patient import SessionPatient


def test_escalations_are_listed_in_pages_without_the_patients_words(people, live, tablet_token, monkeypatch):
    monkeypatch.setattr(Pages, "page_size", 1)
    patient = SessionPatient(tablet_token).begin()
    references = [patient.say("I cannot breathe")["reference"], patient.press("human")["reference"]]
    client = api_client(people.auditor)
    first = client.get("/api/v1/escalations/").json()
    second = client.get(first["next"])
    assert second.json()["next"] is None
    assert "breathe" not in second.text
    assert [
        (row["reference"], row["kind"], row["status"]) for row in second.json()["results"] + first["results"]
    ] == [
        (references[0], "emergency", "open"),
        (references[1], "human", "open"),
    ]


def test_an_alert_is_acknowledged_and_resolved_under_the_tokens_owner(people, tablet_token):
    url = f"/api/v1/escalations/{SessionPatient(tablet_token).press('emergency')['reference']}"
    client = api_client(people.desk)
    assert client.post(f"{url}/resolve/", {"outcome": "helped"}).status_code == 409
    assert client.post(f"{url}/acknowledge/").json()["acknowledged_by"] == "desk"
    assert client.post(f"{url}/resolve/", {"outcome": "shrugged"}).status_code == 400
    assert client.post(f"{url}/resolve/", {"outcome": "helped"}).json()["status"] == "resolved"
    assert LogEntry.objects.filter(content_type__model="escalation").latest("id").actor == people.desk
    assert client.get("/api/v1/escalations/?status=open").json()["results"] == []
    assert client.get("/api/v1/escalations/?status=lost").status_code == 400


def test_opening_a_visit_gives_its_answers_and_is_audited(people, live, tablet_token):
    visit = SessionPatient(tablet_token).begin().answer_until("reason").visit
    client = api_client(people.nurse)
    listed = client.get("/api/v1/visits/")
    assert listed.json()["results"][0]["tier1"] == visit.tier1
    assert "Probewell" not in listed.text
    assert "Probewell" in client.get(f"/api/v1/visits/{visit.pk}/").text
    assert LogEntry.objects.get(action=LogEntry.Action.ACCESS).actor == people.nurse
    assert client.get("/api/v1/visits/not-an-id/").status_code == 404
