from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from unittest.mock import patch


@dataclass
class PastClock:
    moment: datetime

    def advance(self, seconds: float) -> None:
        self.moment += timedelta(seconds=seconds)


@contextmanager
def back_at(moment: datetime) -> Iterator[PastClock]:
    """Backdates the rows that actions write. The ledger and the audit log keep the true time."""
    clock = PastClock(moment)
    with patch("django.utils.timezone.now", lambda: clock.moment):
        yield clock
