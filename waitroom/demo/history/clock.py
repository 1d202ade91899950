from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from unittest.mock import patch

from clinic.models import Clinic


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


def on_day(began: date, days_ago: int, hour: int = 16) -> datetime:
    """`began` is the day that the demo was first started."""
    day = began - timedelta(days=days_ago)
    return datetime.combine(day, time(hour), Clinic.objects.get().zone).astimezone(UTC)
