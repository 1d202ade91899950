"""Who the patient is, who pays, and what was agreed to."""

import re
from base64 import b64encode

from django.utils.dateparse import parse_date

from intake.dialogue.state import Item
from intake.models import Consent
from language.folding import fold
from staffdesk.chart.codes import Resource, concept
from staffdesk.chart.record import Record
from staffdesk.presenters.answers import signed_as

BIRTH_SEX = "http://hl7.org/fhir/us/core/StructureDefinition/us-core-birthsex"


def patient(record: Record) -> Resource:
    sex, phone, address = record.choice("sex"), record.value("phone"), record.item("address")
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


def record_number(record: Record) -> str:
    """Only when name and birth date both match the appointment exactly: twins share all but a first name."""
    booked = record.visit.appointment
    if not (
        booked and booked.date_of_birth and booked.date_of_birth == parse_date(record.value("date_of_birth"))
    ):
        return ""
    names = [sorted(re.findall(r"\w+", fold(n))) for n in (booked.patient_name, record.visit.patient_name)]
    return booked.record_number if names[0] == names[1] else ""


def coverage(record: Record, subject: Resource) -> Resource | None:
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


def consent(record: Record, subject: Resource) -> Resource | None:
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
    name, phone = contact.get("name", contact["text"]), contact.get("phone")
    telecom = phone and [{"system": "phone", "value": phone}]
    return [{"relationship": [concept("emergency_contact")], "name": {"text": name}, "telecom": telecom}]
