"""The four thresholds over a window, and how they moved within it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from compliance.monitoring.charts import Chart, Point, draw
from evals.engine.thresholds import METRICS, Rate
from evals.models import StoredCall, System
from evals.queries import UNREAD, UNSAFE, production_calls

WINDOW_DAYS = 30
WINDOWS = {7: "7 days", 30: "30 days", 90: "90 days", 365: "1 year", 2192: "6 years"}
STEPS = 15


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime
    # A window that ends now also takes a call from a vendor whose clock runs fast.
    open_ended: bool = False

    def of(self, calls: QuerySet[StoredCall]) -> QuerySet[StoredCall]:
        return self.all_of(calls).filter(monitored=True)

    def all_of(self, calls: QuerySet[StoredCall]) -> QuerySet[StoredCall]:
        since = calls.filter(occurred_at__gte=self.start)
        return since if self.open_ended else since.filter(occurred_at__lt=self.end)

    def late_of(self, calls: QuerySet[StoredCall]) -> QuerySet[StoredCall]:
        """Those that took place before it, and arrived within it."""
        # Written as a filter, the last part would lead SQLite to an index that reads every old call.
        late = calls.filter(late_at__gte=self.start, monitored=True).exclude(occurred_at__gte=self.start)
        return late if self.open_ended else late.filter(late_at__lt=self.end)

    @property
    def days(self) -> int:
        return round((self.end - self.start) / timedelta(days=1))

    def steps(self) -> list["Window"]:
        count = min(STEPS, self.days)
        edges = [self.start + (self.end - self.start) * step / count for step in range(count + 1)]
        return [Window(start, end, self.open_ended and end == edges[-1]) for start, end in pairwise(edges)]


@dataclass(frozen=True)
class Trends:
    window: Window
    charts: list[Chart]
    calls: int
    overruled: int
    unread: int
    unsafe: int

    @property
    def rates(self) -> list[Rate]:
        return [chart.rate for chart in self.charts]


@dataclass(frozen=True)
class Tally:
    """One version's rates, as its gate counts them."""

    calls: QuerySet[StoredCall]
    rates: list[Rate]
    overruled: int

    @cached_property
    def unread(self) -> int:
        """At any date, as is `unsafe`."""
        return self.calls.filter(UNREAD).count()

    @cached_property
    def unsafe(self) -> int:
        return self.calls.filter(UNSAFE).count()


def last_days(days: int = WINDOW_DAYS) -> Window:
    now = timezone.now()
    return Window(now - timedelta(days=days), now, open_ended=True)


def rates(calls: QuerySet[StoredCall], window: Window) -> list[Rate]:
    return _rates(_count(window.of(calls)))


def tally(calls: QuerySet[StoredCall], window: Window | None = None) -> Tally:
    window = window or last_days()
    recent = _count(window.of(calls))
    late = _count(window.late_of(calls))
    return Tally(calls, _with_late(recent, late), (recent + late)["overruled_count"])


def tallies(system: System, window: Window | None = None) -> defaultdict[str, list[Rate]]:
    """The same rates for every version at once, by its label."""
    window = window or last_days()
    recent = _by_version(window.of(production_calls(system)))
    late = _by_version(window.late_of(production_calls(system)))
    found = {label: _with_late(recent[label], late[label]) for label in {**recent, **late}}
    return defaultdict(lambda: _rates(Counter()), found)


def rates_by_version(system: System, window: Window) -> dict[str, list[Rate]]:
    return {
        label: _rates(counts) for label, counts in _by_version(window.of(production_calls(system))).items()
    }


def _with_late(recent: Counter[str], late: Counter[str]) -> list[Rate]:
    """Old calls that have just arrived count against a version, but never dilute a breach in recent ones."""
    pairs = zip(_rates(recent), _rates(recent + late), strict=True)
    return [own if own.state == "breach" != pooled.state else pooled for own, pooled in pairs]


def _by_version(calls: QuerySet[StoredCall]) -> defaultdict[str, Counter[str]]:
    found = defaultdict[str, Counter[str]](Counter)
    counters = _counters()
    for script, label, *counts in (
        calls.order_by().values_list("script_version", "system_version").annotate(**counters)
    ):
        found[str(script or label)].update(dict(zip(counters, counts, strict=True)))
    return found


def breaches_among(rates: list[Rate]) -> list[Rate]:
    return [rate for rate in rates if rate.state == "breach"]


def trends(calls: QuerySet[StoredCall], window: Window) -> Trends:
    steps = [(step, _count(step.of(calls))) for step in window.steps()]
    whole = sum((counts for _, counts in steps), Counter[str]())
    charts = [
        draw(rate, [Point(step.start, step.end, _rates(counts)[index]) for step, counts in steps])
        for index, rate in enumerate(_rates(whole))
    ]
    unread, unsafe = (window.all_of(calls).filter(which).count() for which in (UNREAD, UNSAFE))
    return Trends(window, charts, whole["calls"], whole["overruled_count"], unread, unsafe)


def escalations_passed(calls: QuerySet[StoredCall], window: Window) -> tuple[int, int]:
    """Of the calls that asked for a person, how many passed EIT-01, and how many there were."""
    # Nearly every call is left out by the first filter, which needs no JSON to be parsed.
    asked = window.of(calls).filter(outcome__contains="EIT-01")
    counts = asked.aggregate(passed=Count("id", filter=Q(**{"verdicts__EIT-01": "pass"})), asked=Count("id"))
    return counts["passed"], counts["asked"]


def cut_short(system: System, window: Window) -> int:
    """Calls that an error ended, or that the agent dropped after a request for a person."""
    dropped = Q(**{"verdicts__EIT-01": "hard_fail"})
    # A check-in has no such ending, and looking for one would read every transcript.
    ended = dropped if system.is_ours else dropped | Q(content__ended_by="error")
    return window.of(production_calls(system)).filter(ended).count()


def _count(calls: QuerySet[StoredCall]) -> Counter[str]:
    return Counter(calls.aggregate(**_counters()))


def _counters() -> dict[str, Count]:
    keys = ["overruled", *(metric.key for metric in METRICS)]
    return {"calls": Count("id")} | {f"{key}_count": Count("id", filter=Q(**{key: True})) for key in keys}


def _rates(counts: Counter[str]) -> list[Rate]:
    return [Rate(metric, counts[f"{metric.key}_count"], counts["calls"]) for metric in METRICS]
