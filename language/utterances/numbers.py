"""Numbers and identifiers, typed or spoken, joined into one token each."""

import re
from functools import cache

from language.utterances.resources import load, word_set
from language.utterances.tokens import Token

CLOCK = re.compile(r"(1[0-2]|[1-9])[0-5][05]")
ORDINAL = re.compile(r"\d\d?(st|nd|rd|th|ro|do|to)")
REPEATS = {"double": 2, "triple": 3, "doble": 2}


@cache
def values() -> dict[str, str]:
    return {word: value for value, words in load("spellings")["numbers"].items() for word in words.split()}


def is_number(token: Token) -> bool:
    return not token.kind and (token.word in values() or any(map(str.isdigit, token.word)))


def is_letter(token: Token, text: str) -> bool:
    said = text[token.start : token.end]
    prefix = len(said) <= 4 and said.isupper() and text[token.end : token.end + 1] == "-"
    single = len(said) == 1 and said.isalpha()
    return not token.kind and (single or prefix or token.word in word_set("letter_names"))


def digits_of(run: list[Token]) -> str:
    """The digits that a run stands for, so that "fifty six" and "56" compare equal."""
    digits = ""
    previous = ""
    for token in run:
        value = values().get(token.word) or "".join(filter(str.isdigit, token.word))
        value = "0" if token.word == "oh" else value
        if len(value) == 1 and value != "0" and previous in word_set("tens"):
            digits = digits[:-1]
        digits += value * REPEATS.get(previous, 1)
        previous = previous if token.word == "y" else token.word
    return digits


def kind_of(run: list[Token], text: str) -> str:
    digits = digits_of(run)
    spoken = not any(character.isdigit() for token in run for character in token.word)
    if len(run) == 1 and ORDINAL.fullmatch(run[0].word):
        return "NUM"
    if spoken and len(run) <= 3 and CLOCK.fullmatch(digits) and len(run) < len(digits) + (len(run) == 3):
        return "NUM"
    lettered = any(is_letter(token, text) and token.word not in ("y", "a") for token in run)
    mixed = not spoken and any(not token.word.isdigit() for token in run)
    return (
        "CODE" if len(digits) >= 4 or (digits and len(run) + len(digits) > 3 and lettered) or mixed else "NUM"
    )


def run_end(tokens: list[Token], start: int, text: str) -> int:
    """One past the last token that could belong to an identifier beginning at `start`."""
    at = start
    while at < len(tokens):
        token = tokens[at]
        if (
            is_number(token)
            or is_letter(token, text)
            or (at > start and token.word in word_set("number_glue"))
        ):
            at += 1
        elif at > start and (token.word, *(t.word for t in tokens[at + 1 : at + 2])) in (
            ("as", "in"),
            ("como", "en"),
        ):
            at += 3
        elif at > start and token.word in ("de", "for", "like") and len(tokens[at - 1].word) == 1:
            spells = tokens[at + 1 : at + 2] and tokens[at + 1].word[0] == tokens[at - 1].word.replace(
                "-", ""
            )
            if not spells:
                break
            at += 2
        else:
            break
    return min(at, len(tokens))


def trim(run: list[Token]) -> tuple[int, int]:
    """The part of a run without the small words at its edges, such as the "a" of "a two day wait"."""
    loose = word_set("number_glue") | {"a", "i", "y", "o"}
    first = 0
    last = len(run)
    if len(run) > 1 and run[0].word in ("a", "i", "y", "o") and len(run) < 4:
        first = 1
    while last > first and run[last - 1].word in loose:
        last -= 1
    return first, last


def join_numbers(tokens: list[Token], text: str) -> list[Token]:
    """NUM is a count, a day or a time. CODE is long enough to identify something. SPELLED is letters."""
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        run = tokens[at : max(run_end(tokens, at, text), at + 1)]
        first, last = trim(run)
        core = run[first:last]
        numeric = any(map(is_number, core)) and not (
            len(core) == 1 and core[0].word in word_set("also_words")
        )
        if numeric or len(core) >= 4:
            kind = kind_of(core, text) if numeric else "SPELLED"
            joined = Token(
                digits_of(core) or "".join(t.word for t in core), core[0].start, core[-1].end, kind
            )
            result += [*run[:first], joined, *run[last:]]
        else:
            result += run
        at += len(run)
    return result
