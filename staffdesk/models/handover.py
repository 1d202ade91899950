from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from intake.models import Visit


class Handover(models.Model):
    """What the desk has done with a visit since the check-in ended."""

    visit = models.OneToOneField(Visit, models.CASCADE, related_name="handover")
    called_in_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    called_in_at = models.DateTimeField(null=True)
    # They went without being called in.
    left_at = models.DateTimeField(null=True)
    entered_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    entered_at = models.DateTimeField(null=True)
    # It was cleared from the list without being entered, such as for someone who left after giving a name.
    nothing_to_enter = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Hand-over of visit {self.visit_id}"


class Delivery(models.Model):
    """A visit on its way to the FHIR server. The bundle is built for each try, and never stored."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="deliveries")
    requested_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    requested_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    # A digest of how the patient was identified, once the server may have them.
    sent_as = models.CharField(max_length=64, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"


auditlog.register(
    Handover,
    include_fields=["visit", "called_in_by", "left_at", "entered_by", "entered_at", "nothing_to_enter"],
)
auditlog.register(Delivery, include_fields=["visit", "requested_by", "status"])
