from datetime import timedelta

from django.utils import timezone

from clinic.clock import keep_time_left
from clinic.queries import current_clinic
from evals.models import Recording, Run, Schedule


def correct_deadlines(step: timedelta) -> None:
    """A corrected clock makes no worker look dead, and skips no scheduled run."""
    keep_time_left(Run.objects.filter(status=Run.Status.RUNNING), "heard_at", step)
    keep_time_left(Recording.objects.filter(status=Recording.Status.WAITING), "worked_at", step)
    if clinic := current_clinic():
        for schedule in Schedule.objects.all():
            if due := schedule.due_after(timezone.now(), clinic.zone):
                Schedule.objects.filter(pk=schedule.pk, next_due__gt=due).update(next_due=due)
