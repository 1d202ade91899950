"""Comparing typed text without regard to case, accents or punctuation."""

import re
import unicodedata
from functools import lru_cache

ACCENTS = re.compile(r"[\u0300-\u036f]")
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


def tidy(text: str) -> str:
    """On one line, and otherwise as typed. The compatibility forms would turn 1½ into 11/2."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def without_accents(text: str) -> str:
    """In lower case, and decomposed."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())


def fold(text: str) -> str:
    """As `without_accents`, but of the same length, so that a match's span fits the original."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


@lru_cache(1024)
def plain(text: str) -> str:
    """Its folded words with a space between them, and no apostrophes."""
    return re.sub("['’]", "", " ".join(WORD.findall(fold(unicodedata.normalize("NFC", text)))))
