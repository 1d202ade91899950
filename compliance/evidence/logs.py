"""Tier 1 records, under the specification's field names and as FHIR R4 AuditEvents."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from compliance.subjects import Subject
from evals.engine.call import TIER1_FIELDS
from evals.engine.shareable import tier1_of


def tier1_records(subject: Subject) -> Iterator[tuple[dict[str, Any], datetime]]:
    columns = ("pk", "external_id", "occurred_at", "result__tier1", "result__tier1_derived")
    calls = subject.calls.exclude(judged_at=None).order_by("occurred_at").values_list(*columns)
    for pk, external_id, occurred_at, record, derived in calls.iterator():
        kept_by = "nobody" if not record else "waitroom" if derived else "agent"
        # Our own IDs are random, and name the ledger's entries. A vendor's can be a phone number.
        about = {"call": pk, **({"visit": external_id} if subject.script else {}), "kept_by": kept_by}
        yield about | tier1_of(record or {}), occurred_at


def audit_event(
    record: dict[str, Any], occurred_at: datetime, subject: Subject, clinic: str
) -> dict[str, Any]:
    details = [
        {"type": field, "valueString": record[field] or "null"} for field in TIER1_FIELDS if field in record
    ]
    entity = {
        "what": {"identifier": {"value": str(record["call"])}},
        "description": "NHID-Clinical v1.3 Tier 1 record",
    }
    return {
        "resourceType": "AuditEvent",
        "id": f"call-{record['call']}",
        "type": {
            "system": "http://dicom.nema.org/resources/ontology/DCM",
            "code": "110100",
            "display": "Application Activity",
        },
        "action": "E",
        "recorded": occurred_at.isoformat(),
        "agent": [{"name": str(subject), "requestor": False}],
        "source": {"site": clinic, "observer": {"display": "Waitroom"}},
        "entity": [entity | ({"detail": details} if details else {})],
    }
