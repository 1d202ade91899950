from auditlog.registry import auditlog
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from clinic.models import Location, Person


class ScheduleImport(models.Model):
    imported_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    imported_at = models.DateTimeField(auto_now_add=True)
    locations = models.ManyToManyField(Location, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()
    new = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    removed = models.PositiveIntegerField()
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Import {self.pk}"


class Appointment(models.Model):
    """A row of the EHR's schedule. No tablet is ever shown one."""

    location = models.ForeignKey(Location, models.CASCADE, related_name="appointments")
    # The EHR's own id, if it gave one. The appointments of a series can share it.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    day = models.DateField(db_index=True)
    time = models.TimeField(null=True)
    patient_name = models.TextField()
    date_of_birth = models.DateField(null=True)
    record_number = models.TextField(blank=True)
    phone = models.TextField(blank=True)
    provider = models.TextField(blank=True)
    cancelled = models.BooleanField(default=False)
    # By staff, or because a later copy of its list lacks it.
    removed = models.BooleanField(default=False)
    # If staff did, no import puts it back.
    removed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    last_import = models.ForeignKey(ScheduleImport, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["day", "time", "id"]

    def __str__(self) -> str:
        return f"Appointment {self.pk}"

    @property
    def is_booked(self) -> bool:
        return not (self.cancelled or self.removed)


class AppointmentChange(models.Model):
    """What undoing an import puts back."""

    schedule_import = models.ForeignKey(ScheduleImport, models.CASCADE, related_name="changes")
    appointment = models.ForeignKey(Appointment, models.CASCADE, related_name="+")
    # The fields that it changed, as they were. None if it made the appointment.
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"Change {self.pk}"


class ColumnMapping(models.Model):
    """The columns and answers that were chosen when a file with these headings was last imported."""

    headings_digest = models.CharField(max_length=64, unique=True)
    columns = models.JSONField()

    def __str__(self) -> str:
        return f"Column mapping {self.pk}"


auditlog.register(Appointment, include_fields=["location", "cancelled", "removed"])
auditlog.register(
    ScheduleImport, include_fields=["first_day", "last_day", "new", "changed", "removed", "undone_at"]
)
