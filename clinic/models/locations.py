import calendar
from zoneinfo import ZoneInfo

from auditlog.registry import auditlog
from django.db import models


class Clinic(models.Model):
    name = models.CharField(
        "clinic name", max_length=100, help_text="The assistant says this to every patient."
    )
    time_zone = models.CharField(max_length=64)
    is_demo = models.BooleanField(default=False)
    # When the backup was made that this site was restored from, until an admin confirms who still has access.
    restored_from = models.DateTimeField(null=True)
    logoff_minutes = models.PositiveSmallIntegerField(default=15)
    # Encrypted, and no page shows it again.
    mail_url = models.TextField(blank=True)
    mail_saved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_clinic")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Location(models.Model):
    name = models.CharField("location name", max_length=100, unique=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class OpeningHours(models.Model):
    location = models.ForeignKey(Location, models.CASCADE, related_name="hours")
    weekday = models.PositiveSmallIntegerField(help_text="0 is Monday.")
    opens = models.TimeField()
    # Not after `opens` means past midnight, so equal times are open round the clock.
    closes = models.TimeField()
    break_starts = models.TimeField(null=True)
    break_ends = models.TimeField(null=True)

    class Meta:
        ordering = ["weekday"]
        constraints = [models.UniqueConstraint(fields=["location", "weekday"], name="one_span_a_day")]

    def __str__(self) -> str:
        hours = f"{calendar.day_abbr[self.weekday]} {self.opens:%H:%M} to {self.closes:%H:%M}"
        hours += " the next day" * (self.closes <= self.opens)
        if self.break_starts is None:
            return hours
        return f"{hours}, closed {self.break_starts:%H:%M} to {self.break_ends:%H:%M}"


class Holiday(models.Model):
    name = models.CharField(max_length=60)
    # None means every location.
    location = models.ForeignKey(Location, models.CASCADE, null=True, blank=True, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()
    # On the first day. None means all of it.
    closes_at = models.TimeField(null=True, blank=True)

    class Meta:
        ordering = ["first_day", "id"]

    def __str__(self) -> str:
        return self.name


class Tablet(models.Model):
    location = models.ForeignKey(Location, models.PROTECT, related_name="tablets")
    name = models.CharField(
        "tablet name", max_length=60, help_text="Staff see it on alerts, so say where it is."
    )
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)
    code_digest = models.CharField(max_length=64, blank=True)
    code_expires_at = models.DateTimeField(null=True)
    paired_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    last_seen_at = models.DateTimeField(null=True)
    # Its row stays, because its visits name it.
    removed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["location", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def group(self) -> str:
        return f"tablet.{self.pk}"


auditlog.register(Clinic, exclude_fields=["mail_url"])
auditlog.register(Location)
auditlog.register(OpeningHours)
auditlog.register(Holiday)
auditlog.register(
    Tablet, include_fields=["location", "name", "code_expires_at", "paired_at", "revoked_at", "removed_at"]
)
