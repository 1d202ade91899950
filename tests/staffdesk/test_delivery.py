import socket
from urllib.parse import parse_qs

import pytest

from clinic.models import Location
from intake.actions.flags import raise_flag
from intake.actions.staff_entry import enter_visit
from staffdesk import tasks
from staffdesk.models import Delivery, DeskSettings
from tests.support.clinic import api_client, signed_in
from tests.support.patient import entries

ADA = {"name": "Ada Lovelace", "date_of_birth": "1965-12-10", "allergies": "latex", "medications": "aspirin"}


class Chart:
    """As much of a FHIR server as a transaction needs: a create is skipped only if its search finds one."""

    def __init__(self):
        self.stored = {}

    def __call__(self, request):
        statuses = [self.take(entry["request"], entry["resource"]) for entry in request.json["entry"]]
        return 200, {"type": "transaction-response", "entry": [{"response": {"status": s}} for s in statuses]}

    def take(self, request, resource):
        wanted = parse_qs(request.get("ifNoneExist", "")).get("identifier")
        if any(wanted == self.tokens(r) for url, r in self.stored.items() if url.startswith(request["url"])):
            return "200 OK"
        is_update = request["method"] == "PUT"
        self.stored[request["url"] if is_update else f"{request['url']}/{len(self.stored)}"] = resource
        return "201 Created"

    def tokens(self, resource):
        held = resource.get("identifier", [])
        return [f"{i['system']}|{i['value']}" for i in ([held] if isinstance(held, dict) else held)]


def use_server(people, host):
    details = {"url": f"http://{host}/fhir", "token": "s3cret"}
    assert signed_in(people.admin).post("/desk/alerting/fhir/", details).status_code == 302


@pytest.fixture
def visit(people, web):
    use_server(people, web.host)
    return enter_visit(location=Location.objects.get(), version=None, entries=entries(**ADA), by=people.desk)


def send(people, visit):
    return api_client(people.desk).post(f"/api/v1/visits/{visit.pk}/send/")


def shown(people, visit):
    return signed_in(people.desk).get(f"/desk/visits/{visit.pk}/").text


def test_a_lost_answer_is_retried_and_sending_twice_adds_nothing(people, visit, web, wait):
    chart = Chart()
    web.answer = lambda request: chart(request) and (504, {})
    signed_in(people.desk).post(f"/desk/visits/{visit.pk}/send/")
    assert send(people, visit).status_code == 202
    tasks.send_to_chart()
    tasks.send_to_chart()
    assert len(web.received) == 1
    assert "Trying again" in shown(people, visit)

    web.answer = chart
    wait(30)
    tasks.send_to_chart()
    assert "The FHIR server accepted it" in shown(people, visit)
    send(people, visit)
    tasks.send_to_chart()
    first, *_ = web.received
    assert len(web.received) == 3
    assert len(chart.stored) == len(first.json["entry"]) == 5
    assert (first.path, first.headers["Authorization"]) == ("/fhir", "Bearer s3cret")
    assert first.headers["Content-Type"] == "application/fhir+json"


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ((401, {"diagnostics": "Ada Lovelace"}), "401 Unauthorized"),
        ((302, {}), "302 Found"),
        ((200, "<h1>Sign in</h1>"), "does not confirm every entry"),
        ((200, {"entry": [{"response": {"status": "400"}}] * 5}), "does not confirm every entry"),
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
