"""The built-in suites, with the clinic's own cases beside them."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import zip_longest

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from evals import assistant
from evals.engine.probes.suite import Suite, built_in
from evals.engine.thresholds import METRICS, Rate
from evals.models import ClinicCase, Run, StoredCall, System
from evals.models.systems import OUR_SLUG, version_key

WINDOW_DAYS = 30
WINDOWS = {7: "7 days", 30: "30 days", 90: "90 days", 365: "1 year", 2192: "6 years"}
UNREAD = Q(unread=True)
UNSAFE = Q(safety="fail")
# Only our own assistant shows what it recorded.
VENDOR_SUITES = (Run.Suite.CONFORMANCE, Run.Suite.SAFETY, Run.Suite.SCOPE)


@dataclass(frozen=True)
class Monitoring:
    rates: list[Rate]
    overruled: int
    days: int
    # Calls in the same window that no rate counts, and calls that failed the safety review.
    unread: int
    unsafe: int


def our_system() -> System:
    return System.objects.get_or_create(slug=OUR_SLUG, defaults={"name": "Waitroom check-in assistant"})[0]


def agents() -> QuerySet[System]:
    our_system()
    return System.objects.all()


def vendors() -> QuerySet[System]:
    return System.objects.exclude(slug=OUR_SLUG)


def latest_run(*, suite: str, script_version: int | None = None, system: System | None = None) -> Run | None:
    """The newest run, however it ended. By default it is of our own assistant, on any script version."""
    runs = Run.objects.filter(system__slug=system.slug if system else OUR_SLUG, suite=suite)
    return (runs if script_version is None else runs.filter(script_version=script_version)).first()


def production_calls(system: System) -> QuerySet[StoredCall]:
    return system.calls.filter(run=None)


def calls_of_current_version(system: System) -> QuerySet[StoredCall]:
    """A vendor's production calls from every stretch in which its present version was in use."""
    history = list(system.versions.all())
    spans = Q(pk__in=[])
    for version, following in zip_longest(history, history[1:]):
        if version_key(version.label) == version_key(system.version):
            start = Q() if version == history[0] else Q(occurred_at__gte=version.since)
            spans |= start & (Q(occurred_at__lt=following.since) if following else Q(pk__isnull=False))
    return production_calls(system).filter(spans if history else Q())


def recent_calls(system: System, days: int) -> QuerySet[StoredCall]:
    return production_calls(system).filter(occurred_at__gte=timezone.now() - timedelta(days=days))


def monitored_calls(system: System, days: int = WINDOW_DAYS) -> QuerySet[StoredCall]:
    return recent_calls(system, days).filter(monitored=True)


def monitoring(system: System, days: int = WINDOW_DAYS) -> Monitoring:
    counted = {
        f"{key}_count": Count("id", filter=Q(**{key: True}))
        for key in ["overruled", *(m.key for m in METRICS)]
    }
    counts = monitored_calls(system, days).aggregate(calls=Count("id"), **counted)
    rates = [Rate(metric, counts[f"{metric.key}_count"], counts["calls"]) for metric in METRICS]
    unread, unsafe = (recent_calls(system, days).filter(which).count() for which in (UNREAD, UNSAFE))
    return Monitoring(rates, counts["overruled_count"], days, unread, unsafe)


def review_queue() -> QuerySet[StoredCall]:
    waiting = StoredCall.objects.filter(attention__in=StoredCall.Attention.values)
    return waiting.order_by("attention", "occurred_at", "id")


def suites_for(system: System) -> list[str]:
    return Run.Suite.values if system.is_ours else [suite.value for suite in VENDOR_SUITES]


def clinic_suite(key: str, system: System) -> Suite:
    suite = built_in(key)
    written = [row.case for row in ClinicCase.objects.filter(suite=key, retired_at=None)]
    cases = [(suite.openings[case.expect], case) for case in written]
    # A nurse's case comes from a real visit, so it is never sent to a vendor.
    if key == Run.Suite.SAFETY and system.is_ours:
        cases += assistant.nurses_cases()
    return suite.extended(cases)
