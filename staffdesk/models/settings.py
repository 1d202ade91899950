from auditlog.registry import auditlog
from django.db import models


class DeskSettings(models.Model):
    """One row. Addresses and credentials are encrypted, and no page shows them again."""

    fhir_url = models.TextField(blank=True)
    fhir_token = models.TextField(blank=True)
    fhir_saved_at = models.DateTimeField(null=True)
    # The FHIR system of the schedule's record numbers, by which the server finds an existing patient.
    record_number_system = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "desk settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_row_of_desk_settings")]

    def __str__(self) -> str:
        return "Desk settings"

    @classmethod
    def current(cls) -> "DeskSettings":
        return cls.objects.first() or cls(id=1)


auditlog.register(DeskSettings, include_fields=["fhir_saved_at", "record_number_system"])
