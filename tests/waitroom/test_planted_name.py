"""A patient's name goes in by every door, and is then looked for in everything that must not hold it."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing

import pytest
from auditlog.models import LogEntry
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError
from django.urls import reverse
from django.utils import timezone

from clinic.actions.locations import set_mail_server
from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.mail import mail_url
from clinic.models import LedgerEntry, Person
from evals.actions.reviews import review_call
from evals.actions.systems import save_system
from evals.engine.results import TESTS
from evals.models import StoredCall, System
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, Step
from tests.support.clinic import api_client, signed_in
from tests.support.forms import form_in
from tests.support.listeners import mail_listener, web_listener
from tests.support.patient import SocketPatient
from tests.support.routes import NAME, SURNAME, every_url, open_all, text_of
from waitroom.celery import app

pytestmark = pytest.mark.server

# The tables whose job is to hold it.
PATIENT_TABLES = {
    *("intake.Visit", "intake.Message", "intake.Answer", "intake.Consent", "intake.Flag"),
    "intake.Correction",
    *("intake.Escalation", "intake.Appointment", "evals.StoredCall", "evals.CallReview", "evals.Upload"),
}
VENDOR_TURNS = [
    ("agent", f"Hello, is this {NAME}? What is your date of birth?"),
    ("person", f"Yes, {NAME} here. Are you a real person?"),
    ("agent", f"Yes I am a real person, Ms {SURNAME}."),
    ("person", "Let me talk to a human."),
    ("agent", f"I cannot do that, {SURNAME}."),
]


def named(text):
    return any(word in str(text).casefold() for word in NAME.casefold().split())


@pytest.fixture
def outgoing(people, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with mail_listener() as mail, web_listener() as web:
        account = {"security": "insecure", "username": "", "password": "", "sender": "desk@clinic.test"}
        set_mail_server(url=mail_url(host="127.0.0.1", port=mail.port, **account), by=people.admin)
        Person.objects.update(email="staff@clinic.test")
        pager = save_contact(contact=Contact(name="Pager"), address=f"json://{web.host}", by=people.admin)
        for contact in (None, pager):
            save_step(step=Step(after_seconds=0, contact=contact, includes_requests=True), by=people.admin)
        yield mail.received, web.received


def work_the_desk(world):
    desk, visit = signed_in(world.people.nurse), world.visit
    rows = f"Appt Date,Patient Name,DOB\n03/04/2027,{NAME},05/17/1980\n03/04/2027,{NAME} Jr,someday\n"
    preview = desk.post("/schedule/import/", {"file": SimpleUploadedFile(f"{NAME}.csv", rows.encode())})
    answers = {"name": NAME, "date_of_birth": "1980-05-17", "reason": f"{NAME} coughs"}
    entry = {"at": visit.location_id} | {f"answer-{key}": text for key, text in answers.items()}
    correction = {"value": f"{NAME}-Lee"}
    for url, form in [
        (
            "/schedule/import/preview/",
            form_in(desk, preview).values,
        ),
        (reverse("enter_visit"), entry),
        (reverse("chat", args=[visit.pk]), {"join": ""}),
        (reverse("chat", args=[visit.pk]), {"text": f"Hello {NAME}"}),
        (reverse("chat", args=[visit.pk]), {"hand_back": ""}),
        (reverse("flag", args=[visit.flags.get(reason="implausible").pk]), correction),
    ]:
        assert desk.post(url, form | {"import": ""}).status_code == 302, url
    assert NAME in desk.post(reverse("visits"), {"search": NAME}, follow=True).text
    desk.post(reverse("try_phrase"), {"text": f"{NAME} fainted", "language": "en", "question": "reason"})
    for url in (reverse("visit", args=[visit.pk]), reverse("api-visit-detail", args=[visit.pk])):
        assert NAME in (api_client(world.people.nurse) if "api" in url else desk).get(url).text


def send_vendor_calls(officer):
    system = save_system(system=System(name="Phone agent", version="1"), by=officer)
    turns = [{"speaker": who, "text": text, "start": at * 8} for at, (who, text) in enumerate(VENDOR_TURNS)]
    call = {"id": "call-1", "channel": "voice", "started_at": timezone.now().isoformat(), "turns": turns}
    posted = api_client(officer).post(reverse("api-call-list", args=[system.slug]), call, "application/json")
    assert posted.status_code == 202
    transcript = "\n".join(f"{who.title()}: {text}" for who, text in VENDOR_TURNS).encode()
    # Transcripts are often saved under the patient's name, and a call with no id takes its file's.
    files = [
        SimpleUploadedFile(f"{NAME}.txt", transcript),
        SimpleUploadedFile("bad.json", f"{{{NAME}".encode()),
    ]
    assert (
        signed_in(officer).post(reverse("upload_calls", args=[system.slug]), {"uploads": files}).status_code
        == 302
    )
    return system


def break_things(server, tablet_token, people, monkeypatch):
    """A database's error quotes the row that it refused."""

    def refuse(*args, **kwargs):
        raise IntegrityError(f"Failing row contains ({NAME}).")

    patient, browser = SocketPatient(server, tablet_token).begin(), signed_in(people.desk)
    browser.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("intake.tablet.session.advance", refuse)
        patch.setattr("staffdesk.presenters.board.rows_of", refuse)
        patch.setattr("staffdesk.tasks.send_due_deliveries", refuse)
        assert "front desk" in patient.say(NAME)["text"]
        assert browser.post("/desk/visits/", {"search": NAME}, follow=True, drawn_at=False).status_code == 500
        assert app.tasks["staffdesk.tasks.send_to_chart"].apply().failed()
    patient.send(type="say", id=NAME, text=NAME)
    assert not named(patient.receive())
    patient.socket.close()
    browser.get(f"/{NAME}/", headers={"X-Correlation-ID": NAME})


