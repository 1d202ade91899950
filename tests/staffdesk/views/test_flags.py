from uuid import uuid4

import pytest
from auditlog.models import LogEntry

from clinic.models import Location
from intake.actions.flags import raise_flag
from intake.actions.staff_entry import enter_visit
from intake.models import Consent, Flag
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient, entries, open_flags

HTMX = {"HX-Request": "true"}


@pytest.fixture
def desk(people):
    return signed_in(people.desk)


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token).begin()


def submit(client, url, **fields):
    """From a page that was opened a moment before."""
    return client.post(url, fields, follow=True)


def page_of(flag):
    return f"/desk/flags/{flag.pk}/"


def test_safety_flags_come_first_then_the_oldest(desk, patient, wait):
    raised = [("name", "implausible"), ("phone", "missing"), ("medications", "medicine_is_allergy")]
    for question, reason in raised:
        raise_flag(visit=patient.visit, question=question, reason=reason)
        wait(1)
    assert [f.question for f in desk.get("/desk/flags/").context["page"]] == ["medications", "name", "phone"]


def test_what_was_on_record_stands_beside_the_new_answer_and_the_history_is_kept(people, desk, wait):
    ada = {"name": "Ada Lovelace", "date_of_birth": "1965-12-10"}
    for phone in ("202 555 0101", "202 555 0199"):
        enter_visit(
            location=Location.objects.get(),
            version=None,
            entries=entries(**ada, phone=phone),
            by=people.nurse,
        )
        wait(3 * 86400)
    flag, desk = Flag.objects.get(), signed_in(people.desk)
    on_record, now = desk.get(page_of(flag)).text.partition("On record")[2].split("Value now")
    assert "555-0101" in on_record
    assert "555-0199" in now

    submit(desk, page_of(flag), value="202-555-0198")
    assert not desk.get("/desk/flags/").context["page"]
    assert "Corrected" in desk.get("/desk/flags/history/").text
    kept = desk.get(page_of(flag)).text
    assert all(part in kept for part in ("555-0101", "555-0199", "555-0198", "Checked by Dana Desk"))


@pytest.mark.parametrize("pressed", [{"accept": "", "value": "Half typed"}, {"value": "Testa Probewell"}])
def test_accepting_or_saving_the_same_value_leaves_the_answer_as_the_patients(desk, patient, pressed):
    visit = patient.answer_until().visit
    raise_flag(visit=visit, question="name", reason="implausible")
    assert "accepted as it stands" in submit(desk, page_of(visit.flags.get()), **pressed).text
    answer = visit.answers.get(question="name")
    assert (answer.value, answer.corrected_by) == ("Testa Probewell", None)


def test_the_patient_is_asked_on_the_tablet_and_the_check_in_goes_on(desk, patient):
    patient.answer_until("date_of_birth").say("the blue one")
    next_question = patient.say("the green one")["prompt"]["question"]
    url = page_of(Flag.objects.get())
    desk.post(url, {"ask": ""})
    assert "What is your date of birth?" in patient.session.catch_up()[-1]["text"]

    openings = LogEntry.objects.filter(action=LogEntry.Action.ACCESS)
    assert desk.get(url, headers=HTMX).status_code == 204
    assert not openings.exists()
    patient.say("17 May 1980")
    assert "17 May 1980" in desk.get(url, headers=HTMX).text
    assert openings.count() == 1
    assert (patient.visit.taken_over_by, patient.visit.prompt["question"]) == (None, next_question)


def test_worrying_words_are_never_raised_on_the_tablet(desk, patient):
    raise_flag(visit=patient.answer_until("allergies").visit, question="reason", reason="worrying_words")
    assert (
        "only when the patient is alone"
        in desk.post(page_of(Flag.objects.get()), {"ask": ""}, follow=True).text
    )
    assert patient.session.catch_up() == []


def test_consent_given_at_the_desk_replaces_the_refusal(desk, patient):
    patient.answer_until(consent="I do not agree")
    url = page_of(Flag.objects.get(question="consent"))
    assert submit(desk, url, value="sort of").context["form"].errors
    assert not Consent.objects.get().agreed
    submit(desk, url, value="I agree")
    assert Consent.objects.get().agreed


