"""Tables as JSON, in a form that either database can take back.

The models are those of the migrations that the database has had, and not today's. So a backup can be taken
just before an upgrade, and restored by a later release. Django's own dumpdata would also drop microseconds,
which signatures cover.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

Table = type[models.Model]
Migration = tuple[str, str]


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the database as it was on entering, and no writer is held up."""
    connection.ensure_connection()
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            cursor.execute("SELECT count(*) FROM django_migrations")
            yield
        finally:
            cursor.execute("ROLLBACK")


def applied_migrations() -> list[Migration]:
    loader = MigrationLoader(connection)
    return sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)


def tables_after(migrations: list[Migration]) -> dict[str, Table]:
    apps = MigrationLoader(connection).project_state(migrations).apps
    every = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.managed and not model._meta.proxy}


def columns_of(table: Table) -> list[str]:
    return [field.attname for field in _fields(table)]


def dump_rows(table: Table) -> Iterator[bytes]:
    for row in table._base_manager.order_by("pk").values_list(*columns_of(table)).iterator(200):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load_rows(table: Table, columns: list[str], lines: Iterable[bytes]) -> int:
    """Straight into the table: saving a model would reset its automatic times."""
    by_name = {field.attname: field for field in _fields(table)}
    fields = [by_name[column] for column in columns]
    quote = connection.ops.quote_name
    rows = [list(map(_for_database, fields, json.loads(line))) for line in lines]
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({marks})", rows)
    return len(rows)


def drop_tables(names: Iterable[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def _fields(table: Table) -> list[Any]:
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _for_database(field: models.Field, value: Any) -> Any:
    if connection.vendor == "postgresql":
        value = _without_nul(value)
    if value is None:
        return connection.ops.adapt_json_value(None, None) if _is_required_json(field) else None
    value = b64decode(value) if isinstance(field, models.BinaryField) else field.to_python(value)
    return field.get_db_prep_save(value, connection)


def _is_required_json(field: models.Field) -> bool:
    return isinstance(field, models.JSONField) and not field.null


def _without_nul(value: Any) -> Any:
    """SQLite stores the NUL character, and PostgreSQL cannot."""
    match value:
        case str():
            return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
        case list():
            return list(map(_without_nul, value))
        case dict():
            return {_without_nul(key): _without_nul(item) for key, item in value.items()}
    return value
