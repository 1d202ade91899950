"""How often the message screen asked and alerted at a nurse's locations, and how often wrongly."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from clinic.models import Person
from clinic.queries import locations_of
from intake.models import Escalation, SafetyCase, ScreenDecision
from intake.queries import NO_PATIENT, visits_for
from language.screening import CATEGORIES

DAYS = 30


@dataclass(frozen=True)
class Row:
    name: str
    asked: int
    then_alerted: int
    asked_false: int
    at_once: int
    at_once_false: int

    @property
    def count(self) -> int:
        return self.asked + self.at_once

    @property
    def false(self) -> int:
        return self.asked_false + self.at_once_false


@dataclass(frozen=True)
class Activity:
    days: int
    visits: int
    rows: list[Row]
    total: Row


def screen_activity(person: Person) -> Activity:
    since = timezone.now() - timedelta(days=DAYS)
    recent = ScreenDecision.objects.filter(at__gte=since, visit__location__in=locations_of(person))
    marked = SafetyCase.objects.filter(escalation=OuterRef("escalation"), retired_at=None)
    false = Q(escalation__outcome=Escalation.Outcome.NOT_NEEDED) | Q(Exists(marked))
    asked = Q(asked=True)
    conditions = (asked, asked & Q(escalation__isnull=False), asked & false, ~asked, ~asked & false)
    counts = list(
        recent.exclude(visit__source__in=NO_PATIENT)
        .values("category")
        .annotate(**{f"n{place}": Count("pk", filter=one) for place, one in enumerate(conditions)})
        .values_list("category", *(f"n{place}" for place in range(len(conditions))))
    )
    rows = [Row(CATEGORIES[category], *numbers) for category, *numbers in counts]
    total = Row("All", *(sum(row[place + 1] for row in counts) for place in range(len(conditions))))
    visits = visits_for(person).filter(started_at__gte=since).count()
    return Activity(DAYS, visits, sorted(rows, key=lambda row: (-row.count, row.name)), total)
