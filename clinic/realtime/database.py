"""The sockets' own database threads. On asgiref's shared one, busy tablets starve the desk."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from clinic.database.clock import CLOCK
from clinic.database.limits import be_prompt
from clinic.exceptions import OUTAGE
from clinic.realtime.priority_pool import Job, Priority, PriorityPool

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so more threads would only wait on each other.
DATABASE_POOL = PriorityPool("database", threads=1 if connection.vendor == "sqlite" else 3)


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Goes ahead of tablets' routine turns. The work must be safe to repeat."""
    return await queue_for_database(partial(work, *args, **kwargs), Job(Priority.URGENT))


async def queue_for_database(work: Callable[[], T], job: Job) -> T:
    return await DATABASE_POOL.run(partial(_with_second_try, work), job)


def _with_second_try(work: Callable[[], T]) -> T:
    """PostgreSQL may have restarted since this thread last used it, or picked this work in a deadlock."""
    be_prompt()
    worth_it = connection.vendor == "postgresql" and connection.connection is not None
    try:
        return _closing_on_failure(work)
    except OUTAGE:
        if not worth_it:
            raise
    return _closing_on_failure(work)


def _closing_on_failure(work: Callable[[], T]) -> T:
    try:
        CLOCK.correct_deadlines()
        return work()
    except Error:
        connection.close()
        raise
