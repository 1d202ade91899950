"""A version's story for the package: its scripts, its runs and where it stands."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from compliance.gate import examine_gate
from compliance.levels import examine_levels
from compliance.models import Incident, Launch, VendorVersion
from compliance.queries import completed_reviews
from compliance.subjects import Subject
from evals.presenters.withheld import rows_for
from intake.models import ScriptVersion


def version_history(subject: Subject) -> Iterator[dict[str, Any]]:
    launches = list(Launch.objects.filter(system=subject.system).order_by("id"))

    def launched(label: str) -> list[dict[str, Any]]:
        return [
            {"at": one.launched_at, "fingerprint": one.fingerprint}
            for one in launches
            if one.version_label == label
        ]

    if not subject.script:
        for seen in VendorVersion.objects.filter(system=subject.system):
            yield {"version": seen.label, "first_seen_at": seen.since, "launches": launched(seen.label)}
        return
    for script in script_versions(subject):
        about = {
            "version": str(script.number),
            "sha256": script.digest,
            "status": script.status,
            "note": script.note,
        }
        yield about | {"created_at": script.created_at, "launches": launched(str(script.number))}


def script_versions(subject: Subject) -> list[ScriptVersion]:
    if not subject.script:
        return []
    every = ScriptVersion.objects.order_by("number")
    return [
        script for script in every if script.status != ScriptVersion.Status.DRAFT or script == subject.script
    ]


def run_results(subject: Subject) -> Iterator[dict[str, Any]]:
    fields = ("id", "suite", "status", "fingerprint", "engine", "trigger", "queued_at", "finished_at")
    for run in (
        subject.runs.exclude(finished_at=None)
        .select_related("started_by", "system")
        .order_by("id")
        .iterator()
    ):
        rows = {key: row.model_dump(exclude={"calls"}) for key, row in rows_for(run).items()}
        by = run.started_by.name if run.started_by else None
        yield {field: getattr(run, field) for field in fields} | {"started_by": by, "results": rows}


def standing(subject: Subject) -> dict[str, Any]:
    incidents = Incident.objects.filter(system=subject.system).order_by("id")
    facts = ("id", "serious", "opened_at", "fixed_in", "closed_at")
    return {
        "criteria": [asdict(criterion) for criterion in examine_gate(subject).criteria],
        "levels": [{**asdict(level), "reached": level.reached} for level in examine_levels(subject)],
        "signatures": [
            signature.facts | {"meaning": signature.statement_for()} for signature in subject.signatures
        ],
        "incidents": [{field: getattr(one, field) for field in facts} | one.words_for() for one in incidents],
        "reviews": list(
            completed_reviews().values("cadence__name", "due_on", "done_on", "completed_by__name")
        ),
    }
