"""How the Celery workers and beat show that they are running."""

import logging
import os
from contextlib import suppress
from threading import Thread
from time import monotonic, sleep
from typing import Any

from celery import beat
from celery.worker import state
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from redis import RedisError

from clinic.database.limits import be_prompt
from clinic.realtime.relay import redis_at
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
    Thread(target=_beat_for_ever, args=[queue], daemon=True).start()


def _beat_for_ever(queue: str) -> None:
    be_prompt()
    stalled_at = None
    while True:
        if queue in PROCESS_OF_QUEUE:
            _note(PROCESS_OF_QUEUE[queue])
        sleep(EVERY_SECONDS)
        taken = state.all_total_count[0] if _is_ignoring(queue) else None
        if taken is not None and taken == stalled_at:
            # Celery waits for ever on a reply that a frozen link has lost.
            logger.error("A worker has stopped hearing Redis, and will be restarted.")
            os._exit(1)
        stalled_at = taken


def _is_ignoring(queue: str) -> bool:
    """Whether messages wait while this worker is idle."""
    if settings.REDIS_URL and not state.active_requests:
        with suppress(RedisError), redis_at(settings.REDIS_URL) as redis:
            return bool(redis.llen(queue))
    return False


def _note(process: str) -> None:
    try:
        note_heartbeat(process)
    except DatabaseError as error:
        logger.warning("The %s could not record its heartbeat: %s", process, error)
        connection.close()
