"""Where a version stands today: its latest decision, and what has happened since."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse

from clinic.queries import clinic_today
from compliance.gate.agent_versions import AgentVersion, in_use, labelled
from compliance.models import Incident, Signature
from compliance.models.signatures import APPROVALS
from compliance.monitoring.rates import WINDOW_DAYS, Tally, Window, breaches_among, tally
from compliance.queries import decisions, local_date, open_incidents
from evals.engine.thresholds import Rate
from evals.models import Run, System
from evals.presenters.audio_verdict import audio_verdict
from language.files import read_data

ENDING_SOON = timedelta(days=14)
# Each standing's name, and the tone of its tag.
STANDINGS = {
    "undecided": ("Not approved", ""),
    "approved": ("Approved", "good"),
    "conditional": ("Approved with conditions", "good"),
    "failing": ("Approved, now failing", "bad"),
    "ended": ("Approval has ended", "bad"),
    "changed": ("Changed since approval", "warn"),
    "lapsed": ("Not approved since retirement", ""),
    "replaced": ("Approved, since replaced", ""),
    "refused": ("Refused", "bad"),
    "suspended": ("Suspended", "bad"),
    "withdrawn": ("Withdrawn", ""),
    "retired": ("Retired", ""),
}
AFTER = {
    Signature.Kind.REFUSED: "refused",
    Signature.Kind.SUSPENDED: "suspended",
    Signature.Kind.WITHDRAWN: "withdrawn",
}


@dataclass(frozen=True)
class Failure:
    text: str
    link: str


@dataclass(frozen=True)
class Standing:
    key: str
    decision: Signature | None
    failures: list[Failure]
    # Whether an approval of this very fingerprint is in force, failing or not.
    is_approved: bool = False

    def __str__(self) -> str:
        return STANDINGS[self.key][0]

    @property
    def tone(self) -> str:
        return STANDINGS[self.key][1]

    @property
    def ends_on(self) -> date | None:
        return self.decision.ends_on if self.decision else None

    @property
    def ends_soon(self) -> bool:
        return bool(self.ends_on and timedelta() <= self.ends_on - clinic_today() <= ENDING_SOON)

    @property
    def needs_decision(self) -> bool:
        return self.key in ("failing", "ended")

    @property
    def is_as_signed(self) -> bool:
        """Whether its decision's report still says where it stands."""
        if self.key == "changed":
            # Our own script goes on serving after an upgrade.
            return bool(self.decision and self.decision.system.is_ours)
        return self.key not in ("undecided", "failing", "ended", "lapsed")

    @property
    def forbids_use(self) -> bool:
        return self.key in ("ended", "refused", "suspended", "withdrawn", "retired")


def standing_of(agent_version: AgentVersion, own: list[Rate] | None = None) -> Standing:
    """A caller that has already counted the rates of its calls passes them as `own`."""
    retirement = decisions().filter(system=agent_version.system, kind=Signature.Kind.RETIRED).last()
    if agent_version.system.retired_at:
        return Standing("retired", retirement, [])
    decision = agent_version.decisions.exclude(kind=Signature.Kind.RETIRED).last()
    failures = failures_of(agent_version, own or tally(agent_version.calls).rates)
    if not decision or decision.kind not in APPROVALS:
        return Standing(AFTER[Signature.Kind(decision.kind)] if decision else "undecided", decision, failures)
    if retirement and retirement.pk > decision.pk:
        return Standing("lapsed", decision, failures)
    if decision.ends_on and decision.ends_on < clinic_today():
        return Standing("ended", decision, failures)
    is_same = decision.fingerprint == agent_version.fingerprint
    failures = failures or list(_breaches_since(decision, agent_version))
    # Ours serves while it is live, whatever its software. A vendor may still run an earlier version.
    if failures and (agent_version.is_present if agent_version.script else is_same):
        key = "failing"
    elif not agent_version.is_present:
        key = "replaced"
    elif not is_same:
        key = "changed"
    else:
        key = "conditional" if decision.ends_on else "approved"
    return Standing(key, decision, failures, is_same)


def _breaches_since(approval: Signature, agent_version: AgentVersion) -> Iterator[Failure]:
    """Time does not undo a breach. Only a new decision does, or overruling its calls."""
    about = Incident.objects.filter(system=agent_version.system, version_label=agent_version.label)
    for incident in about.filter(opened_at__gt=approval.signed_at).exclude(metric="").order_by("id"):
        for end in filter(None, (incident.opened_at, incident.closed_at)):
            then = tally(agent_version.calls, Window(end - timedelta(days=WINDOW_DAYS), end)).rates
            if any(rate.metric.key == incident.metric for rate in breaches_among(then)):
                text = f"It broke a limit on {local_date(incident.opened_at)} ({str(incident).lower()})."
                yield Failure(text, reverse("incident", args=[incident.pk]))
                return


def watched_versions(system: System) -> list[AgentVersion]:
    """The present version, then a vendor's earlier ones whose approval nobody has ended."""
    present = list(filter(None, [in_use(system)]))
    if system.is_ours:
        return present
    latest = dict(decisions().filter(system=system).values_list("version_label", "kind"))
    approved = [label for label, kind in latest.items() if kind in APPROVALS]
    earlier = {
        one.label: one for label in approved if (one := labelled(system, label)) and not one.is_present
    }
    return [*present, *earlier.values()]


def watched_standings(system: System) -> list[tuple[AgentVersion, Standing, Tally]]:
    counted = [(one, tally(one.calls)) for one in watched_versions(system)]
    return [(one, standing_of(one, own.rates), own) for one, own in counted]


def failures_of(agent_version: AgentVersion, own: list[Rate]) -> list[Failure]:
    """What the version itself did wrong. A stale run or a late review closes its gate, but is no failure."""
    system = agent_version.system
    plain = read_data("compliance/data/plain_words.yaml")
    found = [
        Failure(
            f"{plain['metrics'][rate.metric.key]}: {rate.count:,} of {rate.calls:,}.",
            agent_version.calls_link(metric=rate.metric.key),
        )
        for rate in breaches_among(own)
    ]
    for suite, run in agent_version.latest_verdicts().items():
        if run.status == Run.Status.FAILED and run.fingerprint == agent_version.fingerprint:
            text = f"It failed the tests of {plain['suites'][suite]} ({str(run).lower()})."
            found.append(Failure(text, reverse("run", args=[run.pk])))
    audio = None if agent_version.script else audio_verdict(system, agent_version.label, "", None)
    if audio and audio.failed:
        found.append(Failure("A recording of it was judged to pass it off as a person.", audio.link))
    # The monitor's own incidents are about the breaches and the runs above, while those last.
    against = open_incidents().filter(system=system, version_label=agent_version.label, serious=True)
    serious = list(against.exclude(key="ledger").order_by("id"))
    if any(not (found and incident.key) for incident in serious):
        link = reverse("incident", args=[serious[0].pk]) if len(serious) == 1 else reverse("incidents")
        found.append(Failure(f"Serious incidents that are open against it: {len(serious)}.", link))
    return found
