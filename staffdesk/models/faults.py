from auditlog.registry import auditlog
from django.db import models

from clinic.models import Location, Person


class Heartbeat(models.Model):
    """When a process last showed that it was running."""

    process = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process


class Fault(models.Model):
    """A part of the alarm system that is not working."""

    class Kind(models.TextChoices):
        NO_DESK = "no_desk"
        TABLET = "tablet"
        PROCESS = "process"
        PAGES = "pages"
        DELAY = "delay"

    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=40)
    # None when it affects every location.
    location = models.ForeignKey(Location, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    noticed_at = models.DateTimeField()
    # Set once it has lasted, so that a page being reloaded or a process restarting alarms nobody.
    raised_at = models.DateTimeField(null=True)
    silenced_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    cleared_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(cleared_at=None), name="one_open_fault"
            )
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def sounds(self) -> bool:
        """A cut-off tablet tells its patient so itself. Nothing else would reveal a stopped process."""
        return self.kind == self.Kind.PROCESS and not self.silenced_by_id


auditlog.register(Fault, include_fields=["silenced_by"])
