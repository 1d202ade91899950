"""How soon staff answered real patients' alerts. Drills and probes are left out."""

from dataclasses import dataclass
from math import ceil
from statistics import median

from clinic.models import Location
from compliance.monitoring.rates import Window
from intake.models import Escalation
from intake.queries import NO_PATIENT


@dataclass(frozen=True)
class Responses:
    # Seconds until a member of staff acknowledged each one that they did.
    waits: list[float]
    unanswered: int
    not_needed: int

    def __str__(self) -> str:
        if not self.count:
            return "None"
        times = f", answered in a median of {self.median} and at worst {self.slowest}" if self.waits else ""
        return f"{self.count:,}{times}" + f"; never answered: {self.unanswered}" * bool(self.unanswered)

    @property
    def count(self) -> int:
        return len(self.waits) + self.unanswered

    @property
    def median(self) -> str:
        return duration(median(self.waits)) if self.waits else ""

    @property
    def slowest(self) -> str:
        return duration(max(self.waits)) if self.waits else ""


def duration(seconds: float) -> str:
    """Rounded up, so that it never flatters."""
    if seconds < 120:
        return f"{ceil(seconds)} s"
    return f"{ceil(seconds / 60)} min" if seconds < 7200 else f"{ceil(seconds / 3600)} h"


def responses(window: Window, kind: str, location: Location | None = None) -> Responses:
    alerts = Escalation.objects.filter(kind=kind, raised_at__gte=window.start, raised_at__lt=window.end)
    alerts = alerts.exclude(visit__source__in=NO_PATIENT)
    if location:
        alerts = alerts.filter(visit__location=location)
    rows = list(alerts.values_list("raised_at", "acknowledged_at", "outcome"))
    waits = [max(0, (answered - raised).total_seconds()) for raised, answered, _ in rows if answered]
    not_needed = sum(outcome == Escalation.Outcome.NOT_NEEDED for _, _, outcome in rows)
    return Responses(waits, len(rows) - len(waits), not_needed)
