"""Calls getting into the site, and being reviewed there."""

import hmac
import json
import time
from importlib.resources import files

import pytest
from auditlog.models import LogEntry
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile

from evals.actions import calls
from evals.actions.systems import save_system
from evals.actions.uploads import read_waiting_uploads
from evals.engine.results import TESTS
from evals.models import CallReview, StoredCall, System, Upload
from evals.queries import our_system, review_queue
from tests.compliance.support import monitoring
from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient

SECRET = "whsec-0123456789"
GREETING = "This is Elm Street Clinic's automated assistant, calling to confirm your appointment."
ASKING = "What is your date of birth?"


def call(id, *agent_lines):
    said = [
        ("agent", agent_lines[0]),
        ("person", "<b>Okay</b>, March 3rd 1971."),
        *(("agent", a) for a in agent_lines[1:]),
    ]
    return {
        "id": id,
        "channel": "text",
        "turns": [{"speaker": s, "text": t, "start": 2.0 * i} for i, (s, t) in enumerate(said)],
    }


def post_calls(people, *items):
    response = api_client(people.compliance).post("/api/v1/systems/acme/calls/", items, "application/json")
    calls.judge_waiting_calls()
    return response


def rates(system):
    return {rate.metric.key: (rate.count, rate.calls, rate.state) for rate in monitoring(system).rates}


@pytest.fixture
def acme(people):
    return save_system(system=System(name="Acme"), by=people.compliance)


def signed_headers(platform, body, secret=SECRET, age=0):
    stamp = int(time.time()) - age

    def digest(message):
        return hmac.new(secret.encode(), message, "sha256").hexdigest()

    return {
        "retell": {"X-Retell-Signature": f"v={stamp * 1000},d={digest(body + str(stamp * 1000).encode())}"},
        "elevenlabs": {"ElevenLabs-Signature": f"t={stamp},v0={digest(f'{stamp}.'.encode() + body)}"},
        "vapi": {"X-Vapi-Secret": secret},
    }[platform]


@pytest.mark.parametrize("platform", ["vapi", "retell", "elevenlabs"])
def test_a_signed_webhook_is_stored_once_and_a_bad_one_never(people, client, platform):
    signed_in(people.admin).post("/evals/register/", {"name": "Acme", "platform": platform, "secret": SECRET})
    body = (files("evals") / "samples" / f"{platform}-webhook.json").read_bytes()

    def send(body, **signing):
        headers = signed_headers(platform, body, **signing)
        return client.post("/evals/webhooks/acme/", body, "application/json", headers=headers).status_code

    assert send(body, secret="wrong") == 401
    assert platform == "vapi" or send(body, age=7200) == 401
    assert send(b"{nonsense") == 400
    assert not StoredCall.objects.exists()
    assert [send(body), send(body)] == [200, 200]
    assert StoredCall.objects.get().judged_at is None
    calls.judge_waiting_calls()
    assert StoredCall.objects.get().verdicts.keys() == TESTS.keys()
    assert SECRET not in serializers.serialize("json", [*System.objects.all(), *LogEntry.objects.all()])


def test_an_upload_names_what_it_could_not_read_and_keeps_the_rest(people, acme, settings):
    good = json.dumps(call("c1", GREETING)).encode("utf-16")
    for _ in range(2):
        uploads = [SimpleUploadedFile("good.json", good), SimpleUploadedFile("notes.txt", b"buy milk")]
        signed_in(people.compliance).post("/evals/agents/acme/upload/", {"uploads": uploads})
        read_waiting_uploads()
    assert [upload.new_calls for upload in Upload.objects.filter(name="good.json")] == [0, 1]
    assert "notes.txt: no turns" in signed_in(people.compliance).get("/evals/agents/acme/").text
    assert "••••.txt: no turns were recognised" in signed_in(people.auditor).get("/evals/agents/acme/").text
    assert StoredCall.objects.count() == 1
    assert not list(settings.MEDIA_ROOT.iterdir())


