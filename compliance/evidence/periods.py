"""The report for any span of days, on every agent and location."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from dateutil.relativedelta import relativedelta
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.models import Clinic, Location
from clinic.queries import clinic_today
from compliance.gate.agent_versions import AgentVersion, labelled
from compliance.gate.standing import Standing, standing_of, watched_versions
from compliance.models import Incident, Letter, Review, Signature, VendorRecord
from compliance.monitoring.faults import Findings, kinds
from compliance.monitoring.rates import Window, breaches_among, rates_by_version
from compliance.monitoring.responses import responses
from compliance.queries import decisions, policy, vendor_record
from evals.engine.thresholds import METRICS, Rate
from evals.models import Callback, StoredCall, System
from evals.queries import UNREAD, UNSAFE, agents, our_system, production_calls
from intake.models import Escalation, Visit
from intake.queries import NO_PATIENT, current_pause

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    """Whole days at the clinic, the first and the last included."""

    first_day: date
    last_day: date
    # None for every agent.
    system: System | None = None

    def __post_init__(self) -> None:
        if self.last_day < self.first_day:
            raise Refused("The period's last day is before its first.")
        if not (self.first_day.year >= 2000 and self.last_day.year < 2200):
            raise Refused("Check the period's years.")
        if self.first_day > clinic_today():
            raise Refused("That period has not begun.")

    def __str__(self) -> str:
        return f"{self.first_day:%b %-d, %Y} to {self.last_day:%b %-d, %Y}"

    @cached_property
    def window(self) -> Window:
        zone = Clinic.objects.get().zone
        start = datetime.combine(self.first_day, time(), zone)
        return Window(start, datetime.combine(self.last_day + DAY, time(), zone))

    @property
    def agents(self) -> QuerySet[System]:
        return agents().filter(pk=self.system.pk) if self.system else agents()

    def during(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.window.start, f"{field}__lt": self.window.end})

    def calls_of(self, system: System) -> QuerySet[StoredCall]:
        return self.window.all_of(production_calls(system))

    @property
    def decisions(self) -> QuerySet[Signature]:
        return decisions().filter(self.during("signed_at"), system__in=self.agents)

    @property
    def letters(self) -> QuerySet[Letter]:
        return Letter.objects.filter(self.during("filed_at"), system__in=self.agents).order_by("id")

    @property
    def incidents(self) -> QuerySet[Incident]:
        """Those that were open at any time in it."""
        unclosed = Q(closed_at=None) | Q(closed_at__gte=self.window.start)
        every = Incident.objects.filter(unclosed, opened_at__lt=self.window.end, system__in=self.agents)
        return every.select_related("system", "owner", "closed_by").order_by("id")

    @property
    def reviews(self) -> QuerySet[Review]:
        done = Review.objects.filter(done_on__range=(self.first_day, self.last_day))
        return done.select_related("cadence", "completed_by").order_by("done_on", "id")

    @property
    def missed_reviews(self) -> QuerySet[Review]:
        """Overdue at its end, or today if it has not ended."""
        undone = Q(done_on=None, cadence__is_active=True) | Q(done_on__gt=self.last_day)
        due = Review.objects.filter(undone, due_on__lt=min(self.last_day + DAY, clinic_today()))
        return due.select_related("cadence")


def usual_periods() -> dict[str, Period]:
    today = clinic_today()
    month = today.replace(day=1)
    quarter = month.replace(month=(month.month - 1) // 3 * 3 + 1)
    year = month.replace(month=1)
    return {
        "Last quarter": Period(quarter - relativedelta(months=3), quarter - DAY),
        "This quarter so far": Period(quarter, today),
        "Last month": Period(month - relativedelta(months=1), month - DAY),
        "Last year": Period(year - relativedelta(years=1), year - DAY),
    }


@dataclass(frozen=True)
class VersionInPeriod:
    label: str
    rates: list[Rate]
    # Each fault's name, and in how many calls it was found.
    faults: list[tuple[str, int]]
    failing_calls: int


@dataclass(frozen=True)
class AgentInPeriod:
    system: System
    record: VendorRecord | None
    today: list[tuple[AgentVersion, Standing]]
    versions: list[VersionInPeriod]
    unread: int
    unsafe: int

    @property
    def calls(self) -> int:
        return sum(version.rates[0].calls for version in self.versions)

    @property
    def failing_calls(self) -> int:
        return sum(version.failing_calls for version in self.versions)

    @property
    def over_a_limit(self) -> list[str]:
        return [version.label or "not named" for version in self.versions if breaches_among(version.rates)]


def period_html(period: Period) -> str:
    clinic = Clinic.objects.get()
    with timezone.override(clinic.zone):
        context = {"clinic": clinic, "npi": policy().npi, "made_at": timezone.now(), **period_facts(period)}
        return render_to_string("compliance/pdf/period.html", context)


def period_facts(period: Period) -> dict[str, Any]:
    window = period.window
    every = [_agent(period, system) for system in period.agents]
    shown = [one for one in every if _took_part(one, period)]
    incidents = list(period.incidents)
    reviews = list(period.reviews)
    missed = Callback.objects.filter(period.during("call__occurred_at"), call__system__in=period.agents)
    has_ours = not period.system or period.system.is_ours
    return {
        "period": period,
        "has_ended": window.end <= timezone.now(),
        "agents": shown,
        "is_paused": bool(current_pause()),
        "calls": sum(one.calls for one in shown),
        "failing_calls": sum(one.failing_calls for one in shown),
        "unsafe": sum(one.unsafe for one in shown),
        "late_calls": sum(window.late_of(production_calls(one.system)).count() for one in shown),
        "unread": sum(one.unread for one in shown),
        "over_a_limit": [one for one in shown if one.over_a_limit],
        "undecided": [
            (version, standing)
            for one in shown
            for version, standing in one.today
            if standing.key == "failing" or (standing.needs_decision and version.is_present)
        ],
        "decisions": list(period.decisions),
        "decided": Counter(one.get_kind_display().lower() for one in period.decisions).items(),
        "letters": list(period.letters),
        "emergencies": responses(window, Escalation.Kind.EMERGENCY) if has_ours else None,
        "requests": responses(window, Escalation.Kind.HUMAN) if has_ours else None,
        "missed": missed.count(),
        "unfollowed": missed.filter(outcome="").count(),
        "follow_ups": Counter(one.get_outcome_display() or "Not yet followed up" for one in missed).items(),
        "locations": _locations(period, shown) if has_ours else [],
        "incidents": incidents,
        "opened": [one for one in incidents if one.opened_at >= window.start],
        "closed": [one for one in incidents if one.closed_at and one.closed_at < window.end],
        "left_open": (
            left_open := [one for one in incidents if not one.closed_at or one.closed_at >= window.end]
        ),
        "serious_left_open": [one for one in left_open if one.serious],
        "reviews": reviews,
        "late": [one for one in reviews if one.done_on and one.done_on > one.due_on],
        "with_a_no": [one for one in reviews if one.noes],
        "missed_reviews": list(period.missed_reviews),
    }


def _took_part(agent: AgentInPeriod, period: Period) -> bool:
    if (
        period.system
        or agent.versions
        or agent.unread
        or period.decisions.filter(system=agent.system).exists()
    ):
        return True
    retired_at = agent.system.retired_at
    began = agent.system.versions.filter(since__lt=period.window.end)
    launched = decisions().filter(system=agent.system, signed_at__lt=period.window.end)
    return (began.exists() or launched.exists()) and not (retired_at and retired_at < period.window.start)


def _agent(period: Period, system: System) -> AgentInPeriod:
    versions = []
    for label, rates in sorted(
        rates_by_version(system, period.window).items(), key=lambda pair: _order(pair[0])
    ):
        agent_version = labelled(system, label)
        found = Findings(agent_version, period.window.all_of(agent_version.calls)) if agent_version else None
        faults = [
            (kind.name, found.counts[code]) for code, kind in kinds().items() if found and found.counts[code]
        ]
        versions.append(VersionInPeriod(label, rates, faults, found.failing_calls if found else 0))
    unread, unsafe = (period.calls_of(system).filter(which).count() for which in (UNREAD, UNSAFE))
    today = [(one, standing_of(one)) for one in watched_versions(system)]
    record = None if system.is_ours else vendor_record(system)
    return AgentInPeriod(system, record, today, versions, unread, unsafe)


def _order(label: str) -> tuple[int, str]:
    return len(label), label


def _locations(period: Period, shown: list[AgentInPeriod]) -> list[dict[str, Any]]:
    """Only our own check-ins say where they took place."""
    visits = Visit.objects.filter(period.during("started_at")).exclude(source__in=NO_PATIENT)
    place_of = {str(pk): place for pk, place in visits.values_list("pk", "location").iterator()}
    keys = [metric.key for metric in METRICS]
    counts = defaultdict[int | None, Counter[str]](Counter)
    ours = period.calls_of(our_system()).filter(monitored=True).order_by()
    for visit, safety, *flags in ours.values_list("external_id", "safety", *keys).iterator():
        found = [key for key, flag in zip(keys, flags, strict=True) if flag] + ["unsafe"] * (safety == "fail")
        counts[place_of.get(visit)].update(["calls", *found])
    check_ins = Counter(place_of.values())
    return [
        {
            "location": location,
            "check_ins": check_ins[location.pk],
            "rates": [
                Rate(one, counts[location.pk][one.key], counts[location.pk]["calls"]) for one in METRICS
            ],
            "unsafe": counts[location.pk]["unsafe"],
            "emergencies": responses(period.window, Escalation.Kind.EMERGENCY, location),
            "requests": responses(period.window, Escalation.Kind.HUMAN, location),
            "vendors": [one for one in shown if one.record and location in one.record.places],
        }
        for location in Location.objects.all()
    ]
