"""A check-in as a FHIR bundle and as a PDF. Codes are spelled out here, since fhir.resources checks none."""

from base64 import b64decode
from datetime import date
from io import BytesIO
from urllib.parse import parse_qs

import pytest
from auditlog.models import LogEntry
from fhir.resources.R4B.bundle import Bundle
from pypdf import PdfReader

from clinic.models import Location
from clinic.queries import clinic_today
from intake.actions.flags import raise_flag
from intake.actions.staff_entry import enter_visit
from intake.dialogue.script import default_script
from intake.models import Appointment, Visit
from staffdesk.chart.bundle import bundle_of
from staffdesk.chart.summary import summary_of
from staffdesk.models import DeskSettings
from tests.support.browser import pdf_text
from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient, correct, entries

SNOMED, HL7 = "http://snomed.info/sct", "http://terminology.hl7.org/CodeSystem"
FULL = {
    "allergies": "penicillin and latex",
    "allergy_reactions": "a rash",
    "medications": "lisinopril and metformin",
    "insurance": "Work or private plan",
    "insurance_plan": "Sample Mutual",
}


@pytest.fixture
def check_in(live, tablet_token):
    return lambda language="en", **said: (
        SessionPatient(tablet_token).begin(language).answer_until(**said).visit
    )


def typed_in(people, **typed):
    typed = {"name": "Ada Lovelace", "date_of_birth": "1965-12-10"} | typed
    return enter_visit(
        location=Location.objects.get(), version=None, entries=entries(**typed), by=people.desk
    )


def resources(visit, kind):
    bundle = bundle_of(Visit.objects.get(pk=visit.pk))
    Bundle.model_validate(bundle)
    return [entry["resource"] for entry in bundle["entry"] if entry["resource"]["resourceType"] == kind]


def code(concept):
    (coding,) = concept["coding"]
    return coding["system"], coding["code"]


def everything_in(value):
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from everything_in(item)


def test_the_bundle_is_a_whole_transaction_by_download_and_by_api(people, check_in):
    visit = check_in(**FULL)
    download = signed_in(people.desk).get(f"/desk/visits/{visit.pk}/bundle.json")
    bundle = download.json()
    assert download["Content-Type"] == "application/fhir+json"
    assert api_client(people.nurse).get(f"/api/v1/visits/{visit.pk}/fhir/").json() == bundle
    assert LogEntry.objects.filter(action=LogEntry.Action.ACCESS).count() == 2

    assert Bundle.model_validate(bundle).type == "transaction"
    assert [entry["resource"]["resourceType"] for entry in bundle["entry"]] == [
        *["Patient", "Coverage", "AllergyIntolerance", "AllergyIntolerance", "MedicationRequest"],
        *["MedicationRequest", "Consent", "QuestionnaireResponse", "Provenance"],
    ]
    parts, urls = list(everything_in(bundle)), [entry["fullUrl"] for entry in bundle["entry"]]
    assert not any(part in (None, "", [], {}) for part in parts)
    assert len(set(urls)) == len(urls)
    assert {p["reference"] for p in parts if isinstance(p, dict) and "reference" in p} == set(urls[:-1])


def test_every_request_is_conditional_and_belongs_to_one_visit(check_in):
    bundle, other = bundle_of(check_in(**FULL)), bundle_of(check_in(**FULL))
    *created, provenance = bundle["entry"]
    for entry in created:
        request, resource = entry["request"], entry["resource"]
        (own,) = (
            resource["identifier"] if isinstance(resource["identifier"], list) else [resource["identifier"]]
        )
        assert (request["method"], request["url"]) == ("POST", resource["resourceType"])
        assert parse_qs(request["ifNoneExist"]) == {"identifier": [f"{own['system']}|{own['value']}"]}
    (tag,) = provenance["resource"]["meta"]["tag"]
    assert provenance["request"]["ifNoneExist"] == f"_tag={tag['system']}|{tag['code']}"
    assert not any(a["request"] == b["request"] for a in bundle["entry"] for b in other["entry"])


