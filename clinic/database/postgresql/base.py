"""Django's PostgreSQL backend, with time limits that outlast a frozen link.

A proxy or a firewall can keep a connection open while it passes nothing, and TCP's own timeouts never fire.
The client would then wait for ever, and the server would keep the locks of an orphaned transaction.
"""

from types import SimpleNamespace
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from clinic.database.limits import TIME_LIMIT

IDLE_TRANSACTION_SECONDS = 10
# Those that we gave up on would otherwise fill the server's places, a few dozen at each outage.
IDLE_SESSION_SECONDS = 600


class Connection(psycopg.Connection):
    """Gives up on a server that says nothing for `reply_seconds`."""

    reply_seconds: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, self.reply_seconds if timeout is None else timeout)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                # The reply is still owed, so the connection can take no other statement.
                self.pgconn.finish()
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    Database: Any = SimpleNamespace(**vars(psycopg) | {"connect": Connection.connect})

    def init_connection_state(self) -> None:
        if seconds := TIME_LIMIT.seconds:
            # The server gives up first, so that a statement that we have left is not still running.
            self.connection.reply_seconds = seconds + 1
            self.connection.execute(
                f"SET statement_timeout = '{seconds}s'; "
                f"SET idle_in_transaction_session_timeout = '{min(seconds, IDLE_TRANSACTION_SECONDS)}s'; "
                f"SET idle_session_timeout = '{IDLE_SESSION_SECONDS}s'"
            )
        super().init_connection_state()
