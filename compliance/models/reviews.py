"""Recurring reviews. Due dates are calendar days at the clinic, so a change of the clocks cannot move one."""

from datetime import date, timedelta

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
    is_active = models.BooleanField("keep scheduling it", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def items(self) -> list[str]:
        return [line.strip() for line in self.checklist.splitlines() if line.strip()]

    @property
    def owner(self) -> Person | None:
        """A named owner who has left, or lost the role, must not swallow the reminders."""
        return self.person if self.person and self.person.holds(self.role) else None

    @property
    def owner_name(self) -> str:
        return str(self.owner or Role(self.role).label)

    @property
    def period(self) -> str:
        return "once" if self.key == NEW_RELEASE else describe(self.every, self.unit)

    def due_after(self, day: date) -> date:
        return next_due(day, self.every, self.unit)


class Review(models.Model):
    """One occurrence of a recurring review."""

    cadence = models.ForeignKey(Cadence, models.PROTECT, related_name="reviews")
    due_on = models.DateField()
    sample = models.ManyToManyField(StoredCall, related_name="+")
    # The day of the work itself, from which the next one is counted.
    done_on = models.DateField(null=True)
    completed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    completed_at = models.DateTimeField(null=True)
    checked = models.JSONField(default=list)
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

    def state_on(self, today: date) -> str:
        return state(self.due_on, today, self.cadence.every, self.cadence.unit)


class Attachment(models.Model):
    review = models.ForeignKey(Review, models.PROTECT, related_name="attachments")
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Attachment {self.pk}"

    @property
    def words(self) -> str:
        """What stands for its name and its content when it is released."""
        return f"{self.name} (SHA-256 {self.digest})"


class CalendarFeed(models.Model):
    """A calendar program cannot sign in, so the feed's address holds a secret."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Calendar feed of {self.person}"


auditlog.register(Cadence)


auditlog.register(Review, include_fields=["cadence", "due_on", "done_on", "completed_by"])


auditlog.register(Attachment, include_fields=["review", "digest"])


auditlog.register(CalendarFeed, include_fields=["person"])
