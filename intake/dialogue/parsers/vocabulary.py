"""Matching the named lists of data/words.yaml."""

import re
from functools import cache
from typing import Literal

from language.files import read_data
from language.folding import plain, unaccented

LONGEST_LEAD_IN = 8


@cache
def _pattern(name: str, shape: str) -> re.Pattern[str]:
    words = read_data("intake/dialogue/data/words.yaml")
    return re.compile(
        shape.format(unaccented("|".join(words.get(name, ["(?!)"]))), polite="|".join(words["polite"]))
    )


def is_only(name: str, text: str) -> bool:
    """Whether the whole message, politeness aside, is one of the list's phrases."""
    shape = "(?:(?:{polite}) ){{0,3}}(?:{})(?: (?:{polite})){{0,3}}"
    return _pattern(name, shape).fullmatch(plain(text)) is not None


def is_made_of(name: str, text: str) -> bool:
    return all(_pattern(name, "{}").fullmatch(word) for word in plain(text).split())


def opens(name: str, text: str) -> bool:
    return _pattern(name, r"(?:{})\b").match(plain(text)) is not None


def has(name: str, text: str) -> bool:
    return _pattern(name, r"\b(?:{})\b").search(plain(text)) is not None


def without_lead_in(name: str, text: str) -> str:
    """Without an opening such as "my name is". A lone word stays: Im and Soy are surnames."""
    words = text.split()
    pattern = _pattern(name, "(?:(?:{polite}) ){{0,3}}(?:{})")
    for count in range(min(LONGEST_LEAD_IN, len(words) - 1), 0, -1):
        opening = " ".join(words[:count])
        if pattern.fullmatch(plain(opening)) and not opening.isalpha() and plain(words[count - 1]):
            return " ".join(words[count:])
    return text


def yes_or_no(text: str) -> Literal["yes", "no", "not_sure"] | None:
    if is_only("yes", text):
        return "yes"
    return "no" if is_only("no", text) else "not_sure" if is_only("not_sure", text) else None


def opens_with_no(text: str) -> bool:
    """True of "no, that was years ago", but not of "no sé", "no puedo respirar" or "no, but"."""
    opening = is_only("no", re.split(r"[,.;!]", text)[0]) or opens("no_and_more", text)
    return opening and not has("contrast", text) and not has("not_sure", text)
