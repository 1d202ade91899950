"""What is noticed within a minute: a threshold in breach, and a signature that is needed."""

from django.db.models import QuerySet

from compliance.actions.incidents import raise_incident
from compliance.actions.reviews import ask_for_release_review, drop_release_review
from compliance.gate.agent_versions import in_use
from compliance.gate.red_flags import ask_for_approval, awaiting_clinician
from compliance.gate.run_validity import suites_in_the_way
from compliance.models import Incident
from compliance.monitoring.rates import last_days, rates
from evals.engine.thresholds import Rate
from evals.models import StoredCall, System
from evals.queries import our_system, production_calls


def open_incidents_for_breaches() -> None:
    for system in System.objects.all():
        _report_breaches(system, production_calls(system), "calls")
        # A long clean history must not dilute the failures of a version that is new.
        if agent_version := in_use(system):
            _report_breaches(system, agent_version.calls, f"calls on version {agent_version.label}")


def _report_breaches(system: System, calls: QuerySet[StoredCall], named: str) -> None:
    window = last_days()
    for rate in rates(calls, window):
        if rate.state == "breach" and _is_news(system, rate):
            metric = rate.metric
            seen = f"{rate.count} of {rate.calls} {named} over {window.days} days"
            raise_incident(
                system=system,
                key=f"breach:{metric.key}",
                metric=metric.key,
                title=f"The {metric.name} is in breach",
                detail=f"{seen}. It must be {metric.limit_text}.",
            )


def _is_news(system: System, rate: Rate) -> bool:
    """Calls stay in the window after their incident is closed. Only a further one opens another."""
    latest = Incident.objects.filter(system=system, metric=rate.metric.key).first()
    if not latest or not latest.closed_at:
        return not latest
    counted = last_days().of(production_calls(system)).filter(**{rate.metric.key: True})
    return counted.filter(**{f"counted_since__{rate.metric.key}__gt": latest.closed_at.timestamp()}).exists()


def ask_for_signatures() -> None:
    agent_version = in_use(our_system())
    if agent_version and agent_version.launch:
        drop_release_review()
    elif agent_version and agent_version.launches.exists() and not suites_in_the_way(agent_version):
        ask_for_release_review(agent_version)
    for version in awaiting_clinician():
        ask_for_approval(version)
