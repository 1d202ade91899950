from auditlog.registry import auditlog
from django.db import models

from intake.models.visits import Visit


class Consent(models.Model):
    """Who answered the privacy notice and consent, and the words that they answered."""

    visit = models.OneToOneField(Visit, models.CASCADE, related_name="consent")
    agreed = models.BooleanField()
    signer = models.TextField(blank=True)
    # Whom it is about. It is copied here when retention takes the name off the visit.
    patient_name = models.TextField(blank=True)
    # "self", "parent" or "carer", or empty if that was not given.
    signer_is = models.CharField(max_length=60, blank=True)
    # None for the built-in script, which staff use until one is launched.
    script_version = models.PositiveIntegerField(null=True)
    wording = models.TextField()
    signed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Consent {self.pk}"


auditlog.register(Consent, include_fields=["visit", "agreed", "script_version"])
