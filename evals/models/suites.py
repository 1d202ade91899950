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


class Trial(models.Model):
    """Cases that their author is trying on our assistant. It counts for nothing, and is soon deleted."""

    suite = models.CharField(max_length=40, choices=Run.Suite)
    source = models.TextField()
    author = models.ForeignKey(Person, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(auto_now_add=True)
    claimed_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # For each case: its name, whether it passed, what went wrong and what was said.
    results = models.JSONField(default=list)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Trial {self.pk}"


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
        if self.every_hours == self.Every.HOUR:
            return f"Every hour at {self.at.minute} minutes past, {days}"
        times = [f"{hour:02}:{self.at:%M}" for hour in self.hours]
        return f"At {', '.join(times[:-1])} and {times[-1]}, {days}"

    @property
    def hours(self) -> range:
        return range(self.at.hour % self.every_hours, 24, self.every_hours)

    def due_after(self, moment: datetime, zone: ZoneInfo) -> datetime | None:
        """A time that the clocks skip falls an hour later. One that they repeat falls once."""
        days = (moment.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(9))
        times = (
            datetime.combine(day, time(hour, self.at.minute), zone).astimezone(moment.tzinfo)
            for day in days
            for hour in self.hours
            if day.weekday() in self.weekdays and self.suites
        )
        return min((due for due in times if due.timestamp() > moment.timestamp()), default=None)


auditlog.register(ClinicCase, include_fields=["suite", "retired_by", "retired_at"])
auditlog.register(Schedule, include_fields=["system", "suites", "weekdays", "at", "every_hours"])
