"""The reads and writes of every turn.

They are SQL because building a query through the ORM costs ten times what running it does. They are few
because each trip to PostgreSQL releases the GIL, and the thread must wait to get it back. The writes send no
signals.
"""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db import connection, connections, models
from django.db.models.expressions import Col

from clinic.models import Clinic, Tablet
from intake.dialogue.state import AnswerState, State
from intake.models import ScriptVersion, Visit

_FIELDS = Visit._meta.concrete_fields
_VISIT = f"""
SELECT {", ".join(f"visit.{field.column}" for field in _FIELDS)},
    version.number, version.content, clinic.id, clinic.name, clinic.time_zone
FROM intake_visit visit
CROSS JOIN clinic_clinic clinic
LEFT JOIN intake_scriptversion version ON version.id = visit.version_id
WHERE visit.id = %s
"""
_PAIRED = "AND EXISTS (SELECT 1 FROM clinic_tablet WHERE id = %s AND token_digest = %s)"
_REPEAT = "SELECT turn FROM intake_message WHERE visit_id = %s AND client_id = %s"
_ANSWERS = """
SELECT question, status, items, words, private_words, doubt FROM intake_answer WHERE visit_id = %s ORDER BY id
"""


def read_visit(visit_id: UUID, *, lock: bool, if_paired: Tablet | None = None) -> Visit | None:
    """With its script and its clinic."""
    sql = _VISIT
    keys = [_key(visit_id)]
    database = connections["default"]
    if if_paired:
        sql = sql + _PAIRED
        keys = [*keys, if_paired.pk, if_paired.token_digest]
    if lock and database.features.has_select_for_update:
        sql += " FOR UPDATE OF visit"
    if not (row := _row(sql, *keys)):
        return None
    values, (number, content, *clinic) = list(row[: len(_FIELDS)]), row[len(_FIELDS) :]
    for place, column, convert in _converters():
        values[place] = convert(values[place], column, database)
    visit = Visit.from_db("default", [field.attname for field in _FIELDS], values)
    visit.clinic = Clinic.from_db("default", ["id", "name", "time_zone"], clinic)
    if visit.version_id:
        visit.version = ScriptVersion.from_db(
            "default", ["id", "number", "content"], [visit.version_id, number, content]
        )
    return visit


def turn_that_took(visit: Visit, client_id: UUID) -> int | None:
    row = _row(_REPEAT, _key(visit.pk), _key(client_id))
    return row[0] if row else None


def read_state(visit: Visit) -> State:
    """What the dialogue remembers, with the answers as their rows now stand."""
    with connection.cursor() as cursor:
        cursor.execute(_ANSWERS, [_key(visit.pk)])
        rows = cursor.fetchall()
    answers = {
        key: AnswerState(status, tuple(json.loads(items)), *rest) for key, status, items, *rest in rows
    }
    return State.model_validate(visit.state).model_copy(update={"answers": answers})


@cache
def _converters() -> list[tuple[int, Col, Callable[..., Any]]]:
    """What the ORM would do to each of a visit's values, which it works out afresh for every query."""
    columns = [field.get_col(Visit._meta.db_table) for field in _FIELDS]
    return [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


def _key(uuid: UUID | None) -> Any:
    return Visit._meta.pk.get_db_prep_value(uuid, connection)


def _row(sql: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Rows of one model, whose ids the database chooses. The rows are not told them."""
    if not rows:
        return
    database = connections["default"]
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for row in rows for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f"INSERT INTO {meta.db_table} ({columns}) VALUES {places}", values)


def update_row(row: models.Model, names: Collection[str]) -> None:
    database = connections["default"]
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in (*fields, meta.pk)]
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {changes} WHERE id = %s", values)
