"""Comparing typed text without regard to case, accents or punctuation."""

import re
import unicodedata
from functools import lru_cache

ACCENTS = re.compile(r"[\u0300-\u036f]")
# With the optional vowel points of Hebrew and Arabic.
_POINTS = re.compile(r"[\u0300-\u036f\u05b0-\u05bc\u064b-\u0655]")
# The vowel signs of Indic scripts, Thai and others are parts of words, though `\w` leaves them out.
SIGNS = "".join(sign for sign in map(chr, range(0x900, 0x1800)) if unicodedata.category(sign)[0] == "M")
WORD = re.compile(rf"(?:[^\W_]|[{SIGNS}])+(?:['’][^\W_]+)?")
# Scripts that put no space between words. Their characters are counted and compared one by one.
UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"


def tidy(text: str) -> str:
    """On one line, and otherwise as typed. The compatibility forms would turn 1½ into 11/2."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def scripts_of(text: str) -> set[str]:
    """By their Unicode names, such as LATIN and CJK."""
    return {unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha()}


def ascii_digits(text: str) -> str:
    return re.sub(r"[^\D0-9]", lambda digit: str(unicodedata.digit(digit[0])), text)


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
    return re.sub("['’]", "", " ".join(WORD.findall(unaccented(text))))


def unaccented(text: str) -> str:
    """Unlike `fold`, it keeps Korean syllables whole: "milk" and "none" begin with the same two letters."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _POINTS.sub("", unicodedata.normalize("NFD", text).lower()))