def test_each_resource_says_what_the_patient_said(check_in):
    visit = check_in(**FULL)
    (patient,) = resources(visit, "Patient")
    assert patient["name"] == [{"text": "Testa Probewell"}]
    assert (patient["birthDate"], patient["gender"]) == ("1962-03-14", "female")
    assert patient["contact"][0]["name"] == {"text": "Sam Probewell"}
    assert patient["contact"][0]["telecom"][0]["value"].endswith("0177")

    allergies = resources(visit, "AllergyIntolerance")
    assert [allergy["code"] for allergy in allergies] == [{"text": "penicillin"}, {"text": "latex"}]
    assert code(allergies[0]["clinicalStatus"]) == (f"{HL7}/allergyintolerance-clinical", "active")
    assert code(allergies[0]["verificationStatus"]) == (
        f"{HL7}/allergyintolerance-verification",
        "unconfirmed",
    )

    medicines = resources(visit, "MedicationRequest")
    assert [m["medicationCodeableConcept"] for m in medicines] == [
        {"text": "lisinopril"},
        {"text": "metformin"},
    ]
    assert {(m["status"], m["intent"], m["reportedBoolean"]) for m in medicines} == {("active", "plan", True)}

    (coverage,) = resources(visit, "Coverage")
    assert (coverage["status"], coverage["payor"]) == ("draft", [{"display": "Sample Mutual"}])
    assert coverage["subscriberId"] == visit.answers.get(question="member_id").value
    assert code(coverage["type"]) == ("https://nahdo.org/sopt", "5")

    (form,) = resources(visit, "QuestionnaireResponse")
    assert form["status"] == "completed"
    assert [item["linkId"] for item in form["item"]] == [answer.question for answer in visit.answers.all()]


@pytest.mark.parametrize(
    ("said", "codes"),
    [("none", [(SNOMED, "716186003")]), ("NKDA", [(SNOMED, "409137002")]), ("not sure", [])],
)
def test_no_known_allergy_is_said_only_when_the_patient_said_it(check_in, said, codes):
    assert [code(a["code"]) for a in resources(check_in(allergies=said), "AllergyIntolerance")] == codes


def test_a_visit_with_only_a_name_is_valid_and_says_that_allergies_were_not_asked(people, live, tablet_token):
    patient = SessionPatient(tablet_token).begin()
    patient.say("María José García López")
    visit = patient.visit
    patient.start()
    assert [code(a["code"]) for a in resources(visit, "AllergyIntolerance")] == [(SNOMED, "1631000175102")]
    assert resources(visit, "QuestionnaireResponse")[0]["status"] == "stopped"
    assert resources(visit, "Patient")[0]["name"] == [{"text": "María José García López"}]
    assert resources(visit, "Consent") == resources(visit, "Coverage") == []


@pytest.mark.parametrize(
    ("said", "status", "rule"), [("Acepto", "active", "OPTIN"), ("No acepto", "rejected", "OPTOUT")]
)
def test_consent_carries_the_decision_and_the_words_that_were_shown(check_in, said, status, rule):
    visit = check_in("es", consent=said)
    (consent,) = resources(visit, "Consent")
    assert (consent["status"], code(consent["policyRule"])) == (status, (f"{HL7}/v3-ActCode", rule))
    assert code(consent["scope"]) == (f"{HL7}/consentscope", "patient-privacy")
    assert code(consent["category"][0]) == ("http://loinc.org", "59284-0")
    assert "¿Acepta esto" in b64decode(consent["sourceAttachment"]["data"]).decode()
    assert code(resources(visit, "Coverage")[0]["type"]) == (f"{HL7}/coverage-selfpay", "pay")


def test_corrections_reach_the_bundle_under_the_correctors_name(people, check_in):
    visit = check_in(**FULL)
    for question, value in {
        "allergies": "None",
        "medications": "aspirin; Aspirin; insulin",
        "sex": "Male",
    }.items():
        correct(visit, question, value, people.nurse)
    assert [code(a["code"]) for a in resources(visit, "AllergyIntolerance")] == [(SNOMED, "716186003")]
    assert len(resources(visit, "MedicationRequest")) == 2
    assert resources(visit, "Patient")[0]["gender"] == "male"
    agents = {code(agent["type"])[1]: agent["who"] for agent in resources(visit, "Provenance")[0]["agent"]}
    assert agents["enterer"] == {"display": "Noor Nurse"}
    assert "automated" in agents["assembler"]["display"]


@pytest.mark.parametrize(("name", "is_matched"), [("Ada Lovelace", True), ("Ava Lovelace", False)])
def test_an_existing_patient_is_found_by_record_number_but_never_a_twin(people, name, is_matched):
    DeskSettings.objects.create(id=1, record_number_system="urn:oid:1.2.3")
    booked = {"patient_name": "Ada Lovelace", "date_of_birth": date(1965, 12, 10), "record_number": "7,8&9"}
    Appointment.objects.create(location=Location.objects.get(), day=clinic_today(), **booked)
    search = parse_qs(bundle_of(typed_in(people, name=name))["entry"][0]["request"]["ifNoneExist"])
    assert (search == {"identifier": [r"urn:oid:1.2.3|7\,8&9"]}) == is_matched


