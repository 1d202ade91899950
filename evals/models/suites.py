from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from evals.engine.probes.suite import Case
from evals.models.runs import Run
from evals.models.systems import System

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class ClinicCase(models.Model):
    """A case that the clinic added to a built-in suite. It is retired, never deleted."""

    suite = models.CharField(max_length=40, choices=Run.Suite)
    content = models.JSONField()
    written_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    written_at = models.DateTimeField(auto_now_add=True)
    retired_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    retired_at = models.DateTimeField(null=True)
    retired_because = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(retired_by=None, retired_at=None)
                | models.Q(retired_by__isnull=False, retired_at__isnull=False)
                & ~models.Q(retired_because=""),
                name="a_retired_case_says_who_and_why",
            )
        ]

    def __str__(self) -> str:
        return f"Clinic case {self.pk}"

    @property
    def case(self) -> Case:
        return Case.model_validate(self.content)

    @property
    def words(self) -> str:
        """All that its author typed."""
        case = self.case
        answers = [text for key, one in case.answers.items() for text in (key, *one.say, one.recorded)]
        return " / ".join(
            filter(None, [case.title, *case.say, case.at, *answers, *case.reply_has, *case.reply_lacks])
        )


class Schedule(models.Model):
    """When an agent's suites run. Times are on the clinic's clock."""

    class Every(models.IntegerChoices):
        DAY = 24, "Once a day"
        TWELVE_HOURS = 12, "Every 12 hours"
        SIX_HOURS = 6, "Every 6 hours"
        HOUR = 1, "Every hour"

    system = models.OneToOneField(System, models.CASCADE, related_name="schedule")
    suites = models.JSONField(default=list)
    # Monday is 0. With no days, nothing is scheduled.
    weekdays = models.JSONField(default=list)
    at = models.TimeField("time", default=time(5, 30))
    every_hours = models.PositiveSmallIntegerField("how often", choices=Every, default=Every.DAY)
    next_due = models.DateTimeField(null=True)
    # The zone in which `next_due` was worked out, so that a change of the clinic's zone moves it.
    zone = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"Schedule {self.pk}"

    @property
    def suite_names(self) -> list[str]:
        return [Run.Suite(suite).label for suite in self.suites]

    @property
    def summary(self) -> str:
        days = (
            "every day" if len(self.weekdays) == 7 else ", ".join(WEEKDAYS[day][:3] for day in self.weekdays)
        )
        if self.every_hours == self.Every.DAY:
            return f"At {self.at:%H:%M}, {days}"
        return f"{self.get_every_hours_display()} from {self.at:%H:%M}, {days}"

    def due_after(self, moment: datetime, zone: ZoneInfo) -> datetime | None:
        """A time that the clocks skip falls an hour later. One that they repeat falls once."""
        days = (moment.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(9))
        hours = range(self.at.hour % self.every_hours, 24, self.every_hours)
        times = (
            datetime.combine(day, time(hour, self.at.minute), zone).astimezone(moment.tzinfo)
            for day in days
            for hour in hours
            if day.weekday() in self.weekdays and self.suites
        )
        return min((due for due in times if due.timestamp() > moment.timestamp()), default=None)


auditlog.register(ClinicCase, include_fields=["suite", "retired_by", "retired_at"])
auditlog.register(Schedule, include_fields=["system", "suites", "weekdays", "at", "every_hours"])
