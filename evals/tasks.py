"""Work is a row, and a task only says "look now". Every task is safe to repeat."""

from celery import shared_task

from evals.actions import callbacks, calls, feeds, runs, schedules, trials, uploads
from evals.actions.recordings import analyse_next_recording


@shared_task
def execute_runs(system_id: int) -> None:
    """Each agent has a task of its own, so a slow vendor holds up only its own runs."""
    # A run whose message comes too late is recorded as missed first.
    schedules.start_due_runs()
    runs.execute_waiting_runs(system=system_id)


@shared_task
def start_runs() -> None:
    schedules.start_due_runs()
    schedules.queue_runs_for_changes()
    for system_id in runs.waiting_runs().order_by().values_list("system", flat=True).distinct():
        runs.wake_worker(system_id)


@shared_task
def read_uploads() -> None:
    uploads.read_waiting_uploads()


@shared_task
def judge_calls() -> None:
    calls.collect_our_conversations()
    while calls.judge_waiting_calls():
        calls.collect_our_conversations()


@shared_task
def analyse_recordings() -> None:
    while analyse_next_recording():
        pass


@shared_task
def remind_of_callbacks() -> None:
    callbacks.remind_of_callbacks()


@shared_task
def fetch_calls() -> None:
    feeds.fetch_due_calls()


@shared_task
def try_cases() -> None:
    trials.execute_waiting_trials()