def test_words_about_feeling_unsafe_stay_at_the_desk(people, check_in):
    visit = check_in(reason="my husband hits me and I am afraid to go home")
    assert visit.escalations.get().silent
    assert "husband" in signed_in(people.nurse).get(f"/desk/visits/{visit.pk}/").text
    exported = str(bundle_of(visit)) + pdf_text(summary_of(visit))
    assert "husband" not in exported
    assert "Emergency alert" not in exported


def test_nothing_is_exported_or_entered_while_the_patient_is_still_answering(people, live, tablet_token):
    visit = SessionPatient(tablet_token).begin().answer_until("reason").visit
    api = api_client(people.desk)
    for reply in (
        api.get(f"/api/v1/visits/{visit.pk}/fhir/"),
        api.post(f"/api/v1/visits/{visit.pk}/entered/"),
    ):
        assert reply.status_code == 409
        assert "still checking in" in reply.text


def test_the_summary_is_one_page_that_marks_what_is_unchecked(people, check_in):
    visit = check_in(**FULL, reason="<b>a sore</b> knee")
    raise_flag(visit=visit, question="phone", reason="implausible")
    pdf = signed_in(people.desk).get(f"/desk/visits/{visit.pk}/summary.pdf").content
    assert len(PdfReader(BytesIO(pdf)).pages) == 1
    for part in ("Testa Probewell", "penicillin; latex", "<b>a sore</b> knee", "0142 Flagged, and not yet"):
        assert part in pdf_text(pdf)


def test_what_was_given_in_parts_goes_in_parts(people):
    visit = typed_in(
        people,
        name={"given": "María José", "family": "García López"},
        address={"street": "9 Elm St", "city": "Troy", "state": "NY", "zip": "12180"},
        allergies=[{"name": "latex", "reaction": "hives"}],
        medications=[{"name": "digoxin", "dose": ".125 mg daily"}],
    )
    (patient,) = resources(visit, "Patient")
    assert patient["name"] == [
        {"text": "María José García López", "given": ["María José"], "family": "García López"}
    ]
    assert patient["address"] == [
        {
            "text": "9 Elm St, Troy, NY 12180",
            "line": ["9 Elm St"],
            "city": "Troy",
            "state": "NY",
            "postalCode": "12180",
        }
    ]
    (allergy,), (medicine,) = resources(visit, "AllergyIntolerance"), resources(visit, "MedicationRequest")
    assert (allergy["code"], allergy["reaction"]) == (
        {"text": "latex"},
        [{"manifestation": [{"text": "hives"}]}],
    )
    assert medicine["medicationCodeableConcept"] == {"text": "digoxin"}
    assert medicine["dosageInstruction"] == [{"text": ".125 mg daily"}]


def test_no_known_allergy_is_not_sent_while_unread_words_may_name_one(live, tablet_token):
    patient = SessionPatient(tablet_token).begin().answer_until("review")
    patient.say("yes and im allergic to latex")
    visit = patient.answer_until().visit
    assert resources(visit, "AllergyIntolerance") == []
    assert "yes and im allergic to latex Flagged" in pdf_text(summary_of(visit))


def test_the_summary_marks_a_flagged_name_and_a_signer_whose_name_was_corrected(people, check_in):
    visit = check_in(name="Ada Lovelase")
    raise_flag(visit=visit, question="name", reason="not_on_schedule")
    assert "Ada Lovelase Flagged" in pdf_text(summary_of(visit))
    correct(visit, "name", {"given": "Ada", "family": "Lovelace"}, people.desk)
    signed = "Ada Lovelase (name since corrected to Ada Lovelace)"
    assert signed in pdf_text(summary_of(Visit.objects.get()))
    assert resources(visit, "Consent")[0]["performer"][0]["display"] == signed


def test_the_longest_answers_still_fit_one_page_with_every_medicine(people):
    wordy = [q.key for q in default_script().questions if q.type == "text" or q.role == "address"]
    visit = typed_in(people, **dict.fromkeys(wordy, "many words " * 180), medications="aspirin")
    correct(visit, "medications", "; ".join(f"medicine {n} 20 mg daily" for n in range(75)), people.nurse)
    pdf = summary_of(visit)
    assert len(PdfReader(BytesIO(pdf)).pages) == 1
    assert "medicine 74 20 mg daily" in pdf_text(pdf)
    assert "shortened" in pdf_text(pdf)
