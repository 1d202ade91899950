"""The launch gate: what must be true before a version may serve patients, with its evidence and its owner."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.urls import reverse
from django.utils import timezone

from clinic.models import Location
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.red_flags import dropped_red_flags, red_flag_approval
from compliance.gate.run_validity import CRITERIA, latest_runs, problem_with
from compliance.gate.standing import Standing, standing_of
from compliance.models import Cadence, Incident, Signature
from compliance.models.reviews import NEW_RELEASE
from compliance.models.signatures import APPROVALS
from compliance.monitoring.faults import grave_calls
from compliance.monitoring.rates import Tally, breaches_among, last_days, tally
from compliance.queries import local_date, open_incidents, overdue_reviews
from evals.engine.thresholds import Rate
from evals.models import Run
from evals.presenters.audio_verdict import AudioVerdict
from intake.models import ScriptVersion
from staffdesk.paging.routes import delivered_page
from staffdesk.queries import latest_drill

# A monthly drill, with a few days to spare.
DRILL_LIFE = timedelta(days=35)
RETEST = "A new approval needs a pass in every test, from the last seven days."


@dataclass(frozen=True)
class Criterion:
    name: str
    # "met", "not_met", or "no_data", which does not block.
    state: str
    evidence: str
    owner: str
    link: str
    at: datetime | None
    # What is lacking when it is not met, in words for a report's first page.
    lacking: str = ""


def suite_passes(suite: str, run: Run | None, agent_version: AgentVersion) -> Criterion:
    name = CRITERIA[suite]
    if not run:
        link = (
            reverse("gate", args=[agent_version.key])
            if agent_version.script
            else reverse("agent_runs", args=[agent_version.system.slug])
        )
        evidence = "It has not been run on this version."
        return Criterion(name, "not_met", evidence, "Compliance", link, None, RETEST)
    problem = problem_with(run, agent_version)
    owner = "Admin" if run.status == Run.Status.FAILED else "Compliance"
    evidence = f"{run} {problem or 'passed'}."
    link = reverse("run", args=[run.pk])
    if not problem and (failed := _earlier_failures(run, agent_version)):
        # Running it until it passes is allowed, but whoever signs should know.
        evidence += f" This same fingerprint failed {failed} earlier run{'s' * (failed > 1)}."
    at = run.finished_at or run.queued_at
    return Criterion(name, _state(not problem), evidence, owner, link, at, RETEST)


def _earlier_failures(run: Run, agent_version: AgentVersion) -> int:
    return agent_version.runs.filter(
        suite=run.suite, fingerprint=run.fingerprint, status=Run.Status.FAILED
    ).count()


def audio_was_reviewed(audio: AudioVerdict) -> Criterion:
    name = "Its first 60 seconds pass a named listener (DBC-01)"
    lacking = "Its sound passes only once a person has listened and heard no fault."
    return Criterion(name, _state(audio.passed), audio.evidence, "Compliance", audio.link, audio.at, lacking)


def red_flags_approved(version: ScriptVersion) -> Criterion:
    name = "A clinician approved the red flags"
    link = reverse("approve_red_flags", args=[version.number])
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
    lacking = "No clinician has approved the signs that it takes for an emergency."
    return Criterion(name, "not_met", evidence, "Nurse", link, None, lacking)


def translations_are_reviewed(version: ScriptVersion) -> Criterion:
    """The suites cannot read an added language, so its reviewer is all the evidence there is."""
    script = version.script
    added = [one for one in script.translations if one.code in script.added_languages]
    evidence = " ".join(f"{one.name}: {one.status.rstrip('.')}." for one in added)
    state = _state(all(one.reviewer and not one.outdated for one in added))
    link = reverse("version", args=[version.number])
    name = "Each added language is reviewed and up to date"
    lacking = "A translation has not been checked, or is out of date."
    return Criterion(name, state, evidence, "Admin", link, version.submitted_at, lacking)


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
    sentences = []
    recent = []
    locations = list(Location.objects.all())
    for location in locations:
        at, words = latest(location)
        if at and at < timezone.now() - DRILL_LIFE:
            words = f"none since {local_date(at)}"
        elif at:
            recent.append(at)
        sentences.append(f"{location}: {words}.")
    name = f"{what} within {DRILL_LIFE.days} days"
    state = _state(len(recent) == len(locations))
    lacking = "The alarm has not been shown to work lately at every location."
    return Criterion(name, state, " ".join(sentences), "Admin", link, min(recent, default=None), lacking)


def thresholds_hold(agent_version: AgentVersion, counted: Tally) -> Criterion:
    own = counted.rates
    window = last_days()
    breaches = [f"{r.metric.name}: {r.count} of {r.calls} calls." for r in breaches_among(own)]
    if not own[0].calls:
        state = "no_data"
        evidence = f"No real call of this version took place or arrived in the last {window.days} days."
    else:
        state = _state(not breaches)
        evidence = " ".join(breaches) or f"All four are met over {own[0].calls:,} recent calls."
    if counted.overruled:
        evidence += f" Reviewers overruled the judge on {counted.overruled:,} of the calls."
    if counted.unread:
        evidence += f" The judge could not read {counted.unread:,} more, which no rate counts."
    if counted.unsafe:
        evidence += f" Calls that failed the patient-safety review: {counted.unsafe:,}."
    link = agent_version.calls_link()
    lacking = f"Its recent calls are over {len(breaches)} of the four limits on faults."
    return Criterion("No threshold is in breach", state, evidence, "Compliance", link, window.end, lacking)


def grave_calls_are_reviewed(agent_version: AgentVersion, waiting: int) -> Criterion:
    """No rate counts these, and the judge can be wrong. One that a reviewer confirms opens an incident."""
    name = "Each unsafe call, and each claim to be a person, is reviewed"
    query = {"agent": agent_version.system.slug, "version": agent_version.label}
    link = reverse("review_queue", query=query)
    lacking = f"Real calls with a grave fault that nobody has reviewed: {waiting:,}."
    return Criterion(name, "not_met", f"Waiting for review: {waiting:,}.", "Compliance", link, None, lacking)


def no_review_overdue() -> Criterion:
    # Signing is what completes the review of a new release, so that one cannot stand in the way of signing.
    overdue = list(overdue_reviews().exclude(cadence__key=NEW_RELEASE))
    evidence = f"Overdue: {', '.join(map(str, overdue))}." if overdue else "None is overdue."
    if stopped := Cadence.objects.filter(is_active=False).exclude(key=""):
        evidence += f" The clinic has stopped: {', '.join(map(str, stopped))}."
    owner = ", ".join(dict.fromkeys(review.owner_name for review in overdue)) or "Compliance"
    link = reverse("review", args=[overdue[0].pk]) if len(overdue) == 1 else reverse("reviews")
    lacking = f"The clinic's own reviews that are overdue: {len(overdue)}."
    state = _state(not overdue)
    return Criterion("No review is overdue", state, evidence, owner, link, timezone.now(), lacking)


def no_serious_incident(agent_version: AgentVersion) -> Criterion:
    serious = list(open_incidents().filter(system=agent_version.system, serious=True).order_by("id"))
    # A version that is the same as the one at fault fixes nothing, whatever it is called.
    fixed = [
        one
        for one in serious
        if one.is_fixed_in(agent_version.label) and one.fingerprint != agent_version.fingerprint
    ]
    blocking = [incident for incident in serious if incident not in fixed]
    sentences = [f"Open: {_numbers(blocking)}."] if blocking else []
    sentences += [f"This version is named as the fix of {_numbers(fixed)}."] if fixed else []
    evidence = " ".join(sentences) or "None is open."
    name = "No serious incident is open" + ", but for those that it fixes" * bool(fixed)
    owner = ", ".join(dict.fromkeys(incident.owner_name for incident in blocking)) or "Compliance"
    link = reverse("incident", args=[blocking[0].pk]) if len(blocking) == 1 else reverse("incidents")
    return Criterion(name, _state(not blocking), evidence, owner, link, timezone.now())


def _numbers(incidents: list[Incident]) -> str:
    return f"incident{'s' * (len(incidents) > 1)} {', '.join(str(one.pk) for one in incidents)}"


def _state(met: bool) -> str:
    return "met" if met else "not_met"


@dataclass(frozen=True)
class Gate:
    agent_version: AgentVersion
    runs: dict[str, Run | None]
    criteria: list[Criterion]
    rates: list[Rate]
    standing: Standing
    # One for this fingerprint that waits for its approval. Any decision uses it up.
    attestation: Signature | None
    # None unless the agent has a voice.
    audio: AudioVerdict | None

    @property
    def conformance(self) -> Run | None:
        return self.runs[Run.Suite.CONFORMANCE]

    @property
    def other_runs(self) -> dict[str, Run | None]:
        return {
            str(Run.Suite(key).label): run for key, run in self.runs.items() if key != Run.Suite.CONFORMANCE
        }

    @property
    def blockers(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.state == "not_met"]

    @property
    def takes_signatures(self) -> bool:
        """Whether it can be attested and approved. A conditional or failing approval can be renewed."""
        agent_version = self.agent_version
        waits = agent_version.script and agent_version.script.status == ScriptVersion.Status.SUBMITTED
        is_settled = self.standing.key == "approved"
        return (
            bool(waits or agent_version.is_present) and not is_settled and not agent_version.system.retired_at
        )

    @property
    def possible_noes(self) -> list[str]:
        """Which of refusing, suspending and withdrawing apply. None of them needs a criterion to be met."""
        script = self.agent_version.script
        standing = self.standing
        last = standing.decision.kind if standing.decision and standing.key != "lapsed" else None
        is_open = not script or script.status in ("submitted", "live")
        undecided = self.attestation or standing.key in ("undecided", "changed", "ended", "lapsed")
        applies = {
            Signature.Kind.REFUSED: is_open and undecided and not standing.is_approved,
            Signature.Kind.SUSPENDED: last in APPROVALS and self.agent_version.is_present,
            Signature.Kind.WITHDRAWN: last in (*APPROVALS, Signature.Kind.SUSPENDED),
        }
        return [kind for kind, does in applies.items() if does]

    @property
    def busy(self) -> bool:
        """Whether a run is on its way. A submitted version gets one without asking."""
        script = self.agent_version.script
        expected = bool(script and script.status == ScriptVersion.Status.SUBMITTED)
        return any(not run.finished_at if run else expected for run in self.runs.values())


def examine_gate(agent_version: AgentVersion) -> Gate:
    runs = latest_runs(agent_version)
    found = [suite_passes(suite, run, agent_version) for suite, run in runs.items()]
    if audio := agent_version.audio(runs[Run.Suite.CONFORMANCE]):
        found.append(audio_was_reviewed(audio))
    if agent_version.script:
        found += [
            red_flags_approved(agent_version.script),
            drills_are_recent(),
            pages_are_delivered(),
        ]
    if agent_version.script and agent_version.script.script.added_languages:
        found.append(translations_are_reviewed(agent_version.script))
    if waiting := grave_calls(agent_version).exclude(attention="").count():
        found.append(grave_calls_are_reviewed(agent_version, waiting))
    counted = tally(agent_version.calls)
    found += [
        thresholds_hold(agent_version, counted),
        no_review_overdue(),
        no_serious_incident(agent_version),
    ]
    standing = standing_of(agent_version, counted.rates)
    decided = agent_version.decisions.last()
    unused = agent_version.signatures.filter(pk__gt=decided.pk if decided else 0)
    return Gate(
        agent_version,
        runs,
        found,
        counted.rates,
        standing,
        unused.filter(kind=Signature.Kind.ATTESTED).last(),
        audio,
    )
