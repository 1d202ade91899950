"""Bringing the database up to this release."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path
from time import sleep

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from waitroom.backups.encryption import BackupError
from waitroom.backups.upgrade_copies import copy_database, tidy_upgrade_copies
from waitroom.processes.bootstrap import first_line, stop
from waitroom.processes.locks import turn_to_migrate

logger = logging.getLogger(__name__)
# After a power cut, PostgreSQL may be starting at the same time.
CONNECTION_TRIES = 10


def await_database() -> None:
    for _ in range(CONNECTION_TRIES if connection.vendor == "postgresql" else 0):
        try:
            return connection.ensure_connection()
        except OperationalError:
            sleep(1)


def pending_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(step) for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def unknown_migrations() -> list[str]:
    """Those that the database has had and this release has never heard of."""
    loader = MigrationExecutor(connection).loader
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed
    return sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps)


def refuse_later_release() -> None:
    if unknown := unknown_migrations():
        stop(f"The database is from a later release: it has had {unknown[0]}. Install that release.")


def upgrade_database() -> None:
    with turn_to_migrate():
        refuse_later_release()
        if pending := pending_migrations():
            if connection.vendor == "sqlite" and connection.introspection.table_names():
                print(f"The database was copied to {_copy_sqlite()} before its upgrade.", flush=True)
            call_command("migrate", verbosity=0, skip_checks=True)
            logger.info("The database was migrated.", extra={"facts": {"migrations": len(pending)}})
        # The hourly task tries again.
        with suppress(OSError, BackupError):
            tidy_upgrade_copies()


def _copy_sqlite() -> Path:
    try:
        return copy_database(stage=len(MigrationExecutor(connection).loader.applied_migrations))
    except (OSError, sqlite3.Error, BackupError) as error:
        stop(f"The database was not upgraded, because it could not be copied first: {first_line(error)}.")
