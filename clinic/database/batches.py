"""SQLite's writers poll for its one lock, and never get in if their rival takes it again at once."""

import fcntl
from collections.abc import Iterable, Iterator, Sequence
from time import monotonic, sleep
from typing import TypeVar

from django.conf import settings
from django.db import connection

T = TypeVar("T")
WORK_SECONDS = 0.05
# A writer polls every 25 ms at most during its first 0.1 s, and at last every 100 ms.
SHORTEST_GAP = 0.05
LONGEST_GAP = 0.11
HANDOVER_SECONDS = 0.002


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For a loop that commits each item. It leaves gaps in which a call for help can be stored."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield from items
        return
    since = monotonic()
    # Long loops take turns at this, or each would fill the other's gaps.
    with (settings.DATA_FOLDER / "batches.lock").open("w") as turn:
        for item in items:
            if (worked := monotonic() - since) > WORK_SECONDS:
                sleep(min(max(worked / 2, SHORTEST_GAP), LONGEST_GAP))
                fcntl.flock(turn, fcntl.LOCK_UN)
                sleep(HANDOVER_SECONDS)
                fcntl.flock(turn, fcntl.LOCK_EX)
                since = monotonic()
            yield item


def in_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return giving_way(items[start : start + size] for start in range(0, len(items), size))
