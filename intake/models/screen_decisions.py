from django.db import models

from intake.models.escalations import Escalation
from intake.models.visits import Visit


class ScreenDecision(models.Model):
    """A time that the message screen asked its safety question or alerted, and what came of it."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="+")
    at = models.DateTimeField(db_index=True)
    category = models.CharField(max_length=20)
    asked = models.BooleanField()
    # None if the question did not lead to an alert.
    escalation = models.ForeignKey(Escalation, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Screen decision {self.pk}"
