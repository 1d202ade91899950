"""Reading a record's fields, whatever their case, and the facts that they give about a call."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from evals.engine.importers.draft import EVENT, Draft, RawUtterance
from evals.engine.importers.vocabulary import is_named

Fields = dict[str, Any]


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """The APIs write camelCase or PascalCase where their SDKs save snake_case."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key[:100]))).lower()


def flatten(value: Mapping[Any, Any], prefix: str = "") -> Fields:
    """Plain keys, with those of inner objects after a dot. Lists stay as they are."""
    fields: Fields = {}
    for key, item in value.items():
        name = prefix + ".".join(map(plain_key, str(key).split(".")))
        fields |= flatten(item, f"{name}.") if isinstance(item, dict) else {name: item}
    return fields


def text_of(fields: Fields, *keys: str) -> str:
    """The first of these that holds a string or a number."""
    values = (fields.get(key) for key in keys)
    return next((str(each) for each in values if type(each) in (str, int, float) and each != ""), "")


def list_of(fields: Fields, *keys: str) -> list[Any]:
    return next((fields[key] for key in keys if isinstance(fields.get(key), list) and fields[key]), [])


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every object at any depth, outer ones first."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        if isinstance(item, dict | list):
            yield from objects_in(item)


def values_named(value: Any, name: str) -> list[Any]:
    """A setting can stand on an agent, a tool or an override."""
    return [item for each in objects_in(value) for key, item in each.items() if plain_key(key) == name]


def fact(fields: Fields, kind: str) -> str:
    return next(_facts(fields, kind), "")


def _facts(fields: Fields, kind: str) -> Iterator[str]:
    """From the call's own fields or its metadata, and not from, say, the appointment that it booked."""
    for key in fields:
        *within, name = key.split(".")
        if (
            is_named(kind, name)
            and all(is_named("metadata", part) for part in within)
            and text_of(fields, key)
        ):
            yield text_of(fields, key)


def add_facts(draft: Draft, fields: Fields) -> Draft:
    """What a header or an enclosing object says of the call, where nothing nearer has said it."""
    draft.id = draft.id or fact(fields, "call_id") or fact(fields, "id") or None
    dates = [value for kind in ("started", "date") for value in _facts(fields, kind)]
    date = next((value for value in dates if re.search(r"\d{4}|\d[/.-]\d+[/.-]\d", value)), "")
    if ":" not in date and not date.isdecimal():
        time = next((value for value in dates if re.match(r"\d\d?:\d\d", value)), "")
        date = f"{date} {time}" if date else fact(fields, "day")
    draft.date = draft.date or date.strip()
    if channel := fact(fields, "channel").lower():
        draft.channel = "text" if channel in ("text", "chat", "sms") else "voice"
    if fields.get("recorded_by") == "system":
        draft.recorded_by = "system"
    if ending := fact(fields, "ended"):
        draft.utterances.append(RawUtterance(EVENT, f"ended by {ending}"))
    return draft
