"""An evidence package's files: a version's history, Tier 1 records, and the openings of sampled calls."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from hashlib import sha256
from itertools import takewhile
from typing import Any

from django.db.models import QuerySet

from clinic.auth.releases import shown_to
from compliance.gate.criteria import Gate
from compliance.gate.levels import examine_levels
from compliance.models import Incident, Launch, Review, Signature
from compliance.queries import completed_reviews
from evals.engine.call import TIER1_FIELDS, Call, Turn
from evals.engine.shareable import tier1_of
from evals.models import Run, StoredCall, System
from evals.presenters.withheld import rows_for, shareable_turns
from intake.models import ScriptVersion

SAMPLE_SIZE = 50
BATCH = 500
SECONDS = 60
# Stands in for a minute where a transcript has no times.
UNTIMED_TURNS = 8


def version_history(system: System, own: ScriptVersion | None) -> Iterator[dict[str, Any]]:
    launches = list(Launch.objects.filter(system=system).order_by("id"))

    def launched(label: str) -> list[dict[str, Any]]:
        return [
            {"at": one.launched_at, "fingerprint": one.fingerprint}
            for one in launches
            if one.version_label == label
        ]

    if not system.is_ours:
        for seen in system.versions.all():
            yield {"version": seen.label, "first_seen_at": seen.since, "launches": launched(seen.label)}
        return
    for script in script_versions(own):
        about = {
            "version": str(script.number),
            "sha256": script.digest,
            "status": script.status,
            "note": script.note,
        }
        yield about | {"created_at": script.created_at, "launches": launched(str(script.number))}


def script_versions(own: ScriptVersion | None) -> list[ScriptVersion]:
    """No draft, unless the package is about it."""
    every = ScriptVersion.objects.order_by("number")
    return [script for script in every if script.status != ScriptVersion.Status.DRAFT or script == own]


def run_results(runs: QuerySet[Run]) -> Iterator[dict[str, Any]]:
    fields = ("id", "suite", "status", "fingerprint", "engine", "trigger", "queued_at", "finished_at")
    for run in (
        runs.exclude(finished_at=None).select_related("started_by", "system").order_by("id").iterator()
    ):
        rows = {key: row.model_dump(exclude={"calls"}) for key, row in rows_for(run).items()}
        by = run.started_by.name if run.started_by else None
        yield {field: getattr(run, field) for field in fields} | {
            "version": str(run.script_version or run.system_version),
            "started_by": by,
            "results": rows,
        }


def gate_status(gate: Gate) -> dict[str, Any]:
    agent_version = gate.agent_version
    criteria = [asdict(criterion) for criterion in gate.criteria]
    signatures = agent_version.signatures | agent_version.decisions.select_related(None)
    return {
        "standing": str(gate.standing),
        "criteria": [{key: value for key, value in one.items() if key != "lacking"} for one in criteria],
        "levels": [
            {**asdict(level), "reached": level.reached} for level in examine_levels(agent_version, gate)
        ],
        "signatures": list(map(signature_facts, signatures)),
        "incidents": list(
            map(incident_facts, Incident.objects.filter(system=agent_version.system).order_by("id"))
        ),
        "reviews": list(map(review_facts, completed_reviews())),
    }


def signature_facts(signature: Signature) -> dict[str, Any]:
    typed = {field: text for field, text in signature.words_for().items() if text}
    return (
        {"id": signature.pk} | signature.facts | {"meaning": signature.statement or typed["reason"]} | typed
    )


def incident_facts(incident: Incident) -> dict[str, Any]:
    fields = ("id", "serious", "opened_at", "due_on", "fixed_in", "closed_at")
    comments = incident.comments.select_related("author")
    return {field: getattr(incident, field) for field in fields} | {
        "system": incident.system.slug,
        "version": incident.version_label,
        **incident.words_for(),
        "comments": [
            {"at": one.at, "by": one.author and one.author.name, "text": one.text_for()} for one in comments
        ],
        "attachments": list(incident.attachments.values_list("digest", flat=True)),
    }


def review_facts(review: Review) -> dict[str, Any]:
    return {
        "id": review.pk,
        "cadence__name": review.cadence.name,
        "due_on": review.due_on,
        "done_on": review.done_on,
        "completed_by__name": str(review.completed_by),
        "answers": [one | {"note": shown_to(one["note"])} for one in review.answers],
        "notes": shown_to(review.notes),
        "figures": [{"label": one["label"], "value": one["value"]} for one in review.figures],
        "sample": list(review.sample.values_list("pk", flat=True)),
        "attachments": list(review.attachments.values_list("digest", flat=True)),
    }


def tier1_records(system: System, calls: QuerySet[StoredCall]) -> Iterator[tuple[dict[str, Any], datetime]]:
    columns = ("pk", "external_id", "occurred_at", "result__tier1", "result__tier1_derived")
    rows = calls.exclude(judged_at=None).order_by("occurred_at")
    for script, label, *row in rows.values_list("script_version", "system_version", *columns).iterator():
        pk, external_id, occurred_at, record, derived = row
        kept_by = "nobody" if not record else "waitroom" if derived else "agent"
        # Our own IDs are random, and name the ledger's entries. A vendor's can be a phone number.
        visit = {"visit": external_id} if system.is_ours else {}
        about = {"call": pk, **visit, "version": str(script or label), "kept_by": kept_by}
        yield about | tier1_of(record or {}), occurred_at


def audit_event(record: dict[str, Any], occurred_at: datetime, system: System, clinic: str) -> dict[str, Any]:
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
        "agent": [{"name": f"{system}, version {record['version']}", "requestor": False}],
        "source": {"site": clinic, "observer": {"display": "Waitroom"}},
        "entity": [entity | ({"detail": details} if details else {})],
    }


def sampled_calls(among: QuerySet[StoredCall]) -> list[StoredCall]:
    every = among.filter(monitored=True).order_by().values_list("pk", flat=True)
    # Ordered by a hash, so that making the package again cannot draw a kinder sample.
    drawn = sorted(every, key=lambda pk: sha256(b"%d" % pk).digest())
    kept: list[int] = []
    for start in range(0, len(drawn), BATCH):
        some = drawn[start : start + BATCH]
        with_text = set(
            StoredCall.objects.filter(pk__in=some, text_removed_at=None).values_list("pk", flat=True)
        )
        kept += [pk for pk in some if pk in with_text]
        if len(kept) >= SAMPLE_SIZE:
            break
    return list(StoredCall.objects.filter(pk__in=kept[:SAMPLE_SIZE]).select_related("system"))


def first_minute(call: Call) -> list[Turn]:
    def is_early(numbered: tuple[int, Turn]) -> bool:
        index, turn = numbered
        return index < UNTIMED_TURNS if turn.start is None else turn.start < SECONDS

    return [turn for _, turn in takewhile(is_early, enumerate(call.turns))]


def sampled_transcripts(calls: QuerySet[StoredCall]) -> Iterator[dict[str, Any]]:
    for stored in sampled_calls(calls):
        pairs = zip(first_minute(stored.call), shareable_turns(stored), strict=False)
        turns = [{"speaker": turn.speaker, "start": turn.start, **said} for turn, said in pairs]
        yield {"call": stored.pk, "channel": stored.call.channel, "verdicts": stored.verdicts, "turns": turns}
