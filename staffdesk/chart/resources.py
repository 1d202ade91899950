"""A check-in's FHIR resources. Names stay as text, since a guessed drug code would be worse than none."""

import re
from base64 import b64encode
from collections.abc import Iterator

from django.utils.dateparse import parse_date

from intake.dialogue.state import Item
from intake.models import Answer, Consent
from language.folding import fold
from staffdesk.chart.codes import Resource, concept
from staffdesk.chart.record import ChartRecord
from staffdesk.presenters.answers import signed_as

BIRTH_SEX = "http://hl7.org/fhir/us/core/StructureDefinition/us-core-birthsex"


def patient(record: ChartRecord) -> Resource:
    sex = record.choice("sex")
    phone = record.value("phone")
    address = record.item("address")
    birth_sex = {"female": "F", "male": "M"}.get(sex)
    parts = {"city": "city", "state": "state", "postalCode": "zip"}
    return {
        "resourceType": "Patient",
        "extension": birth_sex and [{"url": BIRTH_SEX, "valueCode": birth_sex}],
        "name": [_name(record.item("name"))],
        "gender": {"female": "female", "male": "male", "intersex": "other"}.get(sex, "unknown"),
        "birthDate": record.value("date_of_birth"),
        "telecom": phone and [{"system": "phone", "value": phone}],
        "address": [
            {"text": address.get("text"), "line": [address.get("street")]}
            | {name: address.get(part) for name, part in parts.items()}
        ],
        "communication": record.value("language")
        and [{"language": record.concept("language"), "preferred": True}],
        "contact": _contact(record.item("emergency_contact")),
    }


def _name(name: Item) -> Resource:
    """Of a name typed whole, only the patient knows which part is the family's."""
    return {"text": name.get("text"), "given": [name.get("given")], "family": name.get("family")}


def record_number(record: ChartRecord) -> str:
    """Only when name and birth date both match the appointment exactly: twins share all but a first name."""
    booked = record.visit.appointment
    if not (
        booked and booked.date_of_birth and booked.date_of_birth == parse_date(record.value("date_of_birth"))
    ):
        return ""
    names = [sorted(re.findall(r"\w+", fold(n))) for n in (booked.patient_name, record.visit.patient_name)]
    return booked.record_number if names[0] == names[1] else ""


def coverage(record: ChartRecord, subject: Resource) -> Resource | None:
    kind = record.choice("insurance")
    if not record.value("insurance"):
        return None
    payor = record.value("insurance_plan") or record.value("insurance")
    return {
        "resourceType": "Coverage",
        # Nobody has checked it with the plan.
        "status": "draft",
        "type": kind and record.concept("insurance"),
        "subscriberId": record.value("member_id"),
        "beneficiary": subject,
        "payor": [subject if kind == "self_pay" else {"display": payor}],
    }


def consent(record: ChartRecord, subject: Resource) -> Resource | None:
    signed = Consent.objects.filter(visit=record.visit).first()
    if not signed:
        return None
    wording = {
        "contentType": "text/plain; charset=utf-8",
        "data": b64encode(signed.wording.encode()).decode(),
    }
    return {
        "resourceType": "Consent",
        "status": "active" if signed.agreed else "rejected",
        "scope": concept("privacy"),
        "category": [concept("consent")],
        "patient": subject,
        "dateTime": signed.signed_at.isoformat(),
        "performer": [
            {**(subject if signed.signer_is == "self" else {}), "display": signed_as(record.visit, signed)}
        ],
        "sourceAttachment": signed.wording and {**wording, "title": "Privacy notice and consent"},
        "policyRule": concept("opt_in" if signed.agreed else "opt_out"),
    }


def _contact(contact: Item) -> list[Resource]:
    if not contact:
        return []
    name = contact.get("name", contact["text"])
    phone = contact.get("phone")
    telecom = phone and [{"system": "phone", "value": phone}]
    return [{"relationship": [concept("emergency_contact")], "name": {"text": name}, "telecom": telecom}]


def allergies(record: ChartRecord, subject: Resource) -> Iterator[tuple[str, Resource]]:
    """ "Not sure" and "skipped" yield nothing: neither is "no known allergy", nor "not asked"."""
    base = {
        "resourceType": "AllergyIntolerance",
        "clinicalStatus": concept("active"),
        "verificationStatus": concept("unconfirmed"),
        "patient": subject,
        "recordedDate": record.visit.started_at.isoformat(),
    }
    said = record.by_role.get("allergies")
    # Words that are unread or withheld may name the allergy that the answer denies.
    in_doubt = any(flag.reason in ("left_out", "late_reply") or flag.private for flag in record.open_flags)
    if not said:
        yield "not asked", {**base, "code": concept("not_asked")}
    elif said.status == Answer.Status.NONE and not in_doubt:
        yield "none", {**base, "code": concept("no_known_drug_allergy" if said.items else "no_known_allergy")}
    # This answer covers every allergy, so it goes in a note instead of being pinned on each as its reaction.
    reactions = record.by_role.get("allergy_reactions")
    reported = reactions.exported if reactions and reactions.status == Answer.Status.GIVEN else ""
    notes = [{"text": reported and f"Reactions reported, for all allergies together: {reported}"}]
    for item in record.items("allergies"):
        reaction = [{"manifestation": [{"text": item.get("reaction")}]}]
        allergy = {"code": {"text": item.get("name", item["text"])}, "reaction": reaction, "note": notes}
        yield item["text"], base | allergy


def medicines(record: ChartRecord, subject: Resource) -> Iterator[tuple[str, Resource]]:
    for item in record.items("medications"):
        request = {
            "resourceType": "MedicationRequest",
            "status": "active",
            # US Core's form for a medicine that the patient reports, which nobody here prescribed.
            "intent": "plan",
            "reportedBoolean": True,
            "category": [concept("community")],
            "medicationCodeableConcept": {"text": item.get("name", item["text"])},
            "dosageInstruction": [{"text": "name" in item and item.get("dose")}],
            "subject": subject,
            "requester": subject,
            "authoredOn": record.visit.started_at.isoformat(),
        }
        yield item["text"], request


def responses(record: ChartRecord, subject: Resource) -> Resource:
    return {
        "resourceType": "QuestionnaireResponse",
        "status": "completed" if record.visit.end_reason == "completed" else "stopped",
        "subject": subject,
        "authored": record.visit.started_at.isoformat(),
        "item": [
            {"linkId": answer.question, "text": answer.label, "answer": _answers(record, answer)}
            for answer in record.answers
        ],
    }


def _answers(record: ChartRecord, answer: Answer) -> list[Resource]:
    is_date = record.visit.script.question(answer.question).type == "date"
    given = [{"valueDate" if is_date else "valueString": item["text"]} for item in answer.rows]
    return [*(given or [{"valueString": answer.shown}]), {"valueString": answer.note}]
