from auditlog.registry import auditlog
from django.db import models

from compliance.models.incidents import Incident
from compliance.models.reviews import Review
from evals.models import System


class Attachment(models.Model):
    """A file that belongs to one review, incident or vendor's record."""

    review = models.ForeignKey(Review, models.PROTECT, null=True, related_name="attachments")
    incident = models.ForeignKey(Incident, models.PROTECT, null=True, related_name="attachments")
    system = models.ForeignKey(System, models.PROTECT, null=True, related_name="attachments")
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)
    content = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Attachment {self.pk}"

    @property
    def words(self) -> str:
        """What stands for its name and its content when it is released."""
        return f"{self.name} (SHA-256 {self.digest})"

    @property
    def is_final(self) -> bool:
        """It is part of something that was signed off."""
        return bool(self.review_id or (self.incident and self.incident.closed_at))


auditlog.register(Attachment, include_fields=["review", "incident", "system", "digest"])
