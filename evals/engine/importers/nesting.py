"""Finds the calls in JSON or in a table's rows, however they are named, nested or wrapped."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from evals.engine.importers import json_stream, limits, own_shape, platforms, text
from evals.engine.importers.draft import Draft
from evals.engine.importers.fields import add_facts, fact, flatten, plain_key, text_of
from evals.engine.importers.json_stream import END_OF_LIST, Item
from evals.engine.importers.rows import read_rows
from evals.engine.importers.vocabulary import is_named, role_of
from evals.engine.joining import shared_words

# Where in the file it stands, and the call or why there is none.
Placed = tuple[str, Draft | ValueError]
UNKNOWN = "no turns were recognised: nothing here has both a speaker and their words"
# Formats that are known only by their shape, and so take their facts from whatever encloses them.
GENERAL = ("transcript", "chat-completions", "text")


class _NoTurns(ValueError):
    """An error among a file's own items. Further in, it is only some other list."""


def read_items(items: Iterable[Item], agent: str | None) -> Iterator[Placed]:
    """Each item holds calls, or is one row of a call whose other rows stand beside it."""
    waiting = _Rows(agent)
    for place, value in items:
        if value is END_OF_LIST:
            yield from waiting.calls()
        elif isinstance(value, ValueError):
            yield place, waiting.spoil(value)
        elif (found := _calls_in(place, value, agent)) is None:
            yield from waiting.add(place, value)
        else:
            yield from waiting.calls()
            yield from found
    yield from waiting.calls()


class _Rows:
    """Rows that wait for the rest of their call. A log interleaves the calls that were going on at once."""

    def __init__(self, agent: str | None) -> None:
        self.agent = agent
        self.by_call: dict[str, tuple[str, list[Any]]] = {}
        self.current = ""
        self.count = 0
        self.spoiled: set[str] = set()

    def add(self, place: str, row: Any) -> Iterator[Placed]:
        fields = flatten(row) if isinstance(row, dict) else {}
        # A tool's message can have a `call_id` too, and a spreadsheet may give the id on a first row only.
        if role_of(str(fields.get("role"))) != "silent" and "function" not in str(fields.get("type")):
            named = fact(fields, "call_id") or (fact(fields, "group") if len(fields) > 2 else "")
            if named and "" in self.by_call:
                self.by_call[named] = self.by_call.pop("")
            self.current = named or self.current
        start, rows = self.by_call.pop(self.current, (place, []))
        self.by_call[self.current] = (start, rows)
        rows.append(row)
        self.count += 1
        if self.count > limits.WAITING_ROWS:
            if len(self.by_call) == 1:
                raise ValueError(f"{start}: a call may have {limits.WAITING_ROWS:,} rows, which is the limit")
            yield from self._read(next(iter(self.by_call)))

    def spoil(self, error: ValueError) -> ValueError:
        if self.current not in self.by_call:
            return error
        self.spoiled.add(self.current)
        return ValueError(f"{error}. The call that it is part of was not judged")

    def calls(self) -> Iterator[Placed]:
        for call in list(self.by_call):
            yield from self._read(call)
        self.current = ""

    def _read(self, call: str) -> Iterator[Placed]:
        place, rows = self.by_call.pop(call)
        self.count -= len(rows)
        if call in self.spoiled:
            return self.spoiled.remove(call)
        try:
            if all(isinstance(row, str) for row in rows):
                drafts = _in_string("\n".join(rows), self.agent)
            else:
                drafts = platforms.read_bare_list(rows) or list(filter(None, [read_rows(rows)]))
        except ValueError as error:
            yield place, error
            return
        yield from ((f"the call from {place}", draft) for draft in drafts)
        if not drafts:
            yield place, _NoTurns(UNKNOWN)


def _calls_in(place: str, value: Any, agent: str | None) -> list[Placed] | None:
    """None if it holds no calls. Empty if it is a platform's event about something else."""
    try:
        if isinstance(value, dict):
            return _in_object(place, value, agent)
        if isinstance(value, list):
            numbered = ((f"{place}, item {number}", item) for number, item in enumerate(value, start=1))
            found = list(read_items(numbered, agent))
            return None if all(isinstance(call, _NoTurns) for _, call in found) else found
        drafts = _in_string(value, agent) if isinstance(value, str) else []
        return [(place, draft) for draft in drafts] or None
    except ValueError as error:
        return [(place, error)]


