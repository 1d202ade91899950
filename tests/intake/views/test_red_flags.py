import json

import pytest
from django.db import transaction

from intake.actions.scripts import put_live
from intake.models import Escalation, SafetyCase, ScriptVersion, Visit
from tests.support.clinic import signed_in
from tests.support.forms import form_at, form_in
from tests.support.patient import SessionPatient


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token).begin().answer_until("reason")


def test_the_alert_carries_the_category_and_the_exact_words(patient):
    reply = patient.say("I want to kill myself")
    alert = Escalation.objects.get()
    assert (alert.category, alert.words) == ("suicide", "I want to kill myself")
    assert "988" in reply["text"]


def test_nothing_on_the_tablet_shows_that_someone_feels_unsafe(patient, tablet_token):
    words = "my husband hits me and I am scared to go home with him"
    frames = [patient.say(words)]
    alert = Escalation.objects.get()
    assert (alert.silent, alert.category, alert.words) == (True, "unsafe", words)
    frames.append(patient.answer_until("review").last)
    patient.session.sent_turn = 0
    shown = json.dumps([frames, patient.session.catch_up()])
    assert "husband" not in shown
    assert alert.reference not in shown
    assert '"emergency": true' not in shown
    assert patient.press("emergency")["reference"] != alert.reference


def test_age_counts_for_a_fever(live, tablet_token, time_machine):
    time_machine.move_to("2030-06-15 15:00 +0000")
    for born, alerts in [("May 20, 2022", False), ("May 20, 2030", True)]:
        patient = SessionPatient(tablet_token).begin()
        patient.answer_until("reason", who="My child", respondent_name="Ann Lee", date_of_birth=born)
        assert ("reference" in patient.say("she has a fever of 101")) is alerts


def test_a_nurse_tries_a_phrase_and_nothing_is_stored(people, live):
    form = {"text": "I can't breathe", "language": "en", "question": "reason"}
    page = signed_in(people.nurse).post("/red-flags/", form)
    assert "Alerts staff at once" in page.text
    assert page.context["result"].reasons
    assert not Visit.objects.exists()


def test_a_trigger_phrase_reaches_tablets_only_once_its_version_is_live(people, live, tablet_token):
    signed_in(people.nurse).post(
        "/red-flags/triggers/", {"triggers": "purple folder\r\n\r\n purple  folder "}
    )
    proposed = ScriptVersion.objects.get(status="submitted")
    assert proposed.script.triggers == ("purple folder",)
    assert "purple folder" in signed_in(people.nurse).get("/red-flags/").text
    again = signed_in(people.nurse).post("/red-flags/triggers/", {"triggers": "purple folder"})
    assert ("already has these phrases" in again.text, ScriptVersion.objects.count()) == (True, 2)

    def alerts():
        return "reference" in SessionPatient(tablet_token).begin().answer_until("reason").say(
            "I have the purple folder"
        )

    assert not alerts()
    with transaction.atomic():
        put_live(version=proposed)
    assert alerts()


@pytest.mark.parametrize(
    ("paraphrase", "accepted"),
    [
        ("My ticker keeps going flip-flop since lunch!", False),
        ("he said my ticker keeps going flip flop since lunch today", False),
        ("Mrs Probewell has a jumpy heartbeat", False),
        ("heart has been jumping about all afternoon", True),
    ],
)
def test_a_patients_real_words_never_enter_a_suite(people, patient, paraphrase, accepted):
    patient.say("my ticker keeps going flip flop since lunch")
    form = {"paraphrase": paraphrase, "language": "en", "anyway": "on"}
    signed_in(people.nurse).post(f"/red-flags/missed/{patient.visit.pk}/", form)
    assert SafetyCase.objects.filter(kind="missed").exists() is accepted


@pytest.mark.parametrize(
    ("kind", "failing", "passing", "result"),
    [
        ("missed", "my elbow itches", "crushing pain in my chest", "raises no alert"),
        ("false", "crushing pain in my chest", "my elbow itches", "alerts staff at once"),
    ],
)
def test_a_case_that_fails_counts_only_once_the_nurse_has_seen_that(
    people, patient, kind, failing, passing, result
):
    reference, nurse = patient.say("I can't breathe")["reference"], signed_in(people.nurse)
    url = f"/red-flags/{kind}/{patient.visit.pk}/" + f"{reference}/" * (kind == "false")
    tried = form_at(nurse, url).send(paraphrase=failing)
    assert result in tried.text
    assert not SafetyCase.objects.exists()
    again = form_in(nurse, tried)
    assert again.element.select_one("input[name=anyway]")
    again.send(anyway="on")
    form_at(nurse, url).send(paraphrase=passing)
    assert set(SafetyCase.objects.values_list("paraphrase", flat=True)) == {failing, passing}


def test_a_false_alarm_is_marked_and_retired_only_with_a_reason(people, patient):
    reference, nurse = patient.say("I can't breathe")["reference"], signed_in(people.nurse)
    nurse.post(
        f"/red-flags/false/{patient.visit.pk}/{reference}/",
        {"paraphrase": "nose is blocked", "language": "en"},
    )
    case = SafetyCase.objects.get(kind="false_alarm", escalation__reference=reference)
    for reason, retired in [(" ", False), ("A duplicate", True)]:
        nurse.post(f"/red-flags/cases/{case.pk}/retire/", {"reason": reason})
        assert SafetyCase.objects.exclude(retired_at=None).exists() is retired


def test_a_private_row_does_not_hide_an_emergency_in_another(patient):
    patient.say("a sore knee")
    reply = patient.fill(
        [{"name": "latex", "reaction": "my throat is closing right now"}, {"name": "my husband hits me"}]
    )
    assert ("911" in reply["text"], "husband" in json.dumps(reply)) == (True, False)
    assert set(Escalation.objects.values_list("category", "silent")) == {
        ("unsafe", True),
        ("swelling", False),
    }
