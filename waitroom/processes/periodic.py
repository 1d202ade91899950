"""The one loop that repeats jobs, in every process. It counts on the monotonic clock."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event, Thread
from time import monotonic
from typing import Any

from django.db import connection

logger = logging.getLogger(__name__)


@dataclass
class PeriodicJob:
    # It completes "Could not ..." in the log.
    purpose: str
    work: Callable[[], object]
    seconds: float
    # Before the first run.
    delay: float = 0

    def __post_init__(self) -> None:
        self.due = monotonic() + self.delay


def run_due(jobs: Sequence[PeriodicJob]) -> float:
    """In turn, on this thread. Returns the seconds until another is due."""
    for job in jobs:
        if monotonic() >= job.due:
            attempt(job.purpose, job.work)
            job.due = monotonic() + job.seconds
    return max(0, min(job.due for job in jobs) - monotonic())


def repeat(jobs: Sequence[PeriodicJob], until: Event) -> None:
    while not until.wait(run_due(jobs)):
        pass


def repeat_in_thread(job: PeriodicJob, until: Event | None = None) -> None:
    Thread(target=repeat, args=[[job], until or Event()], name=job.purpose, daemon=True).start()


def attempt(purpose: str, work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Exception:
        logger.exception("Could not %s.", purpose)
        connection.close()
