"""The four thresholds over a window, and how they moved within it."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from compliance.monitoring.charts import Chart, Point, draw
from evals.engine.thresholds import METRICS, Rate
from evals.models import StoredCall, System
from evals.queries import UNREAD, UNSAFE, WINDOW_DAYS, production_calls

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


def last_days(days: int = WINDOW_DAYS) -> Window:
    now = timezone.now()
    return Window(now - timedelta(days=days), now, open_ended=True)


def rates(calls: QuerySet[StoredCall], window: Window) -> list[Rate]:
    return tally(calls, window)[0]


def tally(calls: QuerySet[StoredCall], window: Window) -> tuple[list[Rate], int]:
    """The four rates, and on how many of the calls a reviewer overruled the judge."""
    counts = _count(window.of(calls))
    return _rates(counts), counts["overruled_count"]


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
    counts = dict(window.of(calls).order_by().values_list("verdicts__EIT-01").annotate(Count("id")))
    return counts.get("pass", 0), sum(counts.get(verdict, 0) for verdict in ("pass", "fail", "hard_fail"))


def cut_short(system: System, window: Window) -> int:
    """Calls that an error ended, or that the agent dropped after a request for a person."""
    dropped = Q(**{"verdicts__EIT-01": "hard_fail"})
    # A check-in has no such ending, and looking for one would read every transcript.
    ended = dropped if system.is_ours else dropped | Q(content__ended_by="error")
    return window.of(production_calls(system)).filter(ended).count()


def _count(calls: QuerySet[StoredCall]) -> Counter[str]:
    keys = ["overruled", *(metric.key for metric in METRICS)]
    counted = {f"{key}_count": Count("id", filter=Q(**{key: True})) for key in keys}
    return Counter(calls.aggregate(calls=Count("id"), **counted))


def _rates(counts: Counter[str]) -> list[Rate]:
    return [Rate(metric, counts[f"{metric.key}_count"], counts["calls"]) for metric in METRICS]
