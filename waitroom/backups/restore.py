"""Putting a backup into a site that has no clinic yet."""

import json
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from waitroom.backups import rows
from waitroom.backups.encryption import BackupError, decrypt
from waitroom.processes.bootstrap import first_line

# Its tables, in backups from 52b445a, held only when each periodic task last ran.
RETIRED_APP = "django_celery_beat"


class Backup:
    def __init__(self, archive: tarfile.TarFile) -> None:
        self.archive = archive
        self.manifest: dict[str, Any] = json.load(self.open("manifest.json"))

    def open(self, member: str | tarfile.TarInfo) -> IO[bytes]:
        if not (file := self.archive.extractfile(member)):
            raise BackupError("The backup holds something that is not a file.")
        return file

    def members(self, folder: str) -> Iterator[tuple[Path, tarfile.TarInfo]]:
        for member in self.archive.getmembers():
            if ".." in (path := Path(member.name)).parts:
                raise BackupError("The backup names a file outside the data folder.")
            if path.is_relative_to(folder):
                yield path.relative_to(folder), member


@contextmanager
def opened_backup(path: Path, passphrase: str) -> Iterator[Backup]:
    # A file with no name, on the disk that is trusted with the clinic's data.
    with path.open("rb") as file, TemporaryFile(dir=settings.DATA_FOLDER) as plain:
        decrypt(file, plain, passphrase)
        plain.seek(0)
        if plain.read(6) == b"SQLite":
            raise BackupError("This is a copy that an upgrade made. Open it with --sqlite NEW_FILE.")
        plain.seek(0)
        with tarfile.open(fileobj=plain, mode="r:gz") as archive:
            yield Backup(archive)


def decrypt_copy(path: Path, database: Path, passphrase: str) -> None:
    database.touch(mode=0o600, exist_ok=False)
    try:
        with path.open("rb") as file, database.open("w+b") as plain:
            decrypt(file, plain, passphrase)
            plain.seek(0)
            if plain.read(6) != b"SQLite":
                raise BackupError(
                    "This is a backup, and not a copy that an upgrade made. Leave out --sqlite."
                )
    except BaseException:
        database.unlink()
        raise


def restore(backup: Backup, *, keep_access: bool) -> None:
    """The rows go in last and all together, so a restore that fails leaves no clinic and can be run again."""
    migrations = _known_migrations(backup)
    key = backup.open("files/secret_key").read().decode().strip()
    if settings.DATABASE_URL and settings.SQLITE_FILE.exists() and key != settings.SECRET_KEY:
        raise BackupError(
            f"{settings.DATA_FOLDER} holds another site's SQLite database. Use an empty folder."
        )
    tables = rows.tables_after(migrations)
    todays = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    rows.drop_tables([*tables, *todays, "django_migrations"])
    _create_tables(migrations)
    _put_files(backup)
    settings.SECRET_KEY = key
    _put_rows(backup, tables)
    call_command("migrate", verbosity=0, skip_checks=True)
    # Its models cannot be imported until Django has started.
    from clinic.actions.restores import note_restore

    note_restore(made_at=datetime.fromisoformat(backup.manifest["made_at"]), keep_access=keep_access)


def _known_migrations(backup: Backup) -> list[rows.Migration]:
    migrations = [(app, name) for app, name in backup.manifest["migrations"] if app != RETIRED_APP]
    if set(migrations) - MigrationLoader(None).graph.nodes.keys():
        release = backup.manifest["release"]
        raise BackupError(
            f"This release does not know the backup's tables. Restore it with release {release}."
        )
    return migrations


def _create_tables(migrations: list[rows.Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for target in migrations for step in graph.forwards_plan(target))
    executor.migrate(migrations, plan=[(graph.nodes[step], False) for step in steps])


def _put_files(backup: Backup) -> None:
    for name, member in backup.members("files"):
        path = settings.DATA_FOLDER / name
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("wb") as file:
            shutil.copyfileobj(backup.open(member), file)


def _put_rows(backup: Backup, tables: dict[str, rows.Table]) -> None:
    listed = backup.manifest["tables"]
    loaded = dict.fromkeys(tables, 0)
    doing = ""
    expected = {name: table for name, table in listed.items() if not name.startswith(RETIRED_APP)}
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for name in tables:
                # Whatever the migrations put there, the backup has too.
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
            for path, member in backup.members("rows"):
                if (name := path.parts[0]).startswith(RETIRED_APP):
                    continue
                doing = f" of {name}"
                loaded[name] += rows.load_rows(tables[name], expected[name]["columns"], backup.open(member))
            doing = ""
            if loaded != {name: table["rows"] for name, table in expected.items()}:
                raise BackupError("The backup does not hold the rows that its manifest lists.")
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    except (DatabaseError, UnicodeError) as error:
        raise BackupError(f"The database refused the rows{doing}: {first_line(error)}.") from None
