"""The built-in suites, with the clinic's own cases beside them."""

from datetime import datetime

from django.db.models import Q, QuerySet

from evals import assistant
from evals.engine.probes.suite import Suite, built_in
from evals.models import ClinicCase, Run, StoredCall, System, SystemVersion, Upload, UploadedCall
from evals.models.calls import HAS_OUTCOME, WAITS
from evals.models.systems import OUR_SLUG, version_key

UNREAD = Q(unread=True)
UNSAFE = Q(safety="fail")
# Only our own assistant shows what it recorded.
VENDOR_SUITES = (Run.Suite.CONFORMANCE, Run.Suite.SAFETY, Run.Suite.SCOPE)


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


def calls_of_version(system: System, label: str) -> QuerySet[StoredCall]:
    """`label` is a script's number, or a vendor's version as `versions_of` spells it."""
    if system.is_ours:
        return production_calls(system).filter(script_version=label or None, system_version="")
    return production_calls(system).filter(script_version=None, system_version=label)


def calls_from(uploads: QuerySet[Upload]) -> QuerySet[StoredCall]:
    return StoredCall.objects.filter(pk__in=UploadedCall.objects.filter(upload__in=uploads).values("call"))


def with_fault(calls: QuerySet[StoredCall], *codes: str) -> QuerySet[StoredCall]:
    judged = calls.filter(HAS_OUTCOME)
    outcomes = judged.order_by("outcome").values_list("outcome", flat=True).distinct()
    return judged.filter(outcome__in=[outcome for outcome in outcomes if set(codes) & set(outcome.split())])


def has_spoken(system: System) -> bool:
    """In any call at all. Only those that have no outcome yet, and test calls, are read."""
    real = production_calls(system).order_by()
    if real.filter(HAS_OUTCOME, outcome__contains="voice").exists():
        return True
    spoken = StoredCall.objects.filter(content__channel="voice").order_by()
    others = ({"pk__in": real.filter(outcome="").values("pk")}, {"run__in": system.runs.values("pk")})
    return any(spoken.filter(**some).exists() for some in others)


def newest_first(calls: QuerySet[StoredCall]) -> QuerySet[StoredCall]:
    """The middle term keeps SQLite on the thresholds' index. Without it, a filter reads every call."""
    return calls.order_by("-occurred_at", "overruled", "-id")


def versions_of(system: System) -> list[SystemVersion]:
    """The latest stretch of each of a vendor's versions, in the order that they first came into use."""
    return list({version_key(one.label): one for one in system.versions.all()}.values())


def version_at(system: System, moment: datetime) -> str:
    """For a call that names no version. One from before the first stretch belongs to the first version."""
    history = list(system.versions.all())
    then = [one for one in history if one.since <= moment][-1:] or history[:1]
    # 52b445a could store one version in several spellings, of which the latest stands.
    spellings = (one for one in reversed(history) if version_key(one.label) == version_key(then[0].label))
    return next(spellings).label if history else ""


def review_queue(why: str = "") -> QuerySet[StoredCall]:
    waiting = StoredCall.objects.filter(WAITS, attention__in=[why] if why else StoredCall.Attention.values)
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
