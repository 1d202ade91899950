"""The transaction bundle. Every request is conditional, so sending it twice adds nothing."""

from typing import Any
from urllib.parse import urlencode
from uuid import uuid5

from intake.models import Visit
from staffdesk.chart import resources
from staffdesk.chart.codes import Resource, concept
from staffdesk.chart.record import ChartRecord
from staffdesk.models import DeskSettings

FHIR_JSON = "application/fhir+json"
URI = "urn:ietf:rfc:3986"


def bundle_of(visit: Visit) -> Resource:
    record = ChartRecord(visit)
    patient = _entry(visit, "", resources.patient(record), _record_number(record))
    subject = {"reference": patient["fullUrl"]}
    reported = [
        ("", resources.coverage(record, subject)),
        *resources.allergies(record, subject),
        *resources.medicines(record, subject),
        ("", resources.consent(record, subject)),
        ("", resources.responses(record, subject)),
    ]
    entries = [patient, *(_entry(visit, key, resource) for key, resource in reported if resource)]
    entries.append(_provenance(record, entries))
    return _without_blanks({"resourceType": "Bundle", "type": "transaction", "entry": entries})


def _entry(visit: Visit, key: str, resource: Resource, identifier: Resource | None = None) -> Resource:
    """A conditional create, never an update: what a clinician has since changed in the chart stays."""
    kind = resource["resourceType"]
    id = uuid5(visit.id, f"{kind}/{key}")
    identifier = identifier or {"system": URI, "value": id.urn}
    token = "|".join(_escaped(identifier[part]) for part in ("system", "value"))
    return {
        # Not the identifier's own value: Medplum replaces an entry's fullUrl in every string of the bundle.
        "fullUrl": uuid5(id, "entry").urn,
        "resource": {
            **resource,
            "identifier": identifier if kind == "QuestionnaireResponse" else [identifier],
        },
        "request": {
            "method": "POST",
            "url": kind,
            "ifNoneExist": urlencode({"identifier": token}, safe=":/|"),
        },
    }


def _record_number(record: ChartRecord) -> Resource | None:
    system = DeskSettings.current().record_number_system
    number = resources.record_number(record)
    return (
        {"type": concept("record_number"), "system": system, "value": number} if system and number else None
    )


def _provenance(record: ChartRecord, entries: list[Resource]) -> Resource:
    """It has no identifier to search by, so it is found by a tag. Not every client may choose an id."""
    visit = record.visit
    id = uuid5(record.visit.id, "Provenance")
    staff = {visit.entered_by, *(answer.corrected_by for answer in record.answers)}
    respondent = record.value("respondent_name")
    informant = {"display": respondent} if respondent else {"reference": entries[0]["fullUrl"]}
    software = (
        "Waitroom" if visit.source == Visit.Source.STAFF else "Waitroom, an automated check-in assistant"
    )
    agents = [("informant", informant), ("assembler", {"display": software})]
    agents += [("enterer", {"display": name}) for name in sorted(person.name for person in staff if person)]
    resource = {
        "resourceType": "Provenance",
        "meta": {"tag": [{"system": URI, "code": id.urn}]},
        "target": [{"reference": entry["fullUrl"]} for entry in entries],
        "recorded": (visit.ended_at or visit.started_at).isoformat(),
        "agent": [{"type": concept(role), "who": who} for role, who in agents],
    }
    request = {"method": "POST", "url": "Provenance", "ifNoneExist": f"_tag={URI}|{id.urn}"}
    return {"fullUrl": uuid5(id, "entry").urn, "resource": resource, "request": request}


def _escaped(text: str) -> str:
    # In a FHIR search a bare comma means "or", which could match another patient.
    return "".join(f"\\{mark}" if mark in "\\,|$" else mark for mark in text)


def _without_blanks(value: Any) -> Any:
    """FHIR allows no empty string, list or object."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _without_blanks(item))}
    if isinstance(value, list):
        return [kept for item in value if (kept := _without_blanks(item))]
    return value
