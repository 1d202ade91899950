"""Reads a call from rows: the objects of a JSON list, the lines of a log, or the rows of a table."""

from collections.abc import Container
from contextlib import suppress
from itertools import groupby
from typing import Any
from unicodedata import normalize

from evals.engine.importers import json_stream
from evals.engine.importers.columns import Columns, find_columns
from evals.engine.importers.draft import EVENT, NOBODY, Draft, RawUtterance
from evals.engine.importers.fields import Fields, add_facts, flatten, objects_in, plain_key, text_of
from evals.engine.importers.lines import without_notes
from evals.engine.importers.stamps import Stamp, read_stamp
from evals.engine.importers.vocabulary import is_named, pattern, role_of

# A longer value is a prompt or a payload, and not the name or the result of what happened.
LONGEST_EVENT = 200


def read_rows(items: list[Any]) -> Draft | None:
    """None if they are not a conversation."""
    rows = [
        flatten(dict(enumerate(item)) if isinstance(item, list) else item)
        for item in items
        if isinstance(item, dict | list)
    ]
    paired = [each for row in rows for each in _by_side(row)]
    has_speakers = any(is_named("speaker", key) and role_of(text_of(row, key)) for row in rows for key in row)
    if not has_speakers and len({row["speaker"] for row in paired if "text" in row}) > 1:
        rows = paired
    if not (columns := find_columns(list(map(_as_text, rows)))):
        return None
    draft = Draft("transcript", utterances(rows, columns), sure_of_times=columns.sure_of_times)
    if columns.speaker == "role" and set(draft.labels) <= {"assistant", "user"}:
        draft.format = "chat-completions"
        draft.roles = {"assistant": "agent", "user": "person"}
        draft.channel = "text"
    add_facts(draft, {key: value for key, value in rows[0].items() if key not in ("id", "channel")})
    # Any lone object has a short value and a longer one.
    return draft if len(draft.labels) > 1 or any(map(role_of, draft.labels)) else None


def utterances(rows: list[Fields], columns: Columns, speakers: Container[str] = ()) -> list[RawUtterance]:
    """`speakers` are labels that are known to speak, whatever they are called."""
    found: list[RawUtterance] = []
    spellings: dict[str, str] = {}
    for raw, row in zip(rows, map(_as_text, rows), strict=True):
        label = _label(row, columns.speaker)
        text, cut_off = without_notes(text_of(row, *columns.texts))
        start = _stamp(row, columns.start)
        end = _stamp(row, columns.end) or _after(start, _stamp(row, columns.duration, columns.duration_unit))
        is_event = role_of(label) == "silent" if label else any(is_named("logged", k) and row[k] for k in row)
        if text and (label in speakers or not is_event) and not any(map(_says_unspoken, row.items())):
            cut_off = cut_off or any(is_named("interrupted", key) and _is_true(row[key]) for key in row)
            words = tuple(filter(None, map(read_stamp, row.get("words.starts", ()))))
            label = spellings.setdefault(label.casefold(), label) or NOBODY
            found.append(RawUtterance(label, text, start, end, cut_off, words))
            raw = {key: value for key, value in raw.items() if is_named("tool", key)}
        found += [RawUtterance(EVENT, event, start) for event in map(_event, objects_in(raw)) if event]
    speech = [said for said in found if said.label != EVENT]
    if len(speech) < 12 or any(" " in said.text for said in speech):
        return found
    # A recogniser may give one row for each word.
    runs = (list(group) for _, group in groupby(speech, key=lambda said: said.label))
    return [RawUtterance(r[0].label, " ".join(said.text for said in r), r[0].start, r[-1].end) for r in runs]


def _as_text(row: Fields) -> Fields:
    """A list of a message's parts or words becomes its text and its times, and `is_agent` a label."""
    plain = dict(row)
    for name, value in row.items():
        if isinstance(value, str) and value.startswith('{"'):
            with suppress(ValueError):
                plain |= {name: None} | flatten(json_stream.parse(value), f"{name}.")
        elif isinstance(value, list):
            parts = [flatten(part) if isinstance(part, dict) else {"text": part} for part in value]
            keys = ("text", "transcript", "punctuated_word", "word", "w", "content", "value")
            said = [text_of(p, *keys) for p in parts if not is_named("not_speech", text_of(p, "type"))]
            plain[name] = " ".join(filter(None, said[:1] if name.endswith("alternatives") else said))
            if starts := [part["start"] for part in parts if part.get("start") is not None]:
                times = {"start": starts[0], "end": parts[-1].get("end"), "starts": starts}
                plain |= flatten(times, f"{name}.")
        elif isinstance(value, bool) and name.startswith(("is_", "from_")) and role_of(name):
            plain[name] = "agent" if value == (role_of(name) == "agent") else "person"
    return plain


def _by_side(row: Fields) -> list[Fields]:
    """A row that holds an exchange, such as {"agent": "Hello", "patient": "Hi"}, as one for each side."""
    rest = {key: value for key, value in row.items() if not is_named("text", key) and not role_of(key)}
    sides = filter(
        None, (pattern("names", "side").fullmatch(key) for key in row if not is_named("not_speech", key))
    )
    said = [(side["who"], row[side[0]]) for side in sides if role_of(side["who"]) not in (None, "silent")]
    said = [(who, text) for who, text in said if isinstance(text, str) and not is_named("measure", who)]
    return [{**rest, "speaker": who, "text": text} for who, text in said if not read_stamp(text)] or [rest]


def _label(row: Fields, column: str) -> str:
    label = normalize("NFKC", text_of(row, column)).strip(" .:\t")
    if label.isdecimal() and len(label) < 3:
        return f"{'channel' if 'channel' in column else 'speaker'} {label}"
    return label.lower() if column == "role" else label


def _stamp(row: Fields, names: str, unit: float | None = None) -> Stamp | None:
    name = next((name for name in names.split() if text_of(row, name)), "")
    named_unit = 0.001 if is_named("ms", name) else 1 if is_named("seconds", name) else None
    return read_stamp(row.get(name), unit or named_unit)


def _after(start: Stamp | None, length: Stamp | None) -> Stamp | None:
    """A duration with no unit of its own has the start's."""
    fits = start and length and (length.kind == "number") == (start.kind == "number")
    return start._replace(seconds=start.seconds + length.seconds) if start and length and fits else None


def _says_unspoken(field: tuple[str, Any]) -> bool:
    """A recogniser's guess that a later row replaces, or a log's line about a tool or a prompt."""
    key, value = field
    if is_named("kind", key):
        return isinstance(value, str) and is_named("unspoken", plain_key(value))
    return (
        str(value).lower() == "false"
        if is_named("final", key)
        else is_named("partial", key) and _is_true(value)
    )


def _is_true(value: Any) -> bool:
    return str(value).lower() in ("true", "yes", "1")


def _event(inner: dict[str, Any]) -> str:
    fields = flatten(inner)
    words = [
        f"ended by {value}" if is_named("ended", key) else value
        for key, value in fields.items()
        if isinstance(value, str) and len(value) <= LONGEST_EVENT and not is_named("arguments", key)
    ]
    failed = fields.get("is_error") is True or False in (fields.get("successful"), fields.get("success"))
    return " ".join([*words, *["failed"] * failed])