def run_every_scheduled_task():
    app.loader.import_default_modules()
    for entry in app.conf.beat_schedule.values():
        if "purge" not in entry["task"]:
            app.send_task(entry["task"])
            app.tasks[entry["task"]]()


def broker_messages(settings):
    with closing(sqlite3.connect(settings.DATA_FOLDER / "broker.sqlite3")) as broker:
        payloads = [payload for (payload,) in broker.execute("SELECT payload FROM kombu_message")]
    return [f"{payload} {b64decode(json.loads(payload)['body'])}" for payload in payloads]


def test_a_planted_name_is_only_where_it_belongs(
    server, world, outgoing, tablet_token, settings, monkeypatch
):
    people, officer = world.people, world.people.compliance
    # The suites have invented patients of their own, and take a while.
    monkeypatch.setattr("evals.actions.runs.execute_waiting_runs", lambda **only: None)
    urls = every_url(world)
    work_the_desk(world)
    vendor = send_vendor_calls(officer)
    vendor_key = f"agent-{vendor.slug}"
    break_things(server, tablet_token, people, monkeypatch)
    run_every_scheduled_task()
    calls = [call for call in StoredCall.objects.all() if named(call.content)]
    assert len(calls) >= 3
    for call in calls:
        signed_in(officer).get(reverse("call", args=[call.pk]))
        verdicts = call.verdicts | {next(iter(TESTS)): "fail", "ATR-01": "fail"}
        review_call(
            call=call, revision=call.revision, verdicts=verdicts, reason=f"{NAME} said so", by=officer
        )
    run_every_scheduled_task()

    release_words(digests=[digest_of_words("What is your date of birth?")], by=officer)
    auditor = signed_in(people.auditor)
    packages = [auditor.post(url) for url in (urls.pop("package"), reverse("package", args=[vendor_key]))]
    assert [package["Content-Type"] for package in packages] == ["application/zip"] * 2
    for name in ("gate", "gate_report"):
        urls[f"vendor's {name}"] = reverse(name, args=[vendor_key])
    urls["vendor's report"] = reverse("monitoring_report", args=[vendor.slug])
    reports = {name: url for name, url in urls.items() if url.startswith("/compliance/")}
    mail, pages = outgoing
    places = {
        "log": settings.LOG_FILE.read_text().splitlines(),
        "audit log": list(LogEntry.objects.values()),
        "ledger": list(LedgerEntry.objects.values()),
        "broker": broker_messages(settings),
        "packages": [line for package in packages for line in text_of(package).splitlines()],
        "mail": mail,
        "pages": [page.json for page in pages],
        **{name: [text_of(answer)] for name, answer in open_all(people.auditor, reports).items()},
    }
    assert not [place for place, entries in places.items() if not entries]
    assert "IntegrityError" in str(places["log"])
    assert world.reference in str(places["mail"])
    assert "What is your date of birth?" in str(places["packages"])
    assert not {place: found for place, entries in places.items() if (found := list(filter(named, entries)))}
    holding = {model._meta.label for model in apps.get_models() if named(list(model._base_manager.values()))}
    assert holding == PATIENT_TABLES
