"""Runs that start by themselves: at their time, or because something that they test has changed."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Clinic, Person
from evals import assistant
from evals.actions.results import end_without_verdict
from evals.actions.runs import Testable, describe, queue_run, system_of
from evals.models import Run, Schedule, System
from evals.queries import our_system, suites_for

SCHEDULERS = (Role.COMPLIANCE, Role.ADMIN)
# How late a scheduled run may start before it counts as missed.
GRACE = timedelta(hours=1)


def schedule_of(system: System) -> Schedule:
    """Our assistant is tested daily from the start. A vendor's is not called until someone says when."""
    if not system.is_ours:
        return Schedule.objects.filter(system=system).first() or Schedule(
            system=system, suites=suites_for(system)
        )
    daily = {"suites": Run.Suite.values, "weekdays": list(range(7))}
    return Schedule.objects.get_or_create(system=system, defaults=daily)[0]


def save_schedule(*, schedule: Schedule, by: Person) -> None:
    with acting(by, *SCHEDULERS):
        system = schedule.system
        if system.is_ours and not (schedule.weekdays and set(schedule.suites) == set(Run.Suite.values)):
            raise Refused("Our own assistant runs every suite on at least one day a week.")
        if not set(schedule.suites) <= set(suites_for(system)):
            raise Refused("Intake accuracy can be tested only on our own assistant.")
        if schedule.weekdays and not system.is_ours and not system.target:
            raise Refused(f"{system} has no address to probe. An admin must set one first.")
        # Moving the time must not wipe out a run that was already due.
        start_due_runs()
        _plan(schedule, timezone.now())
        schedule.save()


def start_due_runs() -> None:
    """Safe to call from any process, at any time. It also records the runs that were missed."""
    if not (clinic := Clinic.objects.first()):
        return
    now = timezone.now()
    schedule_of(our_system())
    for schedule in Schedule.objects.select_related("system"):
        if schedule.zone != str(clinic.zone) or (schedule.next_due and schedule.next_due <= now):
            _advance(schedule, now)
    for run in Run.objects.filter(status=Run.Status.QUEUED, due_at__lt=now - GRACE):
        _miss(run)


def record_missed_runs() -> None:
    """Does nothing while beat and the worker keep up."""
    late = timezone.now() - GRACE
    unstarted = Run.objects.filter(status=Run.Status.QUEUED, due_at__lt=late)
    if Schedule.objects.filter(next_due__lt=late).exists() or unstarted.exists():
        start_due_runs()


def queue_runs_for_changes() -> None:
    """A new script, release, judge, suite or vendor's version gets a run without anybody asking."""
    wanted: list[tuple[str, Testable]] = [
        (suite, version) for version in assistant.versions("live", "submitted") for suite in Run.Suite.values
    ]
    for schedule in Schedule.objects.exclude(next_due=None).exclude(system__target=""):
        wanted += [(suite, agent) for suite in schedule.suites for agent in _testable(schedule.system)]
    for suite, agent in wanted:
        if not _is_tested(suite, agent):
            _queue_for_change(suite, agent)


@transaction.atomic
def _queue_for_change(suite: str, agent: Testable) -> None:
    System.objects.select_for_update().get(pk=system_of(agent).pk)
    # Another process may have got here first.
    if not _is_tested(suite, agent):
        queue_run(suite, agent, Run.Trigger.CHANGE)


def _is_tested(suite: str, agent: Testable) -> bool:
    """Only the latest run counts, so going back to an earlier state is a change too."""
    now = describe(suite, agent)
    runs = Run.objects.filter(**{key: now.pop(key) for key in ("system", "suite", "script_version")})
    return runs.exclude(trigger=Run.Trigger.GUIDED).values(*now).first() == now


@transaction.atomic
def _advance(schedule: Schedule, now: datetime) -> None:
    due = schedule.next_due
    unmoved = Schedule.objects.filter(pk=schedule.pk, next_due=due)
    _plan(schedule, now)
    # Of two beats, only one moves the time on, and only that one starts the runs.
    if unmoved.update(next_due=schedule.next_due, zone=schedule.zone) and due and due <= now:
        for agent in _testable(schedule.system):
            for suite in schedule.suites:
                queue_run(suite, agent, Run.Trigger.SCHEDULE, due_at=due)


def _plan(schedule: Schedule, now: datetime) -> None:
    zone = Clinic.objects.get().zone
    schedule.next_due = schedule.due_after(now, zone)
    schedule.zone = str(zone)


def _testable(system: System) -> list[Testable]:
    if system.is_ours:
        return [*assistant.versions("live")]
    return [system] if system.target and not system.retired_at else []


@transaction.atomic
def _miss(run: Run) -> None:
    due = date_format(timezone.localtime(run.due_at, Clinic.objects.get().zone), "DATETIME_FORMAT")
    if end_without_verdict(
        run, Run.Status.MISSED, f"It was due at {due}, and had not started an hour later."
    ):
        for agent in _testable(run.system):
            queue_run(run.suite, agent, Run.Trigger.SCHEDULE)
