"""Words as they were said, each with its place in the text."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from language.folding import without_accents
from language.utterances.resources import load

STOPS = (".", "?")
ASIDE = re.compile(
    r"\[[^\[\]]{1,120}\]|<[^<>]{1,80}>|\{[^{}]{1,80}\}|(?<![*\w])\*[^\W\d][^*\n]{1,80}\*(?!\*)"
)
PIECE = re.compile(
    r"(?P<date>\d{1,4}[/.-]\d{1,2}[/.-](?:\d{4}|\d\d)(?![\d-])|\d\d?/\d\d?(?!\d))"
    r"|(?P<time>\d\d?:\d\d|\d\d?[ap]m\b)"
    r"|(?P<money>\$ ?\d[\d,]{0,12}(?:\.\d\d)?)"
    r"|(?P<blank>\*{3,}|#{3,}|█+|•{3,}|\bx{3,}(?:-x+){0,4}\b)"
    r"|(?P<word>[^\W_][\w\u0300-\u036f]*(?:['’`´][^\W\d_]{1,2}\b|(?<=\d)\.\d+)?)"
    # "No, soy una IA" and "no soy una IA" are opposites, so that one comma counts as a full stop.
    r"|(?P<stop>[.!?;\n]+|¿|(?<=\bno)[,:…—]|(?<=\bno )[-–—])",
    re.IGNORECASE,
)
ABBREVIATIONS = frozenset({"dr", "dra", "mr", "mrs", "ms", "sr", "sra", "st", "ref", "num", "apt", "conf"})
KINDS = {"date": "DATE", "time": "TIME", "money": "MONEY", "blank": "REDACTED"}


class Token(NamedTuple):
    """`word` is folded to plain lower case. `kind` is its class, if it has one."""

    word: str
    start: int
    end: int
    kind: str = ""

    @property
    def symbol(self) -> str:
        """How patterns see the token. A word that may be part of a name ends in an apostrophe."""
        return f"{self.word}'" if self.kind == "PROPER" else self.kind or self.word


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    return without_accents(re.sub("[’`´]", "'", word))


def split(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    last = "."
    for piece in PIECE.finditer(text, start, len(text) if end is None else end):
        word = fold(piece[0])
        if piece.lastgroup == "stop":
            initial = len(last) == 1 and last.isalpha() and text[piece.start() - 2 : piece.start() - 1] == "."
            inside = text[piece.end() : piece.end() + 1].isalnum() and len(last) == 1
            if (
                last in STOPS
                or word.startswith("..")
                or (word == "." and (initial or inside or last in ABBREVIATIONS))
            ):
                continue
            word = "?" if "?" in word else "."
        last = word
        yield Token(word, piece.start(), piece.end(), KINDS.get(piece.lastgroup or "", ""))


class Phrases:
    """Finds the longest listed phrase that starts at a token."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = {tuple(phrase.split()): meaning for phrase, meaning in meanings.items()}
        self.longest: dict[str, int] = {}
        for words in self.meanings:
            self.longest[words[0]] = max(len(words), self.longest.get(words[0], 0))

    def scan(self, tokens: list[Token]) -> Iterator[tuple[list[Token], str | None]]:
        """Every token once: in a phrase with its meaning, or alone with None."""
        at = 0
        while at < len(tokens):
            run = tokens[at : at + 1]
            meaning = None
            for length in range(self.longest.get(tokens[at].word, 0), 0, -1):
                candidate = tokens[at : at + length]
                if (meaning := self.meanings.get(tuple(token.word for token in candidate))) is not None:
                    run = candidate
                    break
            yield run, meaning
            at += len(run)


@cache
def spellings() -> Phrases:
    table = load("spellings")["spellings"]
    return Phrases(
        {variant.strip(): usual for usual, variants in table.items() for variant in variants.split(",")}
    )


def respell(tokens: list[Token]) -> list[Token]:
    """Contractions written out, and "a i" or "a.i." as "ai", so that a pattern needs one spelling."""
    endings = load("spellings")["endings"]
    result = []
    for run, usual in spellings().scan(tokens):
        first = run[0]
        stem, apostrophe, ending = first.word.partition("'")
        if usual is not None:
            words = usual.split()
        elif apostrophe and ending == "t":
            words = [stem.removesuffix("n"), "not"]
        else:
            words = [stem, endings.get(ending, ending)] if apostrophe else [stem]
        result += [Token(word, first.start, run[-1].end, first.kind) for word in words]
    return result
