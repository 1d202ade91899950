"""The reads that every ping and every turn make.

They are SQL because building a query through the ORM costs ten times what running it does. They are few
because each trip to PostgreSQL also costs the thread its hold on Python.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.db import connection, connections
from django.db.models.expressions import Col

from clinic.models import Clinic, Tablet
from intake.dialogue.state import Answer, State
from intake.models import ScriptVersion, Visit

_PULSE = """
SELECT visit.turns, visit.on_screen_until >= %s
FROM clinic_tablet tablet
LEFT JOIN intake_visit visit ON visit.id = %s AND visit.on_screen_until IS NOT NULL
WHERE tablet.id = %s AND tablet.token_digest = %s
"""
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


@dataclass(frozen=True)
class Pulse:
    # None when the visit is no longer on the screen, or there is none.
    turns: int | None
    stays_on_screen: bool


def pulse_of(tablet: Tablet, visit_id: UUID | None, *, staying_until: datetime) -> Pulse | None:
    """None when the tablet's pairing has ended."""
    moment = connection.ops.adapt_datetimefield_value(staying_until)
    row = _row(_PULSE, moment, _key(visit_id), tablet.pk, tablet.token_digest)
    return Pulse(row[0], bool(row[1])) if row else None


def read_visit(visit_id: UUID, *, lock: bool, if_paired: Tablet | None = None) -> Visit | None:
    """With its script and its clinic."""
    sql, keys, database = _VISIT, [_key(visit_id)], connections["default"]
    if if_paired:
        sql, keys = sql + _PAIRED, [*keys, if_paired.pk, if_paired.token_digest]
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
    answers = {key: Answer(status, tuple(json.loads(items)), *rest) for key, status, items, *rest in rows}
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
