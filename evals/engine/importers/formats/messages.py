"""Chat-completions message lists, and the like that testers' own scripts write as JSON or CSV."""

from dataclasses import replace
from typing import Any
from unicodedata import normalize

from evals.engine.call import Speaker
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.fields import first_of, plain_keys, plain_word
from evals.engine.importers.formats.stamps import Stamp, read_stamp, to_seconds
from evals.engine.importers.formats.text import without_notes
from evals.engine.importers.vocabulary import role_of

ROLES: dict[str, Speaker] = {"assistant": "agent", "user": "person"}
LISTS = ("messages", "transcript", "turns", "conversation", "dialogue", "utterances", "segments", "history")
LABELS = ("role", "speaker", "hablante")
TEXTS = ("content", "text", "message", "utterance", "transcript", "texto")
TIMES = ("start", "start_time", "timestamp", "time", "offset", "seconds", "hora")
CALL_IDS = ("call_id", "conversation_id", "session_id")


def is_utterance(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    keys = plain_keys(item).keys()
    return bool(keys & set(LABELS) and keys & {*TEXTS, "tool_calls", "function_call", "audio"})


def call_id(utterance: dict[str, Any]) -> Any:
    """A tool's message can have a `call_id` too, which names the tool call."""
    fields = plain_keys(utterance)
    return None if role_of(str(first_of(fields, LABELS))) == "silent" else first_of(fields, CALL_IDS)


def recognises(item: dict[str, Any]) -> bool:
    return _listed(plain_keys(item)) is not None


def read(item: dict[str, Any]) -> Draft:
    fields = plain_keys(item)
    rows = [_row(number, message) for number, message in enumerate(_listed(fields) or [], start=1)]
    spoken = [row for row in rows if role_of(row["label"]) != "silent"]
    stamps = [_stamp(first_of(row, TIMES)) for row in spoken]
    starts, began = to_seconds(stamps)
    speech = [_utterance(row, start) for row, start in zip(spoken, starts, strict=True)]
    # One speaker, however the label was capitalised.
    spellings = {said.label.casefold(): said.label for said in reversed(speech)}
    speech = [replace(said, label=spellings[said.label.casefold()]) for said in speech]
    is_chat = all("role" in row and row["label"] in ROLES for row in spoken)
    return Draft(
        "chat-completions" if is_chat else "transcript",
        str(first_of(fields, (*CALL_IDS, "id")) or ""),
        speech,
        ROLES if is_chat else None,
        channel="text" if fields.get("channel", "text" if is_chat else "voice") == "text" else "voice",
        recorded_by="system" if fields.get("recorded_by") == "system" else "tester",
        started_at=began,
    )


def _listed(fields: dict[str, Any]) -> list[Any] | None:
    lists = (fields[key] for key in LISTS if isinstance(fields.get(key), list))
    return next((listed for listed in lists if any(map(is_utterance, listed))), None)


def _row(number: int, message: Any) -> dict[str, Any]:
    row = plain_keys(message) if isinstance(message, dict) else {}
    label = first_of(row, LABELS)
    if not isinstance(label, str | int):
        raise ValueError(f"message {number} has no role or speaker")
    return row | {"label": plain_word(str(label)) if "role" in row else normalize("NFKC", str(label)).strip()}


def _stamp(value: Any) -> Stamp | None:
    return read_stamp(str(value)) if isinstance(value, str | int | float) else None


def _utterance(row: dict[str, Any], start: float | None) -> RawUtterance:
    text, cut_off = without_notes(_text(first_of(row, (*TEXTS, "refusal", "audio"))))
    return RawUtterance(row["label"], text, start, interrupted=cut_off or row.get("interrupted") is True)


def _text(content: Any) -> str:
    if isinstance(content, list):
        return " ".join(filter(None, map(_text, content)))
    if isinstance(content, dict):
        unsaid = content.get("type") in ("reasoning", "thinking", "tool_use", "tool_result")
        return "" if unsaid else _text(first_of(content, ("text", "transcript", "refusal")))
    return "" if content is None else str(content)
