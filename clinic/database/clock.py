"""Notices that the system clock was corrected, so that each app can put its stored deadlines right.

Every correction can be repeated, since each process that notices the step makes it.
"""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from threading import Lock

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone

from clinic.exceptions import OUTAGE

logger = logging.getLogger(__name__)
SMALLEST_STEP_SECONDS = 2
# A transaction that read the old time commits after the correction, which then misses its rows.
# By now every such transaction has ended, and every tablet has renewed its visit with a ping.
SETTLING_SECONDS = 15
NO_TIME = timedelta()
# Linux's monotonic clock stops while the machine sleeps, and that time has really passed.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

# It is given the step, which is negative for a clock that was set back. It is zero once a step has settled,
# and when a process starts, since the clock may have been set back while nothing was running.
Correction = Callable[[timedelta], None]


class SystemClock:
    def __init__(self) -> None:
        self.lock = Lock()
        self.offset: float | None = None
        # By the steady clock.
        self.recheck_at: float | None = None
        self.corrections: Sequence[Correction] = ()

    def start(self, corrections: Sequence[Correction]) -> None:
        self.corrections = corrections
        self.recheck_at = 0
        self.offset = _offset()

    def correct_deadlines(self) -> None:
        """Call it before acting on a deadline, outside any transaction."""
        if self._step() is None:
            return
        with self.lock:
            if (seconds := self._step()) is None:
                return
            for correct in self.corrections:
                try:
                    correct(timedelta(seconds=seconds))
                except OUTAGE:
                    raise
                except Exception:
                    # Calls for help wait on this, so it must not be tried for ever.
                    logger.exception("Some deadlines could not be corrected.")
            if seconds:
                logger.warning("The system clock moved by %+.0f seconds. Deadlines were corrected.", seconds)
            self.recheck_at = _steady_time() + SETTLING_SECONDS if seconds else None
            self.offset = (self.offset or 0) + seconds

    def is_settled(self) -> bool:
        """False around a step, when a row that looks overdue may not be. Ask after reading the row."""
        return self._step() is None and self.recheck_at is None

    def _step(self) -> float | None:
        if self.offset is None:
            return None
        seconds = _offset() - self.offset
        if abs(seconds) >= SMALLEST_STEP_SECONDS:
            return seconds
        recheck_at = self.recheck_at
        return 0 if recheck_at is not None and _steady_time() >= recheck_at else None


def _steady_time() -> float:
    return time.time() - _offset()


def _offset() -> float:
    return time.time() - time.clock_gettime(_STEADY)


CLOCK = SystemClock()


def pull_in(rows: QuerySet, field: str, longest: timedelta = NO_TIME) -> None:
    """After a step back: no deadline is further off than its whole length, and no record is in the future."""
    latest = timezone.now() + longest
    if (too_far := rows.filter(**{f"{field}__gt": latest})).exists():
        too_far.update(**{field: latest})


def keep_time_left(rows: QuerySet, field: str, step: timedelta, longest: timedelta = NO_TIME) -> None:
    """As `pull_in`, and what a step forward has made overdue gets back the time that it had."""
    if step > NO_TIME:
        now = timezone.now()
        passed = rows.filter(**{f"{field}__lte": now if longest else now - step})
        passed.update(**{field: Least(F(field) + step, Value(now + longest))})
    pull_in(rows, field, longest)
