from auditlog.registry import auditlog
from django.db import models

from clinic.models import Location, Person
from intake.models import Escalation


class Drill(models.Model):
    escalation = models.OneToOneField(Escalation, models.CASCADE, related_name="drill")
    location = models.ForeignKey(Location, models.PROTECT, related_name="+")
    started_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    started_at = models.DateTimeField()
    # False for one that rang the desks alone.
    sends_pages = models.BooleanField(default=True)

    class Meta:
        ordering = ["-started_at", "-id"]

    def __str__(self) -> str:
        return f"Drill {self.pk}"

    @property
    def response_seconds(self) -> float | None:
        return self.escalation.response_seconds


auditlog.register(Drill, include_fields=["location", "started_by", "sends_pages"])
