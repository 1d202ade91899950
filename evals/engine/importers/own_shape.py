"""Our own shape, which is checked strictly, and bare Tier 1 records."""

import re
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from evals.engine.call import TIER1_FIELDS, Call, Note, Speaker
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.fields import Fields, fact, flatten, plain_key, text_of
from evals.engine.importers.stamps import Stamp
from evals.engine.importers.vocabulary import is_named

ROLES: dict[str, Speaker] = {"agent": "agent", "person": "person", "staff": "staff"}
NOTES = TypeAdapter(tuple[Note, ...])
CHOICES = ("speaker", "channel", "recorded_by", "ended_by")
# Day and month in either order, a count of days, or a rounded number: each has lost part of the instant.
REWRITTEN = re.compile(r"\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b.*|\d{5}([.,]\d+)?|[\d.,]+E\+\d+")


def read(item: dict[str, Any]) -> Draft | None:
    """None unless it has our keys and our speakers. Any other `turns` are read by their shape."""
    fields = _given(item)
    turns = fields.get(
        "turns", [] if "audit" in fields and not any(is_named("transcript", k) for k in fields) else None
    )
    if not isinstance(turns, list) or not all(isinstance(turn, dict) for turn in turns):
        return None
    turns = list(map(_given, turns))
    if not all(map(_is_ours, turns)):
        return None
    if not isinstance(fields.get("audit"), dict | str | None):
        raise ValueError("audit: Input should be an object or a string")
    given_id = text_of(fields, "id", "call_id")
    call = Call.model_validate(
        fields | {"id": given_id, "turns": turns, "notes": _notes(fields), "heard": None}
    )
    said = [
        RawUtterance(
            t.speaker,
            t.text,
            _at(t.start),
            _at(t.end),
            t.interrupted,
            tuple(filter(None, map(_at, t.word_starts))),
        )
        for t in call.turns
    ]
    facts = call.model_dump(exclude={"turns", "started_at", "notes", "heard"})
    date = call.started_at.isoformat() if call.started_at else ""
    return Draft("waitroom", said, roles=ROLES, date=date, notes=list(call.notes), **facts)


def read_tier1(item: dict[str, Any]) -> Draft | None:
    fields = flatten(item)
    record = {name: fields[name.lower()] for name in TIER1_FIELDS if name.lower() in fields}
    call_id = text_of(fields, "id") or fact(fields, "call_id")
    return Draft("tier1", [], call_id, recorded_by="system", audit=record) if record else None


def record_in(item: dict[str, Any]) -> dict[str, Any] | str | None:
    """The Tier 1 record that stands beside a transcript."""
    if isinstance(audit := _given(item).get("audit"), dict | str):
        return audit
    beside = read_tier1(item)
    return beside.audit if beside else None


def spreadsheet_problem(row: dict[str, str | None]) -> ValueError | None:
    for column, cell in row.items():
        if column.upper() in TIER1_FIELDS[:4] and REWRITTEN.fullmatch(cell or ""):
            why = "which could mean more than one instant. Export it with times such as 2026-11-03T15:04:05Z"
            return ValueError(f'{column.upper()} is "{cell!s:.40}", {why}')
    is_empty = not any(row.get(name.lower()) for name in TIER1_FIELDS)
    return ValueError("the row has none of the six Tier 1 fields") if is_empty else None


def with_nulls(row: dict[str, str | None]) -> dict[str, str | None]:
    """A spreadsheet has no null, and each program writes its own word for one."""
    nulls = {name.lower(): ("null", "none", "nan", "nat", "\\n") for name in TIER1_FIELDS[:4]}
    return {key: None if str(cell).lower() in nulls.get(key, ["null"]) else cell for key, cell in row.items()}


def _given(item: dict[str, Any]) -> Fields:
    fields = {plain_key(key): value for key, value in item.items() if value is not None}
    chosen = {key: fields[key].strip().lower() for key in CHOICES if isinstance(fields.get(key), str)}
    return {key: value for key, value in (fields | chosen).items() if value != "" or key == "text"}


def _is_ours(turn: Fields) -> bool:
    other_words = "text" not in turn and any(isinstance(turn[key], str) for key in turn if key != "speaker")
    other_time = "start" not in turn and any(is_named("start", key) for key in turn)
    return turn.get("speaker") in tuple(ROLES) and not other_words and not other_time


def _notes(fields: Fields) -> tuple[Note, ...]:
    """`notes` of any other shape are the file's own, and ignored like every unknown key."""
    with suppress(ValidationError):
        return NOTES.validate_python(fields.get("notes", ()))
    return ()


def _at(seconds: float | None) -> Stamp | None:
    if seconds is not None and abs(seconds) >= 1e15:
        raise ValueError("turns: a time is too large to be seconds from the start of the call")
    return None if seconds is None else Stamp(seconds, "elapsed")
