"""Celery's scheduler, and the heartbeats that show it and the workers to be running."""

from functools import partial
from typing import Any

from celery import beat

from clinic.database.limits import be_prompt
from staffdesk.actions.faults import note_heartbeat
from waitroom.processes.periodic import PeriodicJob, repeat_in_thread, run_due

HEARTBEAT_SECONDS = 10
PROCESS_OF_QUEUE = {"celery": "worker", "runs": "runs"}
# So that the site's start is not shared with the hourly jobs, and frequent restarts do not starve them.
FIRST_HOURLY_SECONDS = 300


class Scheduler(beat.Scheduler):
    """Counts on the monotonic clock and stores nothing, so that no correction of the time can stall it."""

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self.jobs = [_heartbeat("beat")]
        for entry in self.schedule.values():
            seconds = entry.schedule.seconds
            delay = FIRST_HOURLY_SECONDS if seconds > FIRST_HOURLY_SECONDS else 0
            self.jobs.append(PeriodicJob(f"queue {entry.task}", partial(self._queue, entry), seconds, delay))

    def tick(self, *args: Any, **kwargs: Any) -> float:
        return run_due(self.jobs)

    def _queue(self, entry: beat.ScheduleEntry) -> None:
        self.apply_entry(entry, producer=self.producer)


def start_worker_heartbeat(queue: str) -> None:
    """From a thread, because one test run can keep a worker busy for minutes."""
    if process := PROCESS_OF_QUEUE.get(queue):
        repeat_in_thread(_heartbeat(process))


def _heartbeat(process: str) -> PeriodicJob:
    def note() -> None:
        be_prompt()
        note_heartbeat(process)

    return PeriodicJob(f"record the heartbeat of the {process} process", note, HEARTBEAT_SECONDS)
