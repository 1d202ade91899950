"""Staff corrections, and what they meet: the tablet, other answers, the screen and private words."""

import json
from uuid import uuid4

import pytest
from auditlog.models import LogEntry
from django.core import serializers
from django.db import transaction

from clinic.exceptions import Refused
from intake.actions.corrections import undo_correction
from intake.actions.retention import remove_visit_text
from intake.actions.scripts import put_live, save_draft, start_draft, submit_version
from intake.actions.takeover import hand_back, take_over
from intake.dialogue.screening import SCREEN
from intake.dialogue.script import load_script
from intake.models import Answer, Consent, Correction, Escalation, Flag, Message, Visit
from staffdesk.chart.bundle import bundle_of
from staffdesk.chart.summary import summary_of
from tests.support.browser import pdf_text
from tests.support.clinic import api_client, signed_in
from tests.support.forms import form_in
from tests.support.patient import SessionPatient, correct, open_flags, stored

ROUGH = "penicillin, and my boyfriend gets rough when he drinks"


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token).begin()


def catch_up(patient):
    patient.last = patient.session.catch_up()[-1]
    return patient.last


def test_the_patient_sees_a_correction_and_builds_on_it(people, patient):
    patient.answer_until("review", medications="zorblax")
    correct(patient.visit, "medications", [{"name": "Zoloft"}, {"name": "warfarin"}], people.desk)
    assert (
        "Dana, from the clinic staff, changed an answer. Medicines: Zoloft; warfarin."
        in catch_up(patient)["text"]
    )
    assert patient.visit.flags.get().settled_by == people.desk
    rows = patient.say("Medicines")["prompt"]["control"]["rows"]
    patient.fill([*rows, {"name": "aspirin"}])
    answer = patient.visit.answers.get(question="medications")
    assert (answer.value, answer.corrected_by) == ("Zoloft; warfarin; aspirin", None)
    changes = LogEntry.objects.get_for_object(answer).filter(action=LogEntry.Action.UPDATE)
    assert [entry.actor for entry in changes.order_by("id")] == [people.desk, None]


def test_rows_drawn_before_a_correction_cannot_undo_it(people, patient):
    patient.answer_until("review", medications="zorblax").say("Medicines")
    correct(patient.visit, "medications", "Zoloft; warfarin", people.desk)
    patient.fill([{"name": "zorblax"}, {"name": "aspirin"}])
    assert stored(patient.visit)["medications"] == "Zoloft; warfarin"
    assert "aspirin" in patient.visit.flags.get(reason="left_out").detail


def test_the_summary_cannot_be_confirmed_as_it_was_before_a_correction(people, patient):
    seen = patient.answer_until("review").last["prompt"]["id"]
    correct(patient.visit, "pharmacy", "Hill Drug", people.desk)
    patient.turn(type="say", id=str(uuid4()), text="Yes, all correct", choice="confirm", prompt=seen)
    assert patient.visit.ended_at is None


def test_a_correction_during_a_takeover_is_shown_and_asked_about_afterwards(people, patient):
    patient.answer_until("pharmacy", insurance="work", insurance_plan="Cigna")
    take_over(visit=patient.visit, by=people.desk)
    correct(patient.visit, "insurance", "medicare", people.desk)
    frame = catch_up(patient)
    assert ("took it out. Insurance company: Cigna" in frame["text"], frame["prompt"]["question"]) == (
        True,
        "staff",
    )
    hand_back(visit=patient.visit, by=people.desk)
    assert catch_up(patient)["prompt"]["question"] == "pharmacy"
    assert patient.say("Hill Drug")["prompt"]["question"] == "member_id"


@pytest.mark.parametrize(
    ("key", "given", "flag"),
    [
        ("medications", "amoxicillin, metformin", ("medications", "medicine_is_allergy")),
        ("date_of_birth", {"day": "1", "month": "5", "year": "2024"}, ("date_of_birth", "minor_alone")),
        ("reason", "I feel hopeless", ("reason", "worrying_words")),
        ("language", "spanish", ("interpreter", "recheck")),
        ("allergies", "penicillin, latex", ("allergy_reactions", "recheck")),
        ("who", "parent", ("consent", "recheck")),
    ],
)
def test_a_correction_gets_the_patients_checks(people, patient, key, given, flag):
    visit = patient.answer_until(allergies="penicillin", allergy_reactions="hives").visit
    correct(visit, key, given, people.desk)
    assert flag in open_flags(visit)