def _in_object(place: str, value: dict[str, Any], agent: str | None) -> list[Placed] | None:
    if draft := own_shape.read(value):
        return [(place, draft)]
    fields = flatten(value)
    if text_of(fields, "role") or (text_of(fields, "speaker") and "transcript" not in fields):
        return None
    known = platforms.read(value, fields)
    # Other tools borrow a platform's keys, and give the speakers names of their own.
    if known is not None and (not known or set(known[0].roles or known[0].labels) & set(known[0].labels)):
        return [(place, draft) for draft in known]
    found = _choose(_children(place, value, agent))
    if not found:
        return [(place, draft) for draft in known or filter(None, [own_shape.read_tier1(value)])] or found
    if len(found) == 1 and isinstance(only := found[0][1], Draft) and only.format in GENERAL:
        only.audit = only.audit or own_shape.record_in(value)
        return [(place, add_facts(only, fields))]
    if len(found) == 1 and isinstance(only, Draft):
        only.date = only.date or add_facts(Draft("", []), fields).date
    return found


def _children(place: str, value: dict[str, Any], agent: str | None) -> dict[str, list[Placed]]:
    found = {}
    for key, child in value.items():
        if isinstance(child, str) and child.startswith(("{", "[{")):
            with suppress(ValueError):
                child = json_stream.parse(child)
        name = plain_key(key)
        calls = None if is_named("not_said", name) else _calls_in(f"{place}, {key}", child, agent)
        if calls is not None:
            found[name] = calls
    rows = [] if found else _rows_of(value)
    if rows and (draft := read_rows(rows)) and len(draft.labels) > 1:
        found[""] = [(place, draft)]
    return found


def _rows_of(value: dict[str, Any]) -> list[Any]:
    """A table that is no list: rows by their number, columns by their name, or a timed list for each side."""
    # A data frame saves each column as an object, keyed by the rows' numbers.
    value = {k: [*v.values()] if isinstance(v, dict) and "0" in v else v for k, v in value.items()}
    if len(value) > 1 and all(isinstance(row, dict) for row in value.values()):
        return list(value.values())
    lists = {key: each for key, each in value.items() if isinstance(each, list) and each}
    sides = list(filter(role_of, lists))
    if len(lists) > 1 and not sides and not any(isinstance(each[0], dict | list) for each in lists.values()):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=False)]
    rows = [{**row, "speaker": key} for key in sides for row in lists[key] if isinstance(row, dict)]
    return rows if all(any(is_named("start", plain_key(key)) for key in row) for row in rows) else []


def _choose(found: dict[str, list[Placed]]) -> list[Placed] | None:
    """One object often holds its call several times over: as rows, as one string, and quoted in a review."""
    found = {key: calls for key, calls in found.items() if not is_named("remark", key)} or found
    named = {key: calls for key, calls in found.items() if is_named("transcript", key)}
    drafts = {key: draft for key, calls in found.items() for _, draft in calls if isinstance(draft, Draft)}
    if len(found) < 2 or not drafts or any(len(calls) > 1 for calls in found.values()):
        return [call for calls in (named or found).values() for call in calls] if found else None
    # An object keyed by the calls' names holds several. The keys then look alike, or the ids differ.
    is_keyed = len({key[:2] for key in found}) == 1 or len({d.id or d.date for d in drafts.values()}) > 1
    if is_keyed and not named:
        for key, draft in drafts.items():
            draft.id = draft.id or key
        return [calls[0] for calls in found.values()]
    words = {key: " ".join(said.text for said in draft.speech) for key, draft in drafts.items()}

    def richness(key: str) -> tuple[bool, ...]:
        draft = drafts[key]
        is_whole = len(words[key]) >= 0.8 * max(map(len, words.values()))
        has_roles = draft.roles is None and all(map(role_of, draft.labels))
        timed = all(said.start for said in draft.speech)
        return len(draft.labels) > 1, is_whole, has_roles, key in named, timed, draft.format != "text"

    best = max(drafts, key=richness)
    for key in drafts:
        if (key in named) >= (best in named) and shared_words(words[key], words[best]) < 0.5:
            raise ValueError(f'"{best}" and "{key}" hold different words, and either could be the call')
    return found[best]


def _in_string(content: str, agent: str | None) -> list[Draft]:
    """Prose has colons too, but not two speakers of whom one has a role or speaks again."""
    found = text.read(content, agent) if content.count(":") + content.count("]") > 1 else ()
    drafts = [draft for _, draft in found if isinstance(draft, Draft) and len(draft.labels) > 1]
    return [draft for draft in drafts if any(map(role_of, draft.labels)) or draft.speech[len(draft.labels) :]]
