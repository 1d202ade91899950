"""Our own shape."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field, TypeAdapter, ValidationError

from evals.engine.call import Note, Speaker
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.fields import Number, Payload, plain_keys

AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
ROLES: dict[str, Speaker] = {"agent": "agent", "person": "person", "staff": "staff"}
NOTES = TypeAdapter(list[Note])


class _Turn(Payload):
    speaker: Annotated[Speaker, AnyCase]
    text: str = ""
    start: Number | None = None
    end: Number | None = None
    interrupted: bool = False


class _Call(Payload):
    id: str | None = Field(None, validation_alias=AliasChoices("id", "call_id"))
    turns: list[_Turn] = []
    channel: Annotated[Literal["voice", "text"], AnyCase] = "voice"
    recorded_by: Annotated[Literal["system", "tester"], AnyCase] = "tester"
    started_at: datetime | None = None
    ended_by: Annotated[Literal["person", "agent", "transfer", "error"] | None, AnyCase] = None
    end_reason: str | None = None
    transfer_failed: bool = False


def recognises(item: dict[str, Any]) -> bool:
    fields = plain_keys(item)
    turns = fields.get("turns")
    if isinstance(turns, list) and turns and isinstance(turns[0], dict):
        return "role" not in turns[0] or "speaker" in turns[0]
    # Other exports use `turns` for a count.
    return "audit" in fields or ("turns" in fields and not isinstance(turns, int))


def read(item: dict[str, Any]) -> Draft:
    call = _Call.model_validate(item)
    fields = plain_keys(item)
    for number, turn in enumerate(fields.get("turns") or []):
        if plain_keys(turn).get("text") is None:
            raise ValueError(f"turns[{number}].text: Field required")
    audit = fields.get("audit")
    if not isinstance(audit, dict | str | None):
        raise ValueError("audit: Input should be an object or a string")
    if audit is None and fields.get("turns") is None:
        raise ValueError("turns: Field required")
    return Draft(
        "waitroom",
        utterances=[RawUtterance(t.speaker, t.text, t.start, t.end, t.interrupted) for t in call.turns],
        roles=ROLES,
        audit=audit,
        notes=_notes(fields.get("notes", [])),
        **call.model_dump(exclude={"turns"}),
    )


def _notes(value: Any) -> list[Note]:
    """`notes` of any other shape are the file's own, and ignored like every unknown key."""
    with suppress(ValidationError):
        return NOTES.validate_python(value)
    return []