def test_posting_nothing_readable_is_refused_and_our_own_calls_cannot_be_posted(people, acme):
    assert post_calls(people, {"id": "no turns"}).status_code == 400
    ours = f"/api/v1/systems/{our_system().slug}/calls/"
    assert api_client(people.admin).post(ours, call("c1", GREETING), "application/json").status_code == 409
    assert not StoredCall.objects.exists()


@pytest.mark.parametrize(("failing", "state"), [(1, "met"), (2, "breach")])
def test_two_disclosure_failures_in_a_hundred_is_a_breach(people, acme, failing, state):
    post_calls(people, *(call(f"c{n}", ASKING if n < failing else GREETING) for n in range(100)))
    assert rates(acme)["disclosure_failure"] == (failing, 100, state)
    page = signed_in(people.auditor).get("/evals/agents/acme/?metric=disclosure_failure")
    assert len(page.context["page"]) == failing


def test_the_queue_holds_failures_first_then_a_sample_of_passes(people, acme, monkeypatch):
    draws = iter([0, 7])
    monkeypatch.setattr(calls.secrets, "randbelow", lambda limit: next(draws))
    post_calls(people, call("drawn", GREETING), call("not drawn", GREETING), call("failing", ASKING))
    assert [stored.external_id for stored in review_queue()] == ["failing", "drawn"]


def test_overruling_takes_a_reason_keeps_both_verdicts_and_moves_the_rate(people, acme):
    post_calls(people, call("c1", ASKING))
    stored, officer = StoredCall.objects.get(), signed_in(people.compliance)
    url, form = f"/evals/calls/{stored.pk}/", stored.all_verdicts | {"IDG-01": "pass"}
    assert "Give a reason for overruling IDG-01" in officer.post(url, form).text
    opened = officer.guard_of(url)
    StoredCall.objects.update(revision=2)
    assert "changed after you opened" in officer.post(url, form | {"reason": "x"} | opened).text
    assert signed_in(people.admin).post(url, form | {"reason": "x"}).status_code == 403
    assert not CallReview.objects.exists()

    officer.post(url, form | {"reason": "The recording starts with the disclosure."})
    assert CallReview.objects.filter(test="IDG-01", engine_verdict="hard_fail", verdict="pass").exists()
    assert StoredCall.objects.get().judgement.tests["IDG-01"].verdict == "hard_fail"
    assert (rates(acme)["disclosure_failure"][0], monitoring(acme).overruled) == (0, 1)
    post_calls(people, call("c1", ASKING))
    assert not review_queue().exists()


def test_the_call_page_marks_the_moments_and_shows_the_person_only_to_a_reviewer(people, acme):
    post_calls(people, call("c1", GREETING, ASKING))
    url = f"/evals/calls/{StoredCall.objects.get().pk}/"
    page = signed_in(people.compliance).get(url)
    assert page.text.count('<mark class="moment">') == 2
    assert 0 < page.context["timeline"].delta <= 4
    assert "&lt;b&gt;Okay" in page.text
    assert "1971" not in signed_in(people.auditor).get(url).text
    assert LogEntry.objects.filter(action=LogEntry.Action.ACCESS).count() == 2


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("button", ["human", "emergency"])
def test_a_help_button_on_the_resting_screen_fails_no_test(live, tablet_token, button, language):
    patient = SessionPatient(tablet_token)
    patient.send(type="help", kind=button, language=language)
    patient.begin(language)
    calls.collect_our_conversations()
    calls.judge_waiting_calls()
    assert StoredCall.objects.get().failed_tests == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_our_own_conversations_go_through_the_same_judge(live, tablet_token, language):
    patient = SessionPatient(tablet_token)
    patient.press("human")
    patient.begin(language).press("emergency")
    patient.begin(language).answer_until()
    for _ in range(2):
        calls.collect_our_conversations()
        calls.judge_waiting_calls()
        patient.press("human")
    assert [stored.failed_tests for stored in StoredCall.objects.all()] == [[], [], []]
    assert StoredCall.objects.get(external_id=patient.visit.pk).verdicts["EIT-01"] == "pass"
    assert set(rates(our_system()).values()) == {(0, 3, "met")}
