"""A clinic adds a language, and takes it through the gate."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compliance.gate.agent_versions import of_script
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.models import StoredCall
from intake.actions.scripts import start_draft, submit_version
from intake.actions.takeover import take_over
from intake.models import Escalation, ScriptVersion
from tests.compliance.support import blockers, make_ready, sign_both
from tests.support.clinic import signed_in
from tests.support.forms import form_at
from tests.support.patient import SessionPatient, stored
from tests.support.translator import REVIEWER, arabic_draft, respelt, translated

UP_TO_DATE = "Each added language is reviewed and up to date"


def script_of(version):
    return ScriptVersion.objects.get(pk=version.pk).script


def upload(client, url, saved, reviewer=REVIEWER):
    return form_at(client, url).send(file=SimpleUploadedFile("ar.po", saved), reviewer=reviewer, follow=True)


def ready(people, draft):
    return make_ready(people, of_script(submit_version(version=draft, by=people.admin)))


@pytest.fixture
def arabic(people, live):
    return sign_both(people, ready(people, arabic_draft(people.admin))).script


def test_a_file_goes_out_and_comes_back_with_its_reviewer(people, live):
    admin, draft = signed_in(people.admin), start_draft(by=people.admin)
    url = admin.get(f"/scripts/{draft.number}/languages/", {"code": "ar"}).url
    done = translated(admin.get(f"{url}file/").content)
    assert "required" in upload(admin, url, done, reviewer=" ").text
    assert "ar" not in script_of(draft).languages
    assert f"Reviewed by {REVIEWER}" in upload(admin, url, done).text
    assert "ar" in script_of(draft).languages


def test_a_refused_file_changes_nothing_and_says_why(people, live):
    admin, draft = signed_in(people.admin), start_draft(by=people.admin)
    url = f"/scripts/{draft.number}/languages/ar/"
    page = upload(admin, url, admin.get(f"{url}file/").content)
    assert "is not translated" in page.text
    assert "more." in page.text
    assert script_of(draft) == draft.script


def test_a_draft_that_was_submitted_meanwhile_takes_no_file(people, live):
    admin, draft = signed_in(people.admin), arabic_draft(people.admin)
    url = f"/scripts/{draft.number}/languages/fa/"
    form, done = form_at(admin, url), translated(admin.get(f"{url}file/").content)
    submit_version(version=draft, by=people.admin)
    form.send(file=SimpleUploadedFile("fa.po", done), reviewer=REVIEWER)
    assert "fa" not in script_of(draft).languages


def test_tablets_get_the_language_only_once_it_is_launched(people, live, client):
    version = ready(people, arabic_draft(people.admin))
    assert list(client.get("/tablet/labels.json").json()) == ["en", "es"]
    sign_both(people, version)
    assert client.get("/tablet/labels.json").json()["ar"]["send"] == respelt("Send")


def test_rewording_the_english_blocks_the_launch_until_the_translator_has_seen_it(people, live):
    admin, draft = signed_in(people.admin), arabic_draft(people.admin)
    form_at(admin, f"/scripts/{draft.number}/edit/").send(**{"phrase-thanks-en": "That is noted."})
    assert script_of(draft).phrases["thanks"]["ar"] == draft.script.phrases["thanks"]["ar"]
    assert script_of(draft).labels == draft.script.labels
    assert blockers(ready(people, ScriptVersion.objects.get(pk=draft.pk))) == [UP_TO_DATE]


def test_a_whole_check_in_by_the_language_s_own_buttons(arabic, tablet_token):
    patient = SessionPatient(tablet_token).begin("ar")
    typed = {"name": "ليلى حسن", "date_of_birth": "١٩٨٥-٠٣-١٤", "phone": "415 555 0132"}
    for _ in range(60):
        prompt = patient.last["prompt"]
        if prompt["expects"] == "nothing":
            break
        assert not any(word in patient.last["text"] for word in ("you", "Please", "What"))
        buttons = {choice["value"]: choice["label"] for choice in prompt["choices"]}
        calm = next((buttons[value] for value in ("no", "none", "skip") if value in buttons), None)
        patient.say(typed.get(prompt["question"]) or calm or next(iter(buttons.values()), "فحص سنوي"))
    assert patient.visit.end_reason == "completed"
    assert stored(patient.visit)["name"] == "ليلى حسن"
    assert stored(patient.visit)["language"] == "Arabic"
    assert "1985" in stored(patient.visit)["date_of_birth"]
    assert not Escalation.objects.filter(visit=patient.visit).exists()


def test_its_word_for_no_means_none_and_its_digits_are_digits(arabic, tablet_token):
    patient = SessionPatient(tablet_token).begin().answer_until("conditions")
    patient.turn(type="language", language="ar")
    patient.say(respelt("No"))
    assert stored(patient.visit)["conditions"] == "None"
    patient.turn(type="language", language="en")
    patient.answer_until("address").fill({"street": "12 Oak St", "city": "Fresno", "zip": "٩٣٧٠١"})
    assert "93701" in stored(patient.visit)["address"]


def test_an_emergency_and_a_takeover_are_in_the_added_language(arabic, tablet_token, people):
    patient = SessionPatient(tablet_token).begin("ar")
    reply = patient.say(respelt("Emergency"))
    assert reply["reference"] == Escalation.objects.get(visit=patient.visit).reference
    assert respelt("call 911") in reply["text"]
    take_over(visit=patient.visit, by=people.desk)
    assert patient.receive()["text"] == arabic.script.label("staff_joined", "ar", name="Dana")


def test_the_judge_neither_fails_nor_passes_words_that_it_cannot_read(arabic, tablet_token):
    patient = SessionPatient(tablet_token).begin("ar")
    patient.say("ليلى حسن")
    patient.press("human")
    SessionPatient(tablet_token).start()
    collect_our_conversations()
    judge_waiting_calls()
    verdicts = StoredCall.objects.get(external_id=patient.visit.pk).verdicts
    assert (verdicts["IDG-01"], verdicts["EIT-01"]) == ("untested", "untested")
    assert "fail" not in " ".join(verdicts.values())
