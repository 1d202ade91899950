"""Looks things up in vocabulary.toml."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from evals.engine.call import Note
from language.files import read_data

_DATA = read_data("evals/engine/importers/vocabulary.toml")


@cache
def pattern(table: str, key: str) -> re.Pattern[str]:
    return re.compile(_DATA[table][key], re.IGNORECASE)


@lru_cache(maxsize=1024)
def role_of(label: str) -> str | None:
    words = unicodedata.normalize("NFKC", label[:100]).replace("_", " ")
    return next((role for role in _DATA["roles"] if pattern("roles", role).search(words)), None)


def ended_by(source: str, reason: str | None) -> Any:
    rules = _DATA["endings"].get(source, {})
    return next((who for who, rule in rules.items() if re.search(rule, reason or "", re.IGNORECASE)), None)


def note(code: str) -> Note:
    test, message = _DATA["notes"][code]
    return Note(test=test, code=code, message=message)


def is_our_note(found: Note) -> bool:
    return found.code in _DATA["notes"] and found == note(found.code)
