"""Queueing runs, taking them up, and cancelling them."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import OVERSIGHT
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.realtime.wakeups import queue_after_commit
from evals import assistant
from evals.actions.results import end_without_verdict
from evals.actions.run_execution import execute_run
from evals.actions.systems import refuse_retired
from evals.engine.judge import engine_version
from evals.models import Run, Schedule, System
from evals.queries import clinic_suite, our_system, suites_for

GONE_QUIET = timedelta(minutes=3)
# A run that kills its worker every time must not do so for ever.
MAX_ATTEMPTS = 3
Testable = assistant.Version | System


def run_now(*, number: int | None, by: Person) -> list[Run]:
    """Queues every suite on that script version, by default the live one."""
    with acting(by, *OVERSIGHT):
        version = assistant.find_version(number)
        if not version:
            raise Refused("There is no such script version to test. An admin can start one under Scripts.")
        return [queue_run(suite, version, Run.Trigger.PERSON, by) for suite in Run.Suite.values]


def probe_vendor_now(*, system: System, suite: str = "", by: Person) -> list[Run]:
    """By default it queues the suites on its schedule, or else the conformance suite.

    Invented emergencies go to a vendor only once somebody has chosen that suite.
    """
    with acting(by, *OVERSIGHT):
        refuse_retired(system)
        if not system.target:
            raise Refused(
                f"{system} has no address to probe. An admin can set one, or make a guided test call."
            )
        if suite and suite not in suites_for(system):
            raise Refused(f"That suite cannot be run on {system}.")
        schedule = Schedule.objects.filter(system=system).first()
        usual = schedule.suites if schedule and schedule.suites else [Run.Suite.CONFORMANCE]
        return [queue_run(key, system, Run.Trigger.PERSON, by) for key in ([suite] if suite else usual)]


def system_of(agent: Testable) -> System:
    return agent if isinstance(agent, System) else our_system()


def describe(suite: str, agent: Testable) -> dict[str, Any]:
    """Everything that a run's result depends on. When any of it changes, a new run is needed."""
    system = system_of(agent)
    return {
        "system": system,
        "suite": suite,
        "suite_hash": clinic_suite(suite, system).digest,
        "script_version": None if isinstance(agent, System) else agent.number,
        "system_version": system.version,
        "fingerprint": agent.fingerprint,
        "engine": engine_version(),
    }


@transaction.atomic
def queue_run(
    suite: str, version: Testable, trigger: str, by: Person | None = None, *, due_at: datetime | None = None
) -> Run:
    """`version` is one of our script versions, or a vendor's agent. An identical waiting run is reused."""
    same = describe(suite, version)
    System.objects.select_for_update().get(pk=same["system"].pk)
    waiting = Run.objects.filter(status=Run.Status.QUEUED, **same).exclude(trigger=Run.Trigger.GUIDED)
    run = waiting.filter(due_at=due_at).first()
    run = run or Run.objects.create(trigger=trigger, started_by=by, due_at=due_at, **same)
    wake_worker(run.system_id)
    return run


def wake_worker(system_id: int) -> None:
    queue_after_commit("evals.tasks.execute_runs", system_id)


def cancel_run(*, run: Run, by: Person) -> None:
    """Whoever is carrying it out notices at their next sign of life."""
    with acting(by, *OVERSIGHT):
        run = Run.objects.select_for_update().get(pk=run.pk)
        if not end_without_verdict(run, Run.Status.CANCELLED, f"{by.name} cancelled it."):
            raise Refused(f"{run} has already finished.")


def probe_from_shell(*, version: assistant.Version, suite: str = Run.Suite.CONFORMANCE) -> Run:
    taken = {"status": Run.Status.RUNNING, "heartbeat_at": timezone.now(), "attempt": 1}
    run = Run.objects.create(trigger=Run.Trigger.SHELL, **taken, **describe(suite, version))
    try:
        execute_run(run)
    except KeyboardInterrupt:
        end_without_verdict(run, Run.Status.CANCELLED, "It was stopped at the command line.")
        raise
    return Run.objects.get(pk=run.pk)


def waiting_runs() -> QuerySet[Run]:
    abandoned = Q(status=Run.Status.RUNNING, heartbeat_at__lt=timezone.now() - GONE_QUIET)
    return Run.objects.filter(Q(status=Run.Status.QUEUED) | abandoned)


def execute_waiting_runs(**only: int) -> None:
    waiting = waiting_runs()
    for run in list(waiting.filter(**only).order_by("id")):
        claim = waiting.filter(pk=run.pk, attempt=run.attempt)
        if claim.update(status=Run.Status.RUNNING, heartbeat_at=timezone.now(), attempt=F("attempt") + 1):
            run.attempt += 1
            if run.attempt > MAX_ATTEMPTS:
                end_without_verdict(run, Run.Status.ERROR, f"Its worker stopped {MAX_ATTEMPTS} times.")
            else:
                execute_run(run)
