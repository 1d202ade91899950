"""How the Celery workers and beat show that they are running."""

import logging
from threading import Thread
from time import monotonic, sleep
from typing import Any

from celery import beat
from django.db import Error as DatabaseError
from django.db import connection

from clinic.database.limits import be_prompt
from staffdesk.actions.faults import note_heartbeat

logger = logging.getLogger(__name__)
EVERY_SECONDS = 10
PROCESS_OF_QUEUE = {"celery": "worker", "runs": "runs"}
# So that the site's start is not shared with the hourly jobs, and frequent restarts do not starve them.
FIRST_HOURLY_SECONDS = 300


class Scheduler(beat.Scheduler):
    """Counts on the monotonic clock and stores nothing, so that no correction of the time can stall it."""

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self.next_heartbeat = 0.0
        self.due = {
            name: monotonic() + FIRST_HOURLY_SECONDS * (entry.schedule.seconds > FIRST_HOURLY_SECONDS)
            for name, entry in self.schedule.items()
        }

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for name, entry in self.schedule.items():
            if monotonic() >= self.due[name]:
                self.due[name] = monotonic() + entry.schedule.seconds
                self.apply_entry(entry, producer=self.producer)
        if monotonic() >= self.next_heartbeat:
            self.next_heartbeat = monotonic() + EVERY_SECONDS
            _note("beat")
        return min(self.due.values()) - monotonic()


def keep_beating(queue: str) -> None:
    """From a thread, because one test run can keep a worker busy for minutes."""
    if process := PROCESS_OF_QUEUE.get(queue):
        Thread(target=_beat_for_ever, args=[process], daemon=True).start()


def _beat_for_ever(process: str) -> None:
    be_prompt()
    while True:
        _note(process)
        sleep(EVERY_SECONDS)


def _note(process: str) -> None:
    try:
        note_heartbeat(process)
    except DatabaseError as error:
        logger.warning("The %s could not record its heartbeat: %s", process, error)
        connection.close()