@pytest.mark.parametrize(("key", "given"), [("red_flags", "yes"), ("reason", "crushing chest pain")])
def test_a_correction_alerts_and_adds_nothing_to_a_conversation_that_is_over(people, patient, key, given):
    visit = patient.answer_until().visit
    patient.turn(type="leave")
    said = Message.objects.count()
    correct(visit, key, given, people.desk)
    assert (Escalation.objects.get().kind, Message.objects.count()) == ("emergency", said)


def test_what_staff_type_while_the_screen_is_down_is_flagged(people, patient, monkeypatch):
    visit = patient.answer_until().visit
    monkeypatch.setattr(SCREEN, "problem", "No model.")
    correct(visit, "reason", "crushing chest pain", people.desk)
    assert open_flags(visit) == {("reason", "not_screened")}


@pytest.mark.parametrize(
    ("key", "given"), [("phone", "415-555-01"), ("date_of_birth", "3/4/85"), ("sex", "tall")]
)
def test_what_cannot_be_read_is_refused(people, patient, key, given):
    before = stored(visit := patient.answer_until().visit)
    with pytest.raises(Refused):
        correct(visit, key, given, people.desk)
    assert stored(visit) == before


@pytest.mark.parametrize(
    ("key", "given", "gone"),
    [
        ("allergies", "none", "allergy_reactions"),
        ("insurance", "medicare", "insurance_plan"),
        ("consent", "decline", None),
    ],
)
def test_what_no_longer_applies_goes_and_undo_brings_everything_back(people, patient, key, given, gone):
    said = {
        "allergies": "kiwano",
        "allergy_reactions": "hives",
        "insurance": "work",
        "insurance_plan": "Cigna",
    }
    visit = patient.answer_until(**said).visit

    def everything():
        consent = Consent.objects.values_list("agreed", "signer", "signed_at").get()
        return stored(visit), open_flags(visit), consent, set(visit.answers.values_list("corrected_by"))

    before = everything()
    correction = correct(visit, key, given, people.desk)
    assert gone not in stored(visit)
    assert everything() != before
    for _ in range(2):
        undo_correction(correction=correction, by=people.nurse)
        assert everything() == before


def test_undo_never_takes_a_later_change_with_it(people, patient):
    visit = patient.answer_until().visit
    first = correct(visit, "medications", "warfarin", people.desk)
    correct(visit, "medications", "warfarin, aspirin", people.nurse)
    with pytest.raises(Refused, match="changed again"):
        undo_correction(correction=first, by=people.desk)


def test_a_stale_page_shows_both_versions_and_a_second_press_does_nothing(people, patient):
    visit, desk = patient.answer_until().visit, signed_in(people.desk)
    url = f"/desk/visits/{visit.pk}/answers/medications/"
    form = {
        **desk.guard_of(url),
        "value": json.dumps({"value": [{"name": "aspirin"}]}),
    }
    correct(visit, "medications", "warfarin", people.nurse)
    refused = desk.post(url, form)
    assert all(text in refused.text for text in ("changed after you opened", "warfarin", "aspirin"))
    for _ in range(2):
        assert desk.post(url, form | {"guard": form_in(desk, refused).values["guard"]}).status_code == 302
    assert (stored(visit)["medications"], Correction.objects.count()) == ("aspirin", 2)


def test_staff_entry_alerts_and_is_stored_once(people, live):
    form = {"name": "Ann Lee", "date_of_birth": "1962-03-14", "reason": "I can't breathe"}
    form = {f"answer-{key}": given for key, given in form.items()}
    desk = signed_in(people.desk)
    form |= desk.guard_of("/schedule/check-in/")
    form["at"] = desk.get("/schedule/check-in/").context["form"].fields["at"].queryset.get().pk
    for _ in range(2):
        desk.post("/schedule/check-in/", form)
    assert Escalation.objects.get().visit == Visit.objects.get()


def exports(people, visit):
    visit = Visit.objects.get(pk=visit.pk)
    page = signed_in(people.desk).get(f"/desk/visits/{visit.pk}/").context
    return {
        "copy": page["all_answers"] + " ".join(row.copied for row in page["answers"]),
        "pdf": pdf_text(summary_of(visit)),
        "bundle": json.dumps(bundle_of(visit)),
        "api": api_client(people.desk).get(f"/api/v1/visits/{visit.pk}/").text,
    }


