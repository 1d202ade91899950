"""An evidence package's files: a version's history, Tier 1 records, and the openings of sampled calls."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from hashlib import sha256
from itertools import takewhile
from typing import Any

from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.gate.levels import examine_levels
from compliance.models import Incident, Launch
from compliance.queries import completed_reviews
from evals.engine.call import TIER1_FIELDS, Call, Turn
from evals.engine.shareable import tier1_of
from evals.models import StoredCall
from evals.presenters.withheld import rows_for, shareable_turns
from intake.models import ScriptVersion

SAMPLE_SIZE = 50
SECONDS = 60
# Stands in for a minute where a transcript has no times.
UNTIMED_TURNS = 8


def version_history(agent_version: AgentVersion) -> Iterator[dict[str, Any]]:
    launches = list(Launch.objects.filter(system=agent_version.system).order_by("id"))

    def launched(label: str) -> list[dict[str, Any]]:
        return [
            {"at": one.launched_at, "fingerprint": one.fingerprint}
            for one in launches
            if one.version_label == label
        ]

    if not agent_version.script:
        for seen in agent_version.system.versions.all():
            yield {"version": seen.label, "first_seen_at": seen.since, "launches": launched(seen.label)}
        return
    for script in script_versions(agent_version):
        about = {
            "version": str(script.number),
            "sha256": script.digest,
            "status": script.status,
            "note": script.note,
        }
        yield about | {"created_at": script.created_at, "launches": launched(str(script.number))}


def script_versions(agent_version: AgentVersion) -> list[ScriptVersion]:
    if not agent_version.script:
        return []
    every = ScriptVersion.objects.order_by("number")
    return [
        script
        for script in every
        if script.status != ScriptVersion.Status.DRAFT or script == agent_version.script
    ]


def run_results(agent_version: AgentVersion) -> Iterator[dict[str, Any]]:
    fields = ("id", "suite", "status", "fingerprint", "engine", "trigger", "queued_at", "finished_at")
    for run in (
        agent_version.runs.exclude(finished_at=None)
        .select_related("started_by", "system")
        .order_by("id")
        .iterator()
    ):
        rows = {key: row.model_dump(exclude={"calls"}) for key, row in rows_for(run).items()}
        by = run.started_by.name if run.started_by else None
        yield {field: getattr(run, field) for field in fields} | {"started_by": by, "results": rows}


def gate_status(agent_version: AgentVersion) -> dict[str, Any]:
    incidents = Incident.objects.filter(system=agent_version.system).order_by("id")
    facts = ("id", "serious", "opened_at", "fixed_in", "closed_at")
    return {
        "criteria": [asdict(criterion) for criterion in examine_gate(agent_version).criteria],
        "levels": [{**asdict(level), "reached": level.reached} for level in examine_levels(agent_version)],
        "signatures": [
            signature.facts | {"meaning": signature.statement_for()} for signature in agent_version.signatures
        ],
        "incidents": [{field: getattr(one, field) for field in facts} | one.words_for() for one in incidents],
        "reviews": list(
            completed_reviews().values("cadence__name", "due_on", "done_on", "completed_by__name")
        ),
    }


def tier1_records(agent_version: AgentVersion) -> Iterator[tuple[dict[str, Any], datetime]]:
    columns = ("pk", "external_id", "occurred_at", "result__tier1", "result__tier1_derived")
    calls = agent_version.calls.exclude(judged_at=None).order_by("occurred_at").values_list(*columns)
    for pk, external_id, occurred_at, record, derived in calls.iterator():
        kept_by = "nobody" if not record else "waitroom" if derived else "agent"
        # Our own IDs are random, and name the ledger's entries. A vendor's can be a phone number.
        about = {"call": pk, **({"visit": external_id} if agent_version.script else {}), "kept_by": kept_by}
        yield about | tier1_of(record or {}), occurred_at


def audit_event(
    record: dict[str, Any], occurred_at: datetime, agent_version: AgentVersion, clinic: str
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
        "agent": [{"name": str(agent_version), "requestor": False}],
        "source": {"site": clinic, "observer": {"display": "Waitroom"}},
        "entity": [entity | ({"detail": details} if details else {})],
    }


def sampled_calls(agent_version: AgentVersion) -> list[StoredCall]:
    calls = agent_version.calls.filter(monitored=True, text_removed_at=None)
    # Ordered by a hash, so that making the package again cannot draw a kinder sample.
    drawn = sorted(calls.order_by().values_list("pk", flat=True), key=lambda pk: sha256(b"%d" % pk).digest())
    return list(StoredCall.objects.filter(pk__in=drawn[:SAMPLE_SIZE]).select_related("system"))


def first_minute(call: Call) -> list[Turn]:
    def is_early(numbered: tuple[int, Turn]) -> bool:
        index, turn = numbered
        return index < UNTIMED_TURNS if turn.start is None else turn.start < SECONDS

    return [turn for _, turn in takewhile(is_early, enumerate(call.turns))]


def sampled_transcripts(agent_version: AgentVersion) -> Iterator[dict[str, Any]]:
    for stored in sampled_calls(agent_version):
        pairs = zip(first_minute(stored.call), shareable_turns(stored), strict=False)
        turns = [{"speaker": turn.speaker, "start": turn.start, **said} for turn, said in pairs]
        yield {"call": stored.pk, "channel": stored.call.channel, "verdicts": stored.verdicts, "turns": turns}
