"""Looks things up in vocabulary.toml."""

import re
import unicodedata
from functools import cache, lru_cache

from language.files import read_data

_DATA = read_data("evals/engine/importers/vocabulary.toml")


@cache
def pattern(table: str, key: str) -> re.Pattern[str]:
    return re.compile(_DATA[table][key], re.IGNORECASE)


def is_kind(kind: str, text: str) -> bool:
    """For a transcript's line, or a part of one."""
    return bool(pattern("transcript", kind).search(text[:2000]))


@lru_cache(maxsize=8192)
def is_named(kind: str, key: str) -> bool:
    """Whether a key, a column or a header's field has a name of this kind. It is given in snake case."""
    return bool(pattern("names", kind).search(key[:200]))


@lru_cache(maxsize=1024)
def role_of(label: str) -> str | None:
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", label[:100]))
    return next((role for role in _DATA["roles"] if pattern("roles", role).search(words)), None)
