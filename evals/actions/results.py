"""How a run ends. It ends once, and each ending goes into the ledger."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify
from clinic.auth.roles import Role
from evals.engine.probes.outcome import SuiteOutcome
from evals.models import GuidedFile, Run, StoredCall

LEDGER_FIELDS = (
    "suite",
    "suite_hash",
    "script_version",
    "system_version",
    "fingerprint",
    "engine",
    "trigger",
)
NEWS = {Run.Status.ERROR: "could not be carried out", Run.Status.MISSED: "was missed"}


def still_held(run: Run) -> QuerySet[Run]:
    """Empty once the run has ended, or a later worker has taken it up."""
    return Run.objects.filter(pk=run.pk, attempt=run.attempt, finished_at=None)


@transaction.atomic
def end_without_verdict(run: Run, status: str, why: str) -> bool:
    if not still_held(run).select_for_update().exists():
        return False
    run.error = why
    _end(run, status)
    return True


@transaction.atomic
def end_with_outcome(run: Run, outcome: SuiteOutcome) -> None:
    if still_held(run).select_for_update().exists():
        _keep_transcripts(run, outcome)
        run.results = [(key, row.model_dump()) for key, row in outcome.rows.items()]
        failed = Run.Status.NEEDS_LOGS if outcome.lacks_logs else Run.Status.FAILED
        _end(run, Run.Status.PASSED if outcome.passed else failed)


def mark_triaged(run: Run) -> bool:
    """False if another process got there first."""
    return bool(Run.objects.filter(pk=run.pk, triaged=False).update(triaged=True))


def _end(run: Run, status: str) -> None:
    run.status = status
    run.progress = 1
    run.finished_at = timezone.now()
    run.save()
    for handed_in in GuidedFile.objects.filter(test__run=run):
        transaction.on_commit(partial(handed_in.file.storage.delete, handed_in.file.name))
        handed_in.delete()
    facts = {field: getattr(run, field) for field in (*LEDGER_FIELDS, "status")}
    facts |= {"system": run.system.slug, "by": run.started_by.username if run.started_by else None}
    verdicts = {key: row.verdict for key, row in run.rows.items()}
    append_to_ledger(kind="run", subject=run.pk, facts={**facts, "verdicts": verdicts})
    if news := NEWS.get(Run.Status(status)):
        text = f"{run} ({run.get_suite_display()}, {run.system}) {news}. No earlier pass stands in."
        notify(
            key=f"run-{run.pk}-{status}",
            roles=[Role.COMPLIANCE],
            text=text,
            link=reverse("run", args=[run.pk]),
        )


def _keep_transcripts(run: Run, outcome: SuiteOutcome) -> None:
    now = timezone.now()
    StoredCall.objects.bulk_create(
        StoredCall(
            system=run.system,
            run=run,
            external_id=transcript.call.id,
            known_as=transcript.known_as,
            title=transcript.title,
            script_version=run.script_version,
            content=transcript.call.model_dump(mode="json"),
            result=transcript.judgement.model_dump(mode="json"),
            verdicts={test: result.verdict for test, result in transcript.judgement.tests.items()},
            occurred_at=now,
            judged_at=now,
        )
        for transcript in outcome.transcripts
    )
    # The vendor's webhook may have reported these conversations while the test went on.
    began = run.guided_test.started_at if run.trigger == Run.Trigger.GUIDED else run.queued_at
    reported = run.system.calls.filter(run=None, occurred_at__gte=began.replace(microsecond=0))
    known = [one.known_as for one in outcome.transcripts]
    reported.filter(external_id__in=known).update(run=run, attention="")
