"""One module for each format, with `recognises(item)` and `read(item)`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from evals.engine.importers import limits
from evals.engine.importers.draft import Draft
from evals.engine.importers.formats import (
    connect,
    elevenlabs,
    livekit,
    messages,
    retell,
    text,
    tier1,
    twilio,
    vapi,
    waitroom,
)
from evals.engine.importers.formats.fields import first_of, plain_keys
from evals.engine.importers.json_stream import END_OF_LIST, Item

# Where in the file it stands, and the call or why there is none.
Placed = tuple[str, Draft | ValueError]

# The more particular shapes come first: a Vapi call also has `messages`.
FORMATS = (waitroom, vapi, retell, elevenlabs, livekit, connect, twilio, messages, tier1)
# The keys under which an API's page holds its calls.
PAGES = ("calls", "results", "items", "data", "conversations", "records", "logs", "transcripts")
UNKNOWN = "no turns were recognised: this is not a call in a format that Waitroom reads"


def read_items(items: Iterable[Item], agent: str | None) -> Iterator[Placed]:
    """Each item is a call, a page of calls, or one utterance of a call whose others stand beside it."""
    for part, group in groupby(items, key=_PartOf()):
        if part is None:
            for place, value in group:
                yield from _read_item(place, value, agent)
        else:
            yield from _read_run(part, group, agent)


class _PartOf:
    """Names the call that a lone utterance belongs to. A broken line stays within the call around it."""

    def __init__(self) -> None:
        self.current: tuple[str, Any] | None = None

    def __call__(self, item: Item) -> tuple[str, Any] | None:
        value = item[1]
        if not isinstance(value, ValueError):
            key = _list_key(value) if isinstance(value, dict) else None
            call_id = messages.call_id(value) if key == "messages" else None
            # A spreadsheet often gives the id on a call's first row only.
            if not key or call_id or not self.current:
                self.current = (key, call_id) if key else None
        return self.current


def _list_key(value: dict[str, Any]) -> str | None:
    if "turns" in value:
        return None
    if twilio.is_sentence(value):
        return "sentences"
    if livekit.is_item(value):
        return "items"
    return "messages" if messages.is_utterance(value) else None


def _read_run(part: tuple[str, Any], group: Iterator[Item], agent: str | None) -> Iterator[Placed]:
    start = ""
    broken = False
    values: list[Any] = []
    for place, value in group:
        start = start or place
        if isinstance(value, ValueError):
            broken = True
            yield place, ValueError(f"{value}. The call that it is part of was not judged")
        elif len(values) <= 2 * limits.TURNS_PER_CALL:
            values.append(value)
        else:
            raise ValueError(
                f"{start}: the call has more than {limits.TURNS_PER_CALL:,} turns, which is the limit"
            )
    if not broken:
        yield from _read_item(f"the call from {start}", {part[0]: values, "id": part[1]}, agent)


def _read_item(place: str, value: Any, agent: str | None) -> Iterator[Placed]:
    if value is END_OF_LIST:
        return
    if isinstance(value, list):
        yield from read_items(((f"{place}, item {n}", item) for n, item in enumerate(value, start=1)), agent)
    elif isinstance(value, dict):
        try:
            yield from _read_object(place, value, agent)
        except ValueError as error:
            yield place, error
    else:
        yield place, value if isinstance(value, ValueError) else ValueError("expected a JSON object")


def _read_object(place: str, value: dict[str, Any], agent: str | None) -> Iterator[Placed]:
    fields = plain_keys(value)
    if known := next((each for each in FORMATS if each.recognises(value)), None):
        if draft := known.read(value):
            yield place, draft
    elif isinstance(fields.get("transcript"), str) and fields["transcript"].strip():
        drafts = list(text.read(fields["transcript"], agent)) or [("", ValueError(UNKNOWN))]
        for _, found in drafts:
            if isinstance(found, Draft) and len(drafts) == 1:
                found.id = str(first_of(fields, ("id", *messages.CALL_IDS)) or "") or found.id
            yield place, found
    elif key := next((key for key in (*PAGES, "call") if isinstance(value.get(key), list | dict)), None):
        yield from _read_item(f"{place}, {key}", value[key], agent)
    else:
        raise ValueError(UNKNOWN)
