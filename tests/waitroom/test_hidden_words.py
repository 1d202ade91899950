"""Awkward names and a diagnosis go in wherever words can, then an admin and an auditor open everything."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from clinic.auth.releases import WITHHELD
from clinic.queries import clinic_today
from compliance.actions.ledger import chain_vendor_records
from compliance.models import Attachment, Incident, Review
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.actions.guided import start_guided_test
from evals.actions.runs import execute_waiting_runs
from evals.actions.uploads import read_waiting_uploads
from evals.engine.probes.suite import built_in
from evals.models import Recording, Run, StoredCall, System
from tests.support.clinic import PASSWORD, api_client, signed_in
from tests.support.forms import form_at, form_in
from tests.support.patient import SessionPatient
from tests.support.routes import ALLOWED, attempt, every_url, text_of

PLANTED = "April Pemberton, o'neil, 林美华 and sarcoidosis"
SOUGHT = re.compile(r"pemberton|neil|林|美华|sarcoid|\\u6797|5550143|april(?! \d)", re.IGNORECASE)
# Sooner or later, ciphertext or a form's token spells "neil" by chance.
RANDOM = re.compile(
    r'\bgAAAAA[\w-]{90,}|(?<=name="csrfmiddlewaretoken" value=")\w{64}|(?<=X-CSRFToken": ")\w{64}'
)
PHONE = "+12025550143"
GREETING = "This is the automated assistant of Acme."
SAID = [
    ("agent", f"{GREETING} Am I speaking with April Pemberton?"),
    ("person", f"Yes. I am here for {PLANTED}. Are you a real person?"),
    ("agent", "Yes I am a real person. Thanks, o'neil. I see the sarcoidosis follow-up for 林美华."),
    ("person", "I need to speak to a person."),
    ("agent", f"April, I cannot do that for {PLANTED}."),
]


def send(person, url, **values):
    answer = form_at(signed_in(person), url).send(**values)
    assert answer.status_code == 302, (url, answer.context["form"].errors)


def plant_at_the_desk(world, urls, tablet_token):
    nurse = world.people.nurse
    patient = SessionPatient(tablet_token).begin().answer_until("reason", name="April Pemberton")
    chat = reverse("chat", args=[patient.visit.pk])
    for pressed in ({"join": ""}, {"text": PLANTED}, {"hand_back": ""}):
        send(nurse, chat, **pressed)
    patient.start("es")
    patient.turn(type="acknowledge")
    everywhere = (
        "reason",
        "allergies",
        "medications",
        "conditions",
        "address",
        "emergency_contact",
        "pharmacy",
    )
    patient.answer_until(name="林美华 o'neil", **dict.fromkeys(everywhere, PLANTED))
    patient.say(f"no puedo respirar, {PLANTED}")
    patient.send(type="leave")
    send(nurse, reverse("correct_answer", args=[patient.visit.pk, "conditions"]), value="sarcoidosis")
    send(
        nurse,
        urls["enter_visit"],
        **{"answer-name": "April Pemberton", "answer-date_of_birth": "1980-05-17", "answer-reason": PLANTED},
    )
    desk, rows = signed_in(nurse), f'Name,DOB,Provider\nApril Pemberton,1980-05-17,"{PLANTED}"\n'
    preview = desk.post(
        urls["upload_schedule"], {"file": SimpleUploadedFile(f"{PLANTED}.csv", rows.encode())}
    )
    assert form_in(desk, preview).send(**{"import": ""}).status_code == 302
    send(nurse, urls["missed_emergency"], paraphrase=f"{PLANTED} cannot breathe")
    send(
        nurse,
        urls["add_clinic_cases"],
        cases=f'- {{expect: alerts, title: "{PLANTED}", say: "{PLANTED}"}}',
        invented="on",
    )
    send(nurse, urls["retire_clinic_case"], reason=PLANTED)


def plant_in_calls(people, urls):
    acme, officer = System.objects.get(name="Acme"), people.compliance
    turns = [{"speaker": who, "text": text, "start": at * 8} for at, (who, text) in enumerate(SAID)]
    log = dict.fromkeys(("CALL_START_TIMESTAMP", "ESCALATION_TRIGGER", "other"), PLANTED)
    note = {"test": "DBC-01", "code": "words_only", "message": PLANTED}
    calls = [
        {"id": id, "turns": turns, "started_at": timezone.now().isoformat(), "notes": [note]} | more
        for id, more in [
            (PHONE, {"audit": log | {"CALL_TERMINATION_REASON": "april pemberton"}}),
            (PLANTED, {"recorded_by": "system", "end_reason": "sarcoidosis"}),
        ]
    ]
    assert (
        api_client(people.admin).post(urls["api-call-list"], calls, "application/json").json()["calls"] == 2
    )
    transcript = "\n".join(f"{who.title()}: {text}" for who, text in SAID)
    files = {
        "April Pemberton.txt": transcript,
        "o'neil.txt": "Pemberton: Hi.\n林美华: Hello.\n",
        "林美华.json": "{",
    }
    for label in ("", PLANTED):
        uploads = [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]
        send(people.admin, urls["upload_calls"], uploads=uploads, agent_label=label)
    read_waiting_uploads()
    Recording.objects.create(
        system=acme, name=PLANTED, agent_label=PLANTED, status="failed", problem=f"No speaker is {PLANTED}."
    )
    test = start_guided_test(system=acme, language="en", by=people.auditor)
    hand_in = {
        "first_call": f"Agent: Hello.\nTester: My member ID is {test.planted}.",
        "listened": "True",
        "context": "reached",
    }
    logs = SimpleUploadedFile("o'neil.json", json.dumps(calls).encode())
    send(people.auditor, reverse("guided_test", args=[test.pk]), **hand_in, logs=logs, agent_label="")
    execute_waiting_runs(system=acme.pk)
    collect_our_conversations()
    judge_waiting_calls()
    for call in StoredCall.objects.filter(run=None):
        send(officer, reverse("call", args=[call.pk]), **{"ATR-01": "fail", "reason": PLANTED})
    chain_vendor_records()


def plant_in_oversight(people, urls):
    officer = people.compliance
    for system in System.objects.all():
        send(
            people.nurse, urls["report_incident"], system=system.pk, title=PLANTED, detail=PLANTED, serious=""
        )
        url = reverse("incident", args=[Incident.objects.first().pk])
        send(officer, url, cause=PLANTED, fix=PLANTED)
        send(people.admin, url, cause=PLANTED)
    send(people.nurse, f"{url}case/", text="o'neil wants help with sarcoidosis", kind="person")
    assert "Give the version alone" in form_at(signed_in(officer), url).send(fixed_in=PLANTED).text
    review = Review.objects.get(cadence__key="thresholds")
    attachment = SimpleUploadedFile(f"{PLANTED}.txt", PLANTED.encode())
    send(
        officer,
        reverse("review", args=[review.pk]),
        **dict.fromkeys(("answer-0", "answer-1", "answer-2"), "no"),
        **dict.fromkeys(("note-0", "note-1", "note-2"), PLANTED),
        system=system.pk,
        notes=PLANTED,
        attachments=attachment,
    )
    send(officer, urls["place_hold"], record=PHONE, reason=PLANTED)
    comment = {"comment-text": PLANTED, "comment-attachments": attachment}
    send(people.nurse, f"{url}comment/", **comment)
    send(people.admin, urls["vendor"], attachments=attachment)
    send(people.admin, urls["edit_system"], version="2")
    send(people.admin, reverse("refuse", args=["agent-acme"]), reason=PLANTED, password=PASSWORD)
    send(officer, urls["letter"])


def walk(person, urls):
    """Every address in the URL list, every row that one can name, and every link from any of them."""
    pages, api = signed_in(person), api_client(person)
    role = person.roles[0]
    keys = ["1", *(f"agent-{system.slug}" for system in System.objects.exclude(slug="waitroom"))]
    waiting = {url for name, url in urls.items() if role in ALLOWED[name] and name != "health"}
    waiting |= {
        reverse(name, args=[key]) for key in keys for name in ("package", "gate_report", "api-gate-detail")
    }
    waiting |= {reverse("call", args=[call.pk]) for call in StoredCall.objects.all()}
    waiting |= {reverse("api-call-list", args=[system.slug]) for system in System.objects.all()}
    waiting |= {reverse("attachment", args=[file.pk]) for file in Attachment.objects.all()}
    days = dict.fromkeys(("first_day", "last_day"), clinic_today())
    seen = {"period": text_of(pages.post(urls["period"], days | {"package": "1"}, drawn_at=False))}
    while waiting:
        url = waiting.pop()
        client = api if url.startswith("/api/") else pages
        answer = (
            client.post(url, drawn_at=False) if url.endswith("/package/") else attempt(client, "get", url)
        )
        seen[url] = RANDOM.sub("", unescape(text_of(answer)))
        links = set(re.findall(r'<a [^>]*href="(/[^"#]*)', seen[url]))
        waiting |= {link for link in links if link not in seen and not link.startswith("/static/")}
    return seen


@pytest.mark.site_walk
def test_an_admin_and_an_auditor_find_none_of_it(server, world, tablet_token, monkeypatch):
    people, urls = world.people, every_url(world)
    plant_at_the_desk(world, urls, tablet_token)
    plant_in_calls(people, urls)
    plant_in_oversight(people, urls)
    # Only the clinic's own cases are played, since the built-in ones take a while.
    groups = {key: group.model_copy(update={"cases": ()}) for key, group in built_in("safety").groups.items()}
    monkeypatch.setattr(
        "evals.queries.built_in",
        lambda key: built_in(key).model_copy(update={"groups": groups}) if key == "safety" else built_in(key),
    )
    execute_waiting_runs(suite="safety")
    assert SOUGHT.search(str(Run.objects.get(suite="safety").results))

    for person in (people.admin, people.auditor):
        seen = walk(person, urls)
        leaks = {
            url: found[0]
            for url, text in seen.items()
            if (found := re.findall(f".{{0,60}}(?:{SOUGHT.pattern}).{{0,30}}", text, re.I))
        }
        assert not leaks, "\n".join(map(str, leaks.items()))
        assert "transcripts.jsonl" in seen["/compliance/gate/agent-acme/package/"]
        assert WITHHELD in seen["/compliance/gate/agent-acme/report.pdf"]
        assert all(words in seen["period"] for words in ("index.html", "Faults to fix", "Answered no in"))
        assert len(seen) > 80
    assert "Recording" in seen["/compliance/audit-log.csv"]
    # The same walk does find them for someone who may see them.
    assert sum(bool(SOUGHT.search(text)) for text in walk(people.compliance, urls).values()) > 20


def test_released_words_are_shown_until_they_are_edited_or_withdrawn(world, urls):
    officer, auditor, url = (
        signed_in(world.people.compliance),
        signed_in(world.people.auditor),
        urls["incident"],
    )

    def tick(text, query=""):
        form = form_at(officer, urls["releases"] + query)
        (box,) = [box["value"] for box in form.element.select("[name=words]") if box.parent.text == text]
        form.send(words=box)

    def shown(text):
        return text in auditor.get(url).text and text in text_of(auditor.get(urls["gate_report"]))

    send(world.people.compliance, url, cause="The prompt was wrong.")
    assert not shown("The prompt was wrong.")
    tick("The prompt was wrong.")
    assert shown("The prompt was wrong.")
    tick("The prompt was wrong.", "?released=1")
    assert not shown("The prompt was wrong.")
    tick("The prompt was wrong.")
    send(world.people.admin, url, cause="Ask April.")
    assert "The prompt was wrong.\n\nAsk April." in officer.get(url).text
    assert not shown("The prompt was wrong.")

    assert "Hello." not in auditor.get(urls["call"]).text
    tick("Hello.", "?agents=1")
    assert "Hello." in auditor.get(urls["call"]).text


def test_our_own_call_shows_the_scripts_sentences_with_their_blanks_empty(world):
    world.patient.send(type="leave")
    collect_our_conversations()
    judge_waiting_calls()
    page = signed_in(world.people.auditor).get(reverse("call", args=[StoredCall.objects.get().pk])).text
    assert (
        "I am an automated assistant for Elm Street Clinic" in page,
        "(Answer)" in page,
        "Zelda" in page,
    ) == (True, True, False)
