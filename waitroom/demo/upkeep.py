"""What the sample clinic's staff would have done by today, so that the tour works on any later day."""

from time import monotonic, sleep

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from clinic.models import Location
from compliance.actions.launches import approve_red_flags
from compliance.actions.reviews import complete_review
from compliance.actions.samples import draw_sample
from compliance.gate.agent_versions import of_script
from compliance.gate.criteria import drills_are_recent, pages_are_delivered
from compliance.gate.red_flags import awaiting_clinician
from compliance.gate.run_validity import latest_runs, problem_with
from compliance.models import Review
from compliance.models.reviews import NEW_RELEASE
from compliance.presenters.review_figures import shortfall_of
from compliance.queries import overdue_reviews, unread_in_sample
from evals.actions.reviews import review_call
from evals.actions.runs import cancel_run, run_now
from evals.models import Run
from evals.queries import our_system, review_queue
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.models import ScriptVersion, Visit
from staffdesk.actions.drills import start_drill
from waitroom.demo.sample import HISTORY_TABLET, PASSWORD, SAMPLE, STORY, person

# Any later version is a visitor's own, and theirs to take through the gate.
SAMPLE_VERSIONS = (1, 2)
PAGE_PATIENCE = 60


def catch_up() -> None:
    for version in awaiting_clinician():
        if version.number in SAMPLE_VERSIONS:
            approve_red_flags(agent_version=of_script(version), password=PASSWORD, by=person("nurse"))
    if {drills_are_recent().state, pages_are_delivered().state} != {"met"}:
        for location in Location.objects.all():
            _hold_drill(location)
        deadline = monotonic() + PAGE_PATIENCE
        while pages_are_delivered().state != "met" and monotonic() < deadline:
            sleep(0.2)
    for review in overdue_reviews().exclude(cadence__key=NEW_RELEASE):
        do_review(review)
    for version in ScriptVersion.objects.filter(number__in=SAMPLE_VERSIONS, status__in=["live", "submitted"]):
        agent_version = of_script(version)
        runs = latest_runs(agent_version).values()
        if any(not run or (run.finished_at and problem_with(run, agent_version)) for run in runs):
            run_now(number=version.number, by=person("compliance"))


def cancel_interrupted_runs() -> None:
    """Those that the last Ctrl-C cut off. A worker would wait some minutes before taking them up again."""
    for run in Run.objects.filter(status=Run.Status.RUNNING, system=our_system()):
        cancel_run(run=run, by=person("admin"))


def do_review(review: Review) -> Review:
    cadence = review.cadence
    notes = STORY["review_notes"]
    by = person(cadence.role)
    invented = _invented_calls()
    draw_sample(review=review, among=invented, by=by)
    reviewed = unread_in_sample(review)
    if cadence.key == "thresholds":
        reviewed = review_queue().exclude(outcome="").filter(occurred_at__lte=timezone.now())
    for call in reviewed.filter(invented):
        review_call(call=call, revision=call.revision, verdicts=call.verdicts, reason="", by=by)
    answers = dict.fromkeys(cadence.items, ("yes", ""))
    # A visitor's own calls are theirs to review.
    if shortfall := shortfall_of(review):
        answers[shortfall[0]] = ("no", notes["no"])
    waiting = review_queue().first() if shortfall else None
    return complete_review(
        review=review,
        answers=answers,
        notes=notes.get(cadence.key, notes["other"]),
        system=waiting.system if waiting else None,
        by=by,
    )


def _invented_calls() -> Q:
    """Never one that a visitor has uploaded, or typed on a tablet."""
    visits = Visit.objects.filter(tablet__name=HISTORY_TABLET).values_list("pk", flat=True)
    phoned = Q(system__name=SAMPLE["vendor"], external_id__regex=r"^call-\d{8}-\d{4}$", only_uploaded=False)
    return phoned | Q(system=our_system(), external_id__in=[str(pk) for pk in visits])


@transaction.atomic
def _hold_drill(location: Location) -> None:
    alert = start_drill(location=location, by=person("admin")).escalation
    acknowledge_escalation(escalation=alert, by=person("desk"))
    if type(alert).objects.get(pk=alert.pk).status != "resolved":
        resolve_escalation(escalation=alert, outcome="not_needed", by=person("desk"))
