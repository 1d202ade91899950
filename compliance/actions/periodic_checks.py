"""What is noticed within a minute: a threshold in breach, and a decision or a signature that is needed."""

from django.db import transaction
from django.urls import reverse

from clinic.actions.notices import notify
from clinic.models import Notice
from clinic.queries import lock_clinic
from compliance.actions.decisions import DECIDERS
from compliance.actions.incidents import raise_incident, revoke_fixes
from compliance.actions.pauses import pause_because
from compliance.actions.reviews import ask_for_release_review, drop_release_review
from compliance.gate.agent_versions import AgentVersion, in_use, labelled
from compliance.gate.red_flags import ask_for_approval, awaiting_clinician
from compliance.gate.run_validity import suites_in_the_way
from compliance.gate.standing import standing_of, watched_versions
from compliance.models import Incident
from compliance.monitoring.faults import GRAVE, kinds
from compliance.monitoring.rates import breaches_among, last_days, tallies
from evals.engine.results import FAILING
from evals.engine.thresholds import Rate
from evals.models import CallReview, System
from evals.queries import calls_of_version, our_system
from intake.queries import current_pause


def open_incidents_for_breaches() -> None:
    """Version by version, so that a long clean history cannot dilute a new version's failures."""
    for system in System.objects.all():
        for label, own in tallies(system).items():
            for rate in breaches_among(own):
                revoke_fixes(system=system, label=label, metric=rate.metric.key)
                if _is_news(system, label, rate):
                    _report_breach(system, label, rate)


def _report_breach(system: System, label: str, rate: Rate) -> None:
    metric = rate.metric
    agent_version = labelled(system, label)
    seen = f"{rate.count} of {rate.calls} recent calls" + f" on version {label}" * bool(label)
    raise_incident(
        system=system,
        key=f"breach:{metric.key}:{agent_version.lasting_key if agent_version else ''}",
        metric=metric.key,
        title=f"The {metric.name} is in breach",
        detail=f"{seen}. It must be {metric.limit_text}.",
        at_fault=agent_version,
    )


def _is_news(system: System, label: str, rate: Rate) -> bool:
    """Calls stay in the window after their incident is closed. Only a further one opens another."""
    key = rate.metric.key
    # The first version's incidents may be from before it had a name.
    first = system.versions.first()
    labels = [label, ""] if first and first.label == label else [label]
    about = Incident.objects.filter(system=system, metric=key)
    latest = (about.filter(version_label__in=labels) if label else about).first()
    if not latest or not latest.closed_at:
        return not latest
    calls = calls_of_version(system, label)
    news = {key: True, f"counted_since__{key}__gt": latest.closed_at.timestamp()}
    window = last_days()
    return window.of(calls).filter(**news).exists() or window.late_of(calls).filter(**news).exists()


def open_incidents_for_grave_calls() -> None:
    """One for each version and fault. Once it is closed, only a later confirmation opens another."""
    confirmed = CallReview.objects.filter(test__in=("DBC-01", "safety"), verdict__in=FAILING)
    recent = confirmed.filter(at__gte=last_days().start, call__attention="").select_related("call__system")
    for review in recent.defer("call__content", "call__result"):
        call = review.call
        # Our own hard fails pause the assistant, and open incidents of their own.
        if (call.system.is_ours and review.test != "safety") or call.incidents.filter(serious=True).exists():
            continue
        codes = [code for code in GRAVE if code in call.outcome.split()]
        if codes and (agent_version := labelled(call.system, call.version_label)):
            key = f"grave:{codes[0]}:{agent_version.lasting_key}"
            if not Incident.objects.filter(system=call.system, key=key, closed_at__gt=review.at).exists():
                title = f"Confirmed in a real call: {kinds()[codes[0]].name.lower()}"
                raise_incident(system=call.system, key=key, title=title, call=call, at_fault=agent_version)


def ask_for_decisions() -> None:
    for system in System.objects.filter(retired_at=None):
        for agent_version in watched_versions(system):
            _ask_for_decision(agent_version)


def _ask_for_decision(agent_version: AgentVersion) -> None:
    standing = standing_of(agent_version)
    if not (decision := standing.decision):
        return
    ends_on = standing.ends_on if agent_version.is_present else None
    asks = {
        "failing": standing.key == "failing" and "is approved, and now failing",
        "ended": ends_on and standing.key == "ended" and "is no longer approved: its end date has passed",
        "ending": ends_on and standing.ends_soon and f"is approved only until {ends_on:%b %-d}",
    }
    for why, state in asks.items():
        key = f"decide:{decision.pk}:{why}"
        if state:
            text = f"{agent_version.name} {state}. It needs a decision."
            link = reverse("gate", args=[agent_version.lasting_key])
            notify(key=key, roles=DECIDERS, text=text, link=link, is_urgent=why != "ending")
        elif (told := Notice.objects.filter(key=key)).exists():
            # So that they are told again if it fails again.
            told.delete()
    if asks["ended"] and agent_version.script:
        _pause_for_lack_of_approval(agent_version)


@transaction.atomic
def _pause_for_lack_of_approval(agent_version: AgentVersion) -> None:
    lock_clinic()
    if not current_pause() and standing_of(agent_version).key == "ended":
        pause_because(f"The approval of {agent_version.name.lower()} has ended.")


def ask_for_signatures() -> None:
    agent_version = in_use(our_system())
    if agent_version and agent_version.launch:
        drop_release_review()
    elif agent_version and agent_version.launches.exists() and not suites_in_the_way(agent_version):
        ask_for_release_review(agent_version)
    for version in awaiting_clinician():
        ask_for_approval(version)
