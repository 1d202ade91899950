import json
import re
import socket
import subprocess
from datetime import date
from pathlib import Path
from uuid import uuid4

import httpx
import pytest

from clinic.models import Location
from clinic.queries import clinic_today
from intake.actions.flags import accept_flag, raise_flag
from intake.actions.schedule import import_schedule
from intake.actions.staff_entry import enter_visit
from intake.schedule.rows import Slot
from staffdesk import tasks
from staffdesk.actions.setup import set_fhir_server
from staffdesk.models import Delivery, DeskSettings
from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient, entries

NINE = "lisinopril metformin aspirin warfarin atorvastatin sertraline omeprazole amlodipine levothyroxine"
ADA = {"name": "Ada Lovelace", "date_of_birth": "1965-12-10", "allergies": "latex", "medications": "aspirin"}


@pytest.fixture(scope="module")
def medplum():
    """Medplum's own router, which `make test-tools` installs."""
    script = Path(__file__).parents[2] / "support/medplum/server.js"
    with subprocess.Popen(
        ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        yield f"127.0.0.1:{int(server.stdout.readline())}"


class Chart:
    """An empty repository behind that router."""

    def __init__(self, medplum, transactions="on"):
        self.host = f"{medplum}/{transactions}/{uuid4()}"
        self.client = httpx.Client(base_url=f"http://{self.host}", trust_env=False, timeout=60)

    def all(self, kind):
        found = self.client.get(kind, params={"_count": 100}).raise_for_status().json()
        return [entry["resource"] for entry in found.get("entry", [])]

    def counts(self):
        kinds = ("Patient", "AllergyIntolerance", "MedicationRequest", "QuestionnaireResponse", "Provenance")
        return [len(self.all(kind)) for kind in kinds]

    def bar(self, kind):
        self.client.post("bar", content=json.dumps(kind))


def use_server(people, host, path="/fhir"):
    details = {"url": f"http://{host}{path}", "token": "s3cret"}
    assert signed_in(people.admin).post("/desk/alerting/fhir/", details).status_code == 302


@pytest.fixture
def visit(people, web):
    use_server(people, web.host)
    return enter_visit(location=Location.objects.get(), version=None, entries=entries(**ADA), by=people.desk)


def send(people, visit):
    return api_client(people.desk).post(f"/api/v1/visits/{visit.pk}/send/")


def shown(people, visit):
    return signed_in(people.desk).get(f"/desk/visits/{visit.pk}/").text


def test_a_lost_answer_is_retried_and_sending_twice_adds_nothing(people, visit, web, wait, medplum):
    chart = Chart(medplum)

    def pass_on(request):
        return 200, chart.client.post("", json=request.json).json()

    web.answer = lambda request: pass_on(request) and (504, {})
    signed_in(people.desk).post(f"/desk/visits/{visit.pk}/send/", drawn_at=f"/desk/visits/{visit.pk}/")
    assert send(people, visit).status_code == 202
    tasks.send_to_chart()
    tasks.send_to_chart()
    assert len(web.received) == 1
    assert "Trying again" in shown(people, visit)

    web.answer = pass_on
    wait(30)
    tasks.send_to_chart()
    assert "The FHIR server accepted it" in shown(people, visit)
    send(people, visit)
    tasks.send_to_chart()
    first, *_ = web.received
    assert chart.counts() == [1] * 5
    assert (first.path, first.headers["Authorization"]) == ("/fhir", "Bearer s3cret")
    assert first.headers["Content-Type"] == "application/fhir+json"


@pytest.fixture
def full_visit(live, tablet_token, people):
    patient = SessionPatient(tablet_token).begin().answer_until("allergies")
    patient.fill([{"name": "penicillin", "reaction": "hives"}, {"name": "latex"}])
    patient.answer_until("medications")
    patient.fill([{"name": name, "dose": "10 mg"} for name in NINE.split()])
    visit = patient.answer_until().visit
    for flag in visit.flags.all():
        accept_flag(flag=flag, by=people.nurse)
    return visit


@pytest.mark.parametrize("transactions", ["on", "off"])
def test_nine_medicines_reach_medplum_once_however_often_they_are_sent(
    people, full_visit, medplum, transactions
):
    chart = Chart(medplum, transactions)
    use_server(people, chart.host, "")
    for _ in range(3):
        send(people, full_visit)
        tasks.send_to_chart()
        assert (Delivery.objects.first().status, Delivery.objects.first().problem) == ("sent", "")
        assert [*chart.counts(), len(chart.all("Coverage")), len(chart.all("Consent"))] == [
            1,
            2,
            9,
            1,
            1,
            1,
            1,
        ]
    ((patient,), (provenance,)), medicines = (
        map(chart.all, ("Patient", "Provenance")),
        chart.all("MedicationRequest"),
    )
    assert {one["subject"]["reference"] for one in medicines} == {f"Patient/{patient['id']}"}
    assert {one["medicationCodeableConcept"]["text"] for one in medicines} == set(NINE.split())
    assert [chart.client.get(target["reference"]).status_code for target in provenance["target"]] == [
        200
    ] * 15


@pytest.mark.parametrize("transactions", ["on", "off"])
def test_staff_are_told_when_part_was_written_and_sending_again_finishes_it(
    people, full_visit, medplum, transactions
):
    chart = Chart(medplum, transactions)
    use_server(people, chart.host, "")
    chart.bar("Provenance")
    send(people, full_visit)
    tasks.send_to_chart()
    page = shown(people, full_visit)
    assert "Partly sent" in page
    assert "of the visit&#x27;s 16 entries" in page
    chart.bar(None)
    send(people, full_visit)
    tasks.send_to_chart()
    assert chart.counts() == [1, 2, 9, 1, 1]


@pytest.mark.parametrize("transactions", ["on", "off"])
def test_nothing_is_written_for_a_patient_whom_the_server_refuses(people, visit, medplum, transactions):
    chart = Chart(medplum, transactions)
    use_server(people, chart.host, "")
    chart.bar("Patient")
    send(people, visit)
    tasks.send_to_chart()
    assert (chart.counts(), "Not sent" in shown(people, visit)) == ([0] * 5, True)


def test_a_visit_that_is_matched_after_it_was_sent_makes_no_second_patient(people, visit, medplum):
    chart = Chart(medplum)
    set_fhir_server(url=f"http://{chart.host}", record_number_system="urn:mrn", by=people.admin)
    slot = Slot(
        visit.location_id, "", clinic_today(), None, "Ada Lovelace", date(1965, 12, 10), "1020", "", "", False
    )
    for _ in range(2):
        send(people, visit)
        tasks.send_to_chart()
        import_schedule(slots=[slot], by=people.desk)
    assert (chart.counts(), "between two patients" in shown(people, visit)) == ([1] * 5, True)


def test_a_server_that_gives_no_locations_gets_references_that_it_can_resolve(people, visit, web):
    web.answer = lambda request: (
        200,
        {"entry": [{"response": {"status": "201 Created"}}] * len(request.json["entry"])},
    )
    send(people, visit)
    tasks.send_to_chart()
    assert Delivery.objects.get().status == "sent"
    for request in web.received:
        referred = set(re.findall(r"'reference': '([^']+)", str(request.json)))
        assert referred <= {entry["fullUrl"] for entry in request.json["entry"]}


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ((401, {"diagnostics": "Ada Lovelace"}), "401 Unauthorized"),
        ((302, {}), "302 Found"),
        ((200, "<h1>Sign in</h1>"), "does not confirm every entry"),
        ((200, {"entry": [{"response": {"status": "400"}}]}), "400 Bad Request for its Patient"),
        ((200, {"entry": [{"response": {"status": "201"}}] * 4}), "does not confirm every entry"),
    ],
)
def test_a_refusal_is_never_taken_for_success(people, visit, web, answer, problem):
    web.answer = lambda request: answer
    send(people, visit)
    tasks.send_to_chart()
    assert Delivery.objects.get().status == "failed"
    assert problem in people.desk.notices.get().text
    assert "Lovelace" not in people.desk.notices.get().text


def test_a_server_that_stays_down_is_given_up_on_aloud(people, visit, wait):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_server(people, f"127.0.0.1:{deaf.getsockname()[1]}")
        send(people, visit)
        for _ in range(10):
            tasks.send_to_chart()
            wait(3 * 3600)
    assert (Delivery.objects.get().status, Delivery.objects.get().attempts) == ("failed", 8)
    assert "could not be reached" in shown(people, visit)


def test_an_unchecked_flag_holds_a_visit_back(people, visit):
    raise_flag(visit=visit, question="allergies", reason="unconfirmed")
    assert "flagged fields first" in send(people, visit).text
    assert not Delivery.objects.exists()


def test_patient_data_leaves_this_computer_only_over_https(people):
    refused = signed_in(people.admin).post("/desk/alerting/fhir/", {"url": "http://ehr.test/fhir"})
    assert "only over https" in refused.text
    assert not DeskSettings.current().fhir_url
