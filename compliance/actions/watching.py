"""What is noticed within a minute: breaches, new versions of vendors' agents, and a new release of ours."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from compliance.actions.incidents import raise_incident
from compliance.actions.reviews import ask_for_release_review, drop_release_review
from compliance.models import Incident, VendorVersion
from compliance.monitoring import last_days, rates
from compliance.red_flags import ask_for_approval, awaiting_clinician
from compliance.runs import suites_in_the_way
from compliance.subjects import in_use
from evals.engine.monitoring import Rate
from evals.models import StoredCall, System
from evals.queries import our_system, production_calls


def open_incidents_for_breaches() -> None:
    for system in System.objects.all():
        _report_breaches(system, production_calls(system), "calls")
        # A long clean history must not dilute the failures of a version that is new.
        if subject := in_use(system):
            _report_breaches(system, subject.calls, f"calls on version {subject.label}")


def _report_breaches(system: System, calls: QuerySet[StoredCall], named: str) -> None:
    window = last_days()
    for rate in rates(calls, window):
        if rate.state == "breach" and _is_news(system, rate):
            metric, seen = rate.metric, f"{rate.count} of {rate.calls} {named} over {window.days} days"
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
    since = Q(judged_at__gt=latest.closed_at) | Q(overruled=True, reviews__at__gt=latest.closed_at)
    return counted.filter(since).exists()


def note_vendor_versions() -> None:
    for system in System.objects.all():
        seen = VendorVersion.objects.filter(system=system)
        latest = seen.last()
        if system.is_ours or (latest and latest.label == system.version):
            continue
        if latest and not latest.label:
            # Naming a version for the first time changes nothing about the agent, so it keeps its calls.
            seen.filter(pk=latest.pk).update(label=system.version)
        else:
            VendorVersion.objects.create(system=system, label=system.version, since=timezone.now())


def ask_for_signatures() -> None:
    subject = in_use(our_system())
    if subject and subject.launch:
        drop_release_review()
    elif subject and subject.launches.exists() and not suites_in_the_way(subject):
        ask_for_release_review(subject)
    for version in awaiting_clinician():
        ask_for_approval(version)
