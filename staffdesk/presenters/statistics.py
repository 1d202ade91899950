"""The desk's last two weeks. Drills and probes are left out."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from statistics import mean, median
from typing import Any

from django.db.models import Count
from django.utils import timezone

from clinic.models import Person
from intake.models import Escalation, Visit
from intake.queries import escalations_for, flags_for, visits_for

DAYS = 14
Row = dict[str, Any]


def desk_figures(person: Person) -> dict[str, Any]:
    first_day = timezone.localdate() - timedelta(days=DAYS - 1)
    since = datetime.combine(first_day, time(), timezone.get_current_timezone())
    return {
        "days": DAYS,
        "responses": [(label, _responses(person, since, kind)) for kind, label in Escalation.Kind.choices],
        "completion": _completion(person, since),
        "most_flagged": _most_flagged(person, since),
    }


def _responses(person: Person, since: datetime, kind: str) -> list[Row]:
    """An alert that is still open counts with its wait so far, so that ignoring one cannot look quick."""
    waits: dict[date, list[float]] = defaultdict(list)
    alerts = escalations_for(person).filter(kind=kind, raised_at__gte=since)
    for raised, acknowledged in alerts.values_list("raised_at", "acknowledged_at"):
        waits[timezone.localdate(raised)].append(((acknowledged or timezone.now()) - raised).total_seconds())
    longest = max((max(day) for day in waits.values()), default=0) or 1
    return [
        {"day": day, "count": len(seconds), "median": median(seconds), "slowest": max(seconds)}
        | {"part": round(100 * median(seconds) / longest), "whole": round(100 * max(seconds) / longest)}
        for day, seconds in sorted(waits.items())
    ]


def _completion(person: Person, since: datetime) -> list[Row]:
    ended = (
        visits_for(person).filter(source=Visit.Source.TABLET, started_at__gte=since).exclude(end_reason="")
    )
    days: dict[date, list[bool]] = defaultdict(list)
    for started, reason in ended.values_list("started_at", "end_reason"):
        days[started.astimezone(since.tzinfo).date()].append(reason == "completed")
    return [
        {"day": day, "started": len(done), "completed": sum(done), "part": round(100 * mean(done))}
        for day, done in sorted(days.items())
    ]


def _most_flagged(person: Person, since: datetime) -> list[Row]:
    labels = flags_for(person).filter(raised_at__gte=since).values("label")
    top = list(labels.annotate(count=Count("pk")).order_by("-count", "label")[:8])
    return [{**row, "part": round(100 * row["count"] / top[0]["count"])} for row in top]
