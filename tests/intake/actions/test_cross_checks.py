import json
from datetime import timedelta

import pytest
from django.utils import timezone

from clinic.models import Location
from clinic.queries import clinic_today
from intake.models import Appointment, Visit
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient, correct

BORN = "1962-03-14"


def book(name, born=BORN, **details):
    about = {"patient_name": name, "date_of_birth": born, "key": f"{name} {details}", **details}
    return Appointment.objects.create(location=Location.objects.get(), day=clinic_today(), **about)


@pytest.fixture
def check_in(live, tablet_token):
    return lambda **answers: SessionPatient(tablet_token).begin().answer_until(**answers).visit


def flags(visit):
    return set(visit.flags.filter(settled_at=None).values_list("question", "reason"))


def test_a_patient_is_matched_despite_accents_and_a_second_surname(check_in):
    book("Juana Muñoz Peña")
    theirs = book("JOSÉ MUÑOZ PEÑA", phone="(202) 555-0142")
    visit = check_in(name="Jose Munoz")
    assert (visit.appointment, flags(visit)) == (theirs, set())


@pytest.mark.parametrize(
    ("booked", "flag"),
    [
        ([("Anna Lee", BORN, {})], ("name", "differs_from_schedule")),
        ([("Zoe Lee", BORN, {})], ("name", "differs_from_schedule")),
        ([("Ann Lee", "1962-03-15", {})], ("date_of_birth", "differs_from_schedule")),
        ([("Ann Lee", BORN, {"cancelled": True})], ("name", "differs_from_schedule")),
        ([("Ann Lee", BORN, {"record_number": n}) for n in "12"], ("name", "possible_duplicate")),
        ([("Bob Stone", BORN, {})], ("name", "not_on_schedule")),
    ],
)
def test_doubt_becomes_a_flag_and_never_a_match(check_in, booked, flag):
    for name, born, details in booked:
        book(name, born, **details)
    visit = check_in(name="Ann Lee")
    assert (visit.appointment, flags(visit)) == (None, {flag})


def test_the_tablet_says_the_same_whoever_is_expected(live, tablet_token):
    def said():
        patient = SessionPatient(tablet_token).begin().answer_until(name="Ann Lee")
        return json.dumps(
            [list(patient.visit.messages.values_list("text", flat=True)), patient.last["prompt"]]
        )

    unscheduled = said()
    book("Anna Lee")
    assert said() == unscheduled


def test_correcting_the_date_of_birth_makes_the_match(people, check_in):
    theirs = book("Ann Lee", "1962-03-15")
    visit = check_in(name="Ann Lee")
    correct(visit, "date_of_birth", "1962-03-15", people.desk)
    visit.refresh_from_db()
    assert (visit.appointment, flags(visit)) == (theirs, set())


def test_earlier_visits_show_changes_and_duplicates(check_in, time_machine):
    assert flags(check_in(name="Ann Lee", allergies="penicillin", allergy_reactions="hives")) == set()
    time_machine.move_to(timezone.now() + timedelta(days=40))
    later = check_in(name="ann lee", phone="202 555 0199")
    assert flags(later) == {("phone", "differs_from_last_visit"), ("allergies", "differs_from_last_visit")}
    assert flags(check_in(name="Ann Lee", phone="202 555 0199")) == {("name", "possible_duplicate")}
    assert flags(check_in(name="Anne Lee")) == {("name", "possible_duplicate")}


def test_consent_is_recorded_with_its_signer_and_version(check_in, live):
    consent = check_in(
        name="Tim Lee", who="My child", respondent_name="Ann Lee", date_of_birth="June 19, 2019"
    ).consent
    assert (consent.agreed, consent.signer, consent.signer_is, consent.script_version) == (
        True,
        "Ann Lee",
        "parent",
        1,
    )
    assert "Elm Street Clinic uses health details" in consent.wording
    assert not check_in(consent="I do not agree").consent.agreed


def test_staff_fill_in_the_same_intake(people, live):
    theirs, desk = book("Ann Lee"), signed_in(people.desk)
    form = {
        "name": "Ann Lee",
        "reason": "Sore ear",
        "who": "self",
        "consent": "agree",
    }
    form |= {"allergies": "penicillin", "medications": "amoxicillin and metformin", "conditions": "none"}
    form = {"at": theirs.location_id} | {f"answer-{key}": given for key, given in form.items()}
    assert "answer-date_of_birth" in desk.post("/schedule/check-in/", form).context["form"].errors
    assert (
        desk.post("/schedule/check-in/", form | {"answer-date_of_birth": BORN}, follow=True).status_code
        == 200
    )
    visit = Visit.objects.get(
        source="staff", entered_by=people.desk, end_reason="completed", awaits_judging=False
    )
    assert (visit.appointment, visit.consent.signer) == (theirs, "Ann Lee")
    assert visit.answers.get(question="conditions").status == "none"
    assert flags(visit) == {("medications", "medicine_is_allergy")}
