"""Masking by allowing: a word is kept only if it is on a list that holds nothing about any patient."""

import re
from functools import cache

from evals.engine.judge.masking import EMAIL, MASK
from language.files import read_data
from language.folding import fold

# Any letter of any script, with its marks. An apostrophe or a slash joins, so that "o'neil" and a
# date are whole.
WORD = re.compile(r"[^\s\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f¿¡“”‘’…–—•]+(?:['’/][^\W_]+)*")
MASKS = re.compile(rf"{MASK}(?:[\s,.:@_-]*{MASK})+")
# These are capitalised in mid-sentence without being names.
CAPITALISED = re.compile(r"I(?:['’]\w+)?|[A-Z\d]{2,4}")
SENTENCE_START = re.compile(r"(?:^|[.?!:\n])[\s\"“‘¿¡(…]*$")
TITLE = re.compile(r"\b(?:[A-Z]|[DMS]r[sa]?|M[sx])\. *$")
PLACE = re.compile(r"(?:line|item|row|message|channel|speaker|file|than|has|past|over) $", re.IGNORECASE)


@cache
def _plain_words() -> frozenset[str]:
    lists = read_data("evals/engine/plain_words.yaml")
    return frozenset(" ".join(lists.values()).split())


def plain_speech(text: str) -> str:
    """A capital in mid-sentence marks a name, even one that is also a plain word."""

    text = EMAIL.sub(MASK, text)

    def kept(word: re.Match[str]) -> str:
        before = text[max(word.start() - 8, 0) : word.start()].rjust(1, ".")
        opens = SENTENCE_START.search(before) and not TITLE.search(before)
        is_name = word[0][0].isupper() and not opens and not CAPITALISED.fullmatch(word[0])
        return word[0] if _is_plain(word[0]) and not is_name else MASK

    return MASKS.sub(MASK, WORD.sub(kept, text))


def plain_message(text: str) -> str:
    """For our own message about a file, which can quote its name or its labels. A line's number stays."""

    def kept(word: re.Match[str]) -> str:
        is_place = word[0].isdecimal() and len(word[0]) < 7 and PLACE.search(text[: word.start()][-9:])
        return word[0] if is_place or _is_plain(word[0]) else MASK

    return MASKS.sub(MASK, WORD.sub(kept, text))


def is_plain_code(code: str) -> bool:
    """Such as "customer-ended-call", "UserHangup" or a status of three digits."""
    words = WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code))
    others = " ".join(word for word in words if not _is_plain(word))
    return 0 < len(words) <= 16 and bool(re.fullmatch(r"[0-9]{0,3}", others))


def _is_plain(word: str) -> bool:
    return fold(word).replace("’", "'") in _plain_words()
