"""What only one process may do at a time. The system or PostgreSQL frees each lock if its holder dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from time import sleep
from typing import IO

import psycopg
from django.conf import settings
from django.db import connection

from clinic.database.limits import PROMPT_SECONDS
from clinic.database.postgresql.base import Connection
from waitroom.processes.bootstrap import stop

_MIGRATING = 0x5741_4954_0001
_BEAT = 0x5741_4954_0002


def use_of_data_folder(*, shared: bool) -> IO[str]:
    lock = (settings.DATA_FOLDER / "serve.lock").open("w")
    try:
        fcntl.flock(lock, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        stop(f"Waitroom is already running on {settings.DATA_FOLDER}.")
    return lock


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with _session() as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        yield


def become_the_one_beat() -> None:
    """Waits while another beat runs anywhere. The process ends if it ever loses its place."""
    while True:
        with suppress(psycopg.Error):
            session = _session()
            # Across a frozen link we give up before the server does, and it then frees the lock.
            session.reply_seconds = PROMPT_SECONDS
            session.execute(f"SET idle_session_timeout = '{2 * PROMPT_SECONDS}s'")
            while session.execute("SELECT pg_try_advisory_lock(%s)", [_BEAT]).fetchone() != (True,):
                sleep(2)
            return Thread(target=_exit_when_cut_off, args=[session], daemon=True).start()
        sleep(2)


def _exit_when_cut_off(session: psycopg.Connection) -> None:
    with suppress(psycopg.Error):
        while True:
            sleep(1)
            session.execute("SELECT 1")
    os._exit(1)


def _session() -> Connection:
    # Not Django's connection, which it closes whenever it likes.
    return Connection.connect(**connection.get_connection_params(), autocommit=True)
