"""Each thing that must be true before a launch, with its evidence and whoever can make it true."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.urls import reverse
from django.utils import timezone

from clinic.models import Location
from compliance.models import Cadence
from compliance.models.reviews import NEW_RELEASE
from compliance.monitoring import last_days, tally
from compliance.queries import local_date, open_incidents, overdue_reviews
from compliance.red_flags import dropped_red_flags, red_flag_approval
from compliance.runs import OUR_SUITES, problem_with
from compliance.subjects import Subject
from compliance.voice import Hearing
from evals.models import Run
from evals.models.systems import version_key
from intake.models import ScriptVersion
from staffdesk.paging.routes import delivered_page
from staffdesk.queries import latest_drill

# A monthly drill, with a few days to spare.
DRILL_LIFE = timedelta(days=35)


@dataclass(frozen=True)
class Criterion:
    name: str
    # "met", "not_met", or "no_data", which does not block.
    state: str
    evidence: str
    owner: str
    link: str
    at: datetime | None


def suite_passes(suite: str, run: Run | None, subject: Subject) -> Criterion:
    name = OUR_SUITES[suite]
    if not run:
        link = (
            reverse("gate", args=[subject.key])
            if subject.script
            else reverse("agent_runs", args=[subject.system.slug])
        )
        return Criterion(name, "not_met", "It has not been run on this version.", "Compliance", link, None)
    problem = problem_with(run, subject)
    owner = "Admin" if run.status == Run.Status.FAILED else "Compliance"
    evidence, link = f"{run} {problem or 'passed'}.", reverse("run", args=[run.pk])
    if not problem and (failed := _earlier_failures(run, subject)):
        # Running it until it passes is allowed, but whoever signs should know.
        evidence += f" This same fingerprint failed {failed} earlier run{'s' * (failed > 1)}."
    return Criterion(name, _state(not problem), evidence, owner, link, run.finished_at or run.queued_at)


def _earlier_failures(run: Run, subject: Subject) -> int:
    return subject.runs.filter(suite=run.suite, fingerprint=run.fingerprint, status=Run.Status.FAILED).count()


def audio_was_heard(hearing: Hearing) -> Criterion:
    name = "Its first 60 seconds pass a named listener (DBC-01)"
    return Criterion(name, _state(hearing.passed), hearing.evidence, "Compliance", hearing.link, hearing.at)


def red_flags_approved(version: ScriptVersion) -> Criterion:
    name, link = "A clinician approved the red flags", reverse("approve_red_flags", args=[version.number])
    if approval := red_flag_approval(version):
        return Criterion(
            name, "met", f"Approved by {approval.signer_name}.", "Nurse", link, approval.signed_at
        )
    dropped = "; ".join(dropped_red_flags(version))
    evidence = (
        f"Nobody has approved dropping {dropped}."
        if dropped
        else "Nobody has approved these rules and trigger phrases."
    )
    return Criterion(name, "not_met", evidence, "Nurse", link, None)


def drills_are_recent() -> Criterion:
    def latest(location: Location) -> tuple[datetime | None, str]:
        drill = latest_drill(location)
        if not drill or drill.response_seconds is None:
            return None, "no drill has been answered"
        return drill.started_at, f"answered in {ceil(drill.response_seconds)} s"

    return _recent_at_each_location("A drill at each location", reverse("drills"), latest)


def pages_are_delivered() -> Criterion:
    def latest(location: Location) -> tuple[datetime | None, str]:
        page = delivered_page(location)
        if not page or not page.sent_at:
            return None, "no page has reached anyone who is on its ladder"
        return page.sent_at, f"sent to {page.recipient} on {local_date(page.sent_at)}"

    return _recent_at_each_location("A page delivered for each location", reverse("alerting"), latest)


def _recent_at_each_location(
    what: str, link: str, latest: Callable[[Location], tuple[datetime | None, str]]
) -> Criterion:
    """`latest` gives when it last happened at a location, if ever, and the words for that."""
    sentences, recent, locations = [], [], list(Location.objects.all())
    for location in locations:
        at, words = latest(location)
        if at and at < timezone.now() - DRILL_LIFE:
            words = f"none since {local_date(at)}"
        elif at:
            recent.append(at)
        sentences.append(f"{location}: {words}.")
    name = f"{what} within {DRILL_LIFE.days} days"
    state = _state(len(recent) == len(locations))
    return Criterion(name, state, " ".join(sentences), "Admin", link, min(recent, default=None))


def thresholds_hold(subject: Subject) -> Criterion:
    window = last_days()
    own, overruled = tally(subject.calls, window)
    breaches = [f"{r.metric.name}: {r.count} of {r.calls} calls." for r in own if r.state == "breach"]
    if not own[0].calls:
        state, evidence = "no_data", f"This version had no real calls in the last {window.days} days."
    else:
        state = _state(not breaches)
        evidence = (
            " ".join(breaches) or f"All four are met over {own[0].calls:,} calls in {window.days} days."
        )
    if overruled:
        evidence += f" Reviewers overruled the judge on {overruled:,} of the calls."
    if (
        unread := subject.calls.filter(monitored=False, occurred_at__gte=window.start)
        .exclude(error="")
        .count()
    ):
        evidence += f" The judge could not read {unread:,} more, which wait under Call review."
    link = reverse("monitoring", args=[subject.system.slug])
    return Criterion("No threshold is in breach", state, evidence, "Compliance", link, window.end)


def no_review_overdue() -> Criterion:
    # Signing is what completes the review of a new release, so that one cannot stand in the way of signing.
    overdue = list(overdue_reviews().exclude(cadence__key=NEW_RELEASE))
    evidence = f"Overdue: {', '.join(map(str, overdue))}." if overdue else "None is overdue."
    if stopped := Cadence.objects.filter(is_active=False).exclude(key=""):
        evidence += f" The clinic has stopped: {', '.join(map(str, stopped))}."
    owner = ", ".join(dict.fromkeys(review.cadence.owner_name for review in overdue)) or "Compliance"
    link = reverse("review", args=[overdue[0].pk]) if len(overdue) == 1 else reverse("reviews")
    return Criterion("No review is overdue", _state(not overdue), evidence, owner, link, timezone.now())


def no_serious_incident(subject: Subject) -> Criterion:
    serious = list(open_incidents().filter(system=subject.system, serious=True).order_by("id"))
    # A version that is the same as the one at fault fixes nothing, whatever it is called.
    fixed = [
        i
        for i in serious
        if i.fixed_in
        and version_key(i.fixed_in) == version_key(subject.label)
        and i.fingerprint != subject.fingerprint
    ]
    blocking = [incident for incident in serious if incident not in fixed]
    if blocking:
        evidence = f"Open: incident{'s' * (len(blocking) > 1)} {', '.join(str(i.pk) for i in blocking)}."
    else:
        evidence = " ".join(f"{i} names this version as its fix." for i in fixed) or "None is open."
    owner = ", ".join(dict.fromkeys(incident.owner_name for incident in blocking)) or "Compliance"
    link = reverse("incident", args=[blocking[0].pk]) if len(blocking) == 1 else reverse("incidents")
    return Criterion(
        "No serious incident is open", _state(not blocking), evidence, owner, link, timezone.now()
    )


def _state(met: bool) -> str:
    return "met" if met else "not_met"