def test_a_flag_that_the_patient_mended_first_says_so(desk, patient):
    patient.answer_until("date_of_birth").say("the blue one")
    patient.say("the green one")
    url = page_of(Flag.objects.get())
    patient.turn(type="back")
    patient.say("17 May 1980")
    assert "flag is gone" in desk.post(url, {"value": "1999-01-01"}, follow=True).text
    assert patient.visit.answers.get(question="date_of_birth").value == "1980-05-17"


def asked_about_the_phone(desk, patient):
    patient.answer_until("phone").say("purple")
    patient.say("green")
    flag, old_prompt = Flag.objects.get(), patient.last["prompt"]["id"]
    desk.post(page_of(flag), {"ask": ""})
    patient.session.catch_up()
    return flag, old_prompt


def test_an_answer_that_was_not_understood_is_not_shown_as_none(desk, patient):
    patient.answer_until("phone").say("purple")
    patient.say("green")
    assert "Not understood" in desk.get(page_of(Flag.objects.get())).text.partition("Value now")[2]


def test_what_was_typed_for_the_question_before_is_not_the_reply(desk, patient):
    flag, old_prompt = asked_about_the_phone(desk, patient)
    patient.turn(type="say", id=str(uuid4()), text="12 Oak Street", prompt=old_prompt)
    flag.refresh_from_db()
    assert (flag.reply, flag.awaits_reply) == (None, True)


def test_a_reply_that_comes_after_the_desk_has_saved_is_a_new_flag(desk, patient):
    flag, _ = asked_about_the_phone(desk, patient)
    submit(desk, page_of(flag), value="202 555 0100")
    patient.session.catch_up()
    patient.say("it is 202 555 0199")
    assert open_flags(patient.visit) == {("phone", "late_reply")}
    assert "202 555 0199" in desk.get(page_of(Flag.objects.get(settled_at=None))).text
    assert patient.visit.taken_over_by is None


def test_a_reply_that_draws_the_safety_question_is_kept(desk, patient):
    flag, _ = asked_about_the_phone(desk, patient)
    assert patient.say("202 555 0199, I feel hopeless")["prompt"]["question"] == "safety"
    patient.say("No")
    flag.refresh_from_db()
    assert flag.reply.text == "202 555 0199, I feel hopeless"
    assert (patient.visit.taken_over_by, patient.visit.prompt["question"]) == (None, "address")
    assert patient.visit.flags.filter(reason="worrying_words", detail__contains="hopeless").exists()


def test_worrying_words_are_put_before_a_nurse_and_only_a_nurse_settles_them(people, desk, patient):
    patient.answer_until("reason").say("I feel hopeless")
    patient.say("No")
    patient.turn(type="back")
    patient.say("a sore knee")
    flag = Flag.objects.get(reason="worrying_words", detail="I feel hopeless")
    notice = people.nurse.notices.get()
    assert (notice.link, "hopeless" in notice.text) == (page_of(flag), False)

    assert "A nurse must read" in submit(desk, page_of(flag), accept="").text
    submit(desk, page_of(flag), value="a sore ankle")
    assert open_flags(patient.visit) == {("reason", "worrying_words")}
    submit(signed_in(people.nurse), page_of(flag), accept="")
    assert (open_flags(patient.visit), people.nurse.notices.filter(read_at=None).count()) == (set(), 0)


def test_a_flag_cannot_be_accepted_from_a_page_that_showed_another_answer(people, desk, patient):
    patient.answer_until("conditions", allergies="aspirin", allergy_reactions="rash", medications="aspirin")
    url = page_of(Flag.objects.get())
    seen = desk.guard_of(url)
    patient.turn(type="back")
    patient.fill([{"name": "aspirin"}, {"name": "warfarin"}])
    assert "changed after you opened it" in desk.post(url, {"accept": "", **seen}, follow=True).text
    assert open_flags(patient.visit) == {("medications", "medicine_is_allergy")}
