from auditlog.registry import auditlog
from django.db import models
from django.db.models import Q
from django.utils import timezone

from clinic.models import Person
from intake.models.visits import Visit
from language.screening import CATEGORIES


class Escalation(models.Model):
    class Kind(models.TextChoices):
        EMERGENCY = "emergency"
        HUMAN = "human", "Wants a person"

    class Status(models.TextChoices):
        OPEN = "open"
        ACKNOWLEDGED = "acknowledged"
        RESOLVED = "resolved"

    class Outcome(models.TextChoices):
        HELPED = "helped", "Helped in person"
        CLINICIAN = "clinician", "Seen by a clinician"
        CALLED_911 = "called_911", "Called 911"
        CALLED_BACK = "called_back", "Called back"
        NOT_NEEDED = "not_needed", "No help was needed"
        LEFT = "left", "The patient had left"

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="escalations")
    reference = models.CharField(max_length=16, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    category = models.CharField(max_length=20, blank=True)
    words = models.TextField(blank=True)
    # The patient may not be safe with whoever is beside them, so the tablet shows nothing.
    silent = models.BooleanField(default=False)
    callback = models.BooleanField(default=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN, db_index=True)
    raised_at = models.DateTimeField(db_index=True)
    # When a request for a person that nobody has acknowledged becomes a callback.
    pickup_due = models.DateTimeField(null=True, db_index=True)
    callback_due = models.DateTimeField(null=True)
    # When a desk first said that it had drawn the alert.
    shown_at = models.DateTimeField(null=True)
    # When an alert that was acknowledged but not resolved rings again.
    reminder_due = models.DateTimeField(null=True)
    acknowledged_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    acknowledged_at = models.DateTimeField(null=True)
    # Whoever last said that they were still working on it.
    kept_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    resolved_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    resolved_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)

    class Meta:
        ordering = ["raised_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(status="open") | Q(acknowledged_by__isnull=False, acknowledged_at__isnull=False),
                name="an_acknowledged_alert_has_an_owner",
            ),
            models.CheckConstraint(
                condition=~Q(status="resolved")
                | Q(resolved_by__isnull=False, resolved_at__isnull=False) & ~Q(outcome=""),
                name="a_resolved_alert_has_an_outcome",
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def is_drill(self) -> bool:
        return self.visit.source == Visit.Source.DRILL

    @property
    def owner(self) -> Person | None:
        return self.kept_by or self.acknowledged_by

    @property
    def came_back(self) -> bool:
        return self.reminder_due is not None and self.reminder_due <= timezone.now()

    @property
    def response_seconds(self) -> float | None:
        if not self.acknowledged_at:
            return None
        return max(0, (self.acknowledged_at - self.raised_at).total_seconds())

    @property
    def category_name(self) -> str:
        return CATEGORIES.get(self.category, "")


class Press(models.Model):
    """A press of a help button that has been stored, so that sending it again raises nothing."""

    # Made from the tablet and the id that it gave the press.
    id = models.UUIDField(primary_key=True)
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Press {self.pk}"


auditlog.register(
    Escalation, include_fields=["reference", "kind", "status", "callback", "reminder_due", "outcome"]
)
