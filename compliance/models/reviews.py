"""Recurring reviews. Due dates are calendar days at the clinic, so a change of the clocks cannot move one."""

from datetime import date, timedelta
from typing import Any

from auditlog.registry import auditlog
from dateutil.relativedelta import relativedelta
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from clinic.auth.roles import Role
from clinic.models import Person
from evals.models import StoredCall

DAYS = {"week": 7, "month": 30, "year": 365}
REVIEWERS = (Role.COMPLIANCE, Role.ADMIN, Role.NURSE)
# The one review that does not recur: signing again after the software has changed.
NEW_RELEASE = "new_release"


def next_due(day: date, every: int, unit: str) -> date:
    if unit == "week":
        return day + timedelta(weeks=every)
    # The last day of a month leads to the last day of another. Otherwise February would pull it in for good.
    ends_month = (day + timedelta(days=1)).day == 1
    return day + relativedelta(months=every * (12 if unit == "year" else 1), day=31 if ends_month else None)


def next_fixed_date(anchor: date, after: date, every: int, unit: str) -> date:
    """Each is counted from the anchor, so a short month moves none but its own."""
    before = (after - anchor).days // (every * DAYS[unit])
    # Months and years are longer than DAYS has them, so start well short.
    step = before - abs(before) // 10 - 2
    while (day := next_due(anchor, every * step, unit)) <= after:
        step += 1
    return day


def warning_days(every: int, unit: str) -> int:
    """Two days for a weekly review, seven for a monthly one, and never more than thirty."""
    return max(2, min(30, every * DAYS[unit] // 4))


def state(due_on: date, today: date, every: int, unit: str) -> str:
    if due_on < today:
        return "overdue"
    return "due_soon" if (due_on - today).days <= warning_days(every, unit) else "later"


def describe(every: int, unit: str) -> str:
    if (every, unit) == (3, "month"):
        return "each quarter"
    return f"each {unit}" if every == 1 else f"every {every} {unit}s"


class Cadence(models.Model):
    class Unit(models.TextChoices):
        WEEK = "week", "weeks"
        MONTH = "month", "months"
        YEAR = "year", "years"

    # Set on the built-in ones, some of which ask for more than a checklist.
    key = models.CharField(max_length=40, blank=True)
    name = models.CharField(max_length=100, unique=True)
    every = models.PositiveSmallIntegerField(validators=[MinValueValidator(1), MaxValueValidator(52)])
    unit = models.CharField(max_length=5, choices=Unit)
    # With none, its dates roll: each is counted from the day that the last review was done.
    fixed_from = models.DateField(null=True, blank=True)
    role = models.CharField("owner's role", max_length=12, choices=[(r.value, r.label) for r in REVIEWERS])
    person = models.ForeignKey(
        Person,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="owner",
        help_text="Gets the reminders. Anyone in the role can complete the review.",
    )
    checklist = models.TextField(max_length=4000, help_text="One item on each line.")
    sample_size = models.PositiveSmallIntegerField(
        "calls to draw for each agent", default=5, validators=[MinValueValidator(5), MaxValueValidator(100)]
    )
    is_active = models.BooleanField("keep scheduling it", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def items(self) -> list[str]:
        return list(dict.fromkeys(line.strip() for line in self.checklist.splitlines() if line.strip()))

    @property
    def owner(self) -> Person | None:
        """A named owner who has left, or lost the role, must not swallow the reminders."""
        return self.person if self.person and self.person.holds(self.role) else None

    @property
    def owner_name(self) -> str:
        return str(self.owner or Role(self.role).label)

    @property
    def period(self) -> str:
        if self.key == NEW_RELEASE:
            return "once"
        return describe(self.every, self.unit) + " on fixed dates" * bool(self.fixed_from)

    @property
    def qualified_roles(self) -> tuple[str, ...]:
        """Only an officer reads calls, and only a clinician judges red flags."""
        return (self.role,) if self.key in ("sample", "red_flags") else REVIEWERS

    def due_after(self, day: date) -> date:
        if self.fixed_from:
            return next_fixed_date(self.fixed_from, day, self.every, self.unit)
        return next_due(day, self.every, self.unit)


class Review(models.Model):
    """One occurrence of a recurring review."""

    class Answer(models.TextChoices):
        YES = "yes"
        NO = "no"
        NOT_APPLICABLE = "not_applicable", "Not applicable"

    cadence = models.ForeignKey(Cadence, models.PROTECT, related_name="reviews")
    due_on = models.DateField()
    sample = models.ManyToManyField(StoredCall, related_name="+")
    handed_to = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    # The day of the work itself.
    done_on = models.DateField(null=True)
    completed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    completed_at = models.DateTimeField(null=True)
    # Each has an `item`, an `answer` and a `note`, and a no has its `incident`.
    answers = models.JSONField(default=list)
    # What its page showed when it was completed: see `compliance.presenters.review_figures`.
    figures = models.JSONField(default=list)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["due_on", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["cadence"], condition=models.Q(completed_at=None), name="one_due_at_a_time"
            ),
            models.CheckConstraint(
                condition=models.Q(completed_by=None, completed_at=None, done_on=None)
                | models.Q(completed_by__isnull=False, completed_at__isnull=False, done_on__isnull=False),
                name="a_completed_review_names_who_and_when",
            ),
        ]

    def __str__(self) -> str:
        return self.cadence.name

    @property
    def owner(self) -> Person | None:
        colleague = self.handed_to
        return (
            colleague if colleague and colleague.holds(*self.cadence.qualified_roles) else self.cadence.owner
        )

    @property
    def owner_name(self) -> str:
        return str(self.owner or self.cadence.owner_name)

    @property
    def noes(self) -> list[dict[str, Any]]:
        return [one for one in self.answers if one["answer"] == self.Answer.NO]

    @property
    def typed(self) -> list[str]:
        return [self.notes, *(one["note"] for one in self.answers)]

    def can_be_done_by(self, person: Person) -> bool:
        return self.cadence.key != NEW_RELEASE and (person.holds(self.cadence.role) or person == self.owner)

    def state_on(self, today: date) -> str:
        return state(self.due_on, today, self.cadence.every, self.cadence.unit)


class CalendarFeed(models.Model):
    """A calendar program cannot sign in, so the feed's address holds a secret."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Calendar feed of {self.person}"


auditlog.register(Cadence)
auditlog.register(Review, include_fields=["cadence", "due_on", "handed_to", "done_on", "completed_by"])
auditlog.register(CalendarFeed, include_fields=["person"])