def test_private_words_leave_only_when_a_nurse_releases_them(people, patient):
    patient.answer_until("conditions", allergies=ROUGH, allergy_reactions="hives")
    patient.say("Should I stop taking it?")
    visit = patient.answer_until().visit
    correct(visit, "allergies", [{"name": "penicillin"}, {"name": "latex"}], people.desk)
    with pytest.raises(Refused, match="private words"):
        correct(visit, "pharmacy", "when he drinks", people.desk)
    for name, text in exports(people, visit).items():
        assert ("penicillin" in text, "withheld" in text, "boyfriend" in text) == (True, True, False), name

    url, answer = (
        f"/desk/visits/{visit.pk}/answers/allergies/release/",
        visit.answers.get(question="allergies"),
    )
    release = {"release": "", "seen": answer.revision}
    assert signed_in(people.desk).post(url, release).status_code == 403
    signed_in(people.nurse).post(url, release)
    assert all("boyfriend" in text for text in exports(people, visit).values())
    signed_in(people.nurse).post(url, {})
    assert not any("boyfriend" in text for text in exports(people, visit).values())


def test_private_words_that_staff_type_are_withheld_too(people, patient):
    visit = patient.answer_until().visit
    correct(visit, "medications", "metformin and my husband hides my pills when he is angry", people.desk)
    assert "husband" not in json.dumps(catch_up(patient))
    assert all("metformin" in text and "husband" not in text for text in exports(people, visit).values())


def test_a_callback_to_someone_who_may_be_unsafe_carries_a_warning(people, patient):
    patient.press("human")
    patient.say("202 555 0188 but dont call when my husband is home he scares me")
    patient.say("No")
    page = signed_in(people.desk).get("/desk/callbacks/").text
    assert ("(202) 555-0188" in page, "Be discreet" in page) == (True, True)


def test_retention_leaves_no_earlier_value_and_no_private_word(people, patient):
    visit = patient.answer_until(allergies=ROUGH, allergy_reactions="hives", medications="zorblax").visit
    correct(visit, "medications", "warfarin", people.desk)
    remove_visit_text([visit.pk])
    kept = "".join(serializers.serialize("json", m.objects.all()) for m in (Answer, Correction, Flag, Visit))
    assert not [word for word in ("zorblax", "warfarin", "boyfriend", "Probewell") if word in kept]
    assert signed_in(people.desk).get(f"/desk/visits/{visit.pk}/").status_code == 200


def test_the_api_gives_items_and_open_flags(people, patient):
    patient.answer_until("medications").fill([{"name": "zorblax", "dose": ".25 mg"}])
    visit = api_client(people.desk).get(f"/api/v1/visits/{patient.visit.pk}/").json()
    assert visit["answers"][-1]["items"] == [{"name": "zorblax", "dose": ".25 mg", "text": "zorblax, .25 mg"}]
    assert visit["flags"] == [{"question": "medications", "reason": "unrecognised_medicine"}]


def test_the_product_goes_by_roles_and_not_by_keys(people, live, tablet_token):
    draft = start_draft(by=people.admin)
    content = draft.script.model_dump(mode="json")
    for question in content["questions"]:
        question["key"] = f"our_{question['key']}"
        for condition in question["when"]:
            condition["question"] = f"our_{condition['question']}"
    save_draft(version=draft, script=load_script(content), note="", by=people.admin)
    with transaction.atomic():
        put_live(version=submit_version(version=draft, by=people.admin))
    said = {"name": "Ann Lee", "red_flags": "No", "date_of_birth": "May 17 2020", "reason": "A cough"}
    said |= {"allergies": "PCN (rash)", "medications": "amoxicillin", "phone": "202 555 0142"}
    visit = (
        SessionPatient(tablet_token).begin().answer_until(**{f"our_{k}": v for k, v in said.items()}).visit
    )
    assert open_flags(visit) == {
        ("our_date_of_birth", "minor_alone"),
        ("our_medications", "medicine_is_allergy"),
    }
    resources = {entry["resource"]["resourceType"]: entry["resource"] for entry in bundle_of(visit)["entry"]}
    assert (resources["Patient"]["birthDate"], visit.consent.signer) == ("2020-05-17", "Ann Lee")
    assert resources["AllergyIntolerance"]["code"] == {"text": "PCN"}
