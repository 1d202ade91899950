"""An utterance made ready for patterns and the model, so that typed and transcribed speech look alike."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

from language.utterances.numbers import join_numbers
from language.utterances.resources import DATA, load, phrases, word_set
from language.utterances.tokens import ASIDE, STOPS, Phrases, Token, fold, respell, split

Span = tuple[int, int]
BRACKETED = re.compile(rf"{ASIDE.pattern}|\([^()\d]{{1,80}}\)")


@dataclass(frozen=True)
class Reading:
    text: str
    tokens: tuple[Token, ...]
    # What was taken out of the speech: notes such as "[typing]", and sounds such as "um".
    asides: tuple[Span, ...] = ()
    fillers: tuple[Token, ...] = ()

    @cached_property
    def line(self) -> str:
        """The tokens' symbols, between single spaces and full stops."""
        return f" . {' '.join(token.symbol for token in self.tokens)} . "

    @cached_property
    def offsets(self) -> list[int]:
        return list(accumulate((len(token.symbol) + 1 for token in self.tokens[:-1]), initial=3))

    def span(self, start: int, end: int) -> Span:
        """Where a stretch of `line` stands in the text."""
        first = max(bisect_right(self.offsets, start) - 1, 0)
        last = max(bisect_right(self.offsets, end - 1) - 1, first)
        if first < last and self.tokens[first].word in STOPS:
            first += 1
        return self.tokens[first].start, self.tokens[last].end

    def within(self, start: int, end: int) -> tuple[Token, ...]:
        first = bisect_right(self.tokens, start, key=lambda token: token.end)
        return self.tokens[first : bisect_right(self.tokens, end, key=lambda token: token.end)]


@cache
def classes() -> Phrases:
    return Phrases({phrase: kind for kind, listed in load("classes").items() for phrase in phrases(listed)})


@cache
def vocabulary() -> frozenset[str]:
    return frozenset((DATA / "vocabulary.txt").read_text("utf-8").split())


def is_ordinary(word: str) -> bool:
    known = vocabulary()
    return (
        word in known or word.removesuffix("s") in known or word.endswith(tuple(word_set("ordinary_endings")))
    )


def name_kind(token: Token, before: Token | None, text: str, cased: bool) -> str:
    """Capitals show a name where the writer uses them. Elsewhere, not being an ordinary word does."""
    capital = cased and text[token.start].isupper() and fold(text[token.start]) == token.word[:1]
    inside = before is not None and before.word not in STOPS
    if token.word in word_set("first_names") and (capital or not cased):
        return "NAME"
    if token.word in word_set("names_or_words") and capital and inside:
        return "NAME"
    if len(token.word) < 2 or not token.word.isalpha() or token.word in word_set("function_words"):
        return ""
    if cased:
        return "PROPER" if capital and (inside or not is_ordinary(token.word)) else ""
    return "" if is_ordinary(token.word) else "PROPER"


def uses_capitals(text: str) -> bool:
    """Whether capitals can be trusted to show names: not in all-lower, all-upper or Title Case text."""
    words = text.split()
    capitals = sum(word[0].isupper() for word in words)
    plain_start = bool(words) and words[0][0].islower()
    return 0 < capitals < max(0.9 * len(words), 6) and not plain_start and not text.isupper()


def classify(tokens: list[Token], text: str) -> list[Token]:
    cased = uses_capitals(text)
    result: list[Token] = []
    for run, kind in classes().scan(tokens):
        token = run[0]
        if kind:
            token = Token(" ".join(part.word for part in run), token.start, run[-1].end, kind)
        elif not token.kind:
            token = token._replace(kind=name_kind(token, result[-1] if result else None, text, cased))
        result.append(token)
    return result


@cache
def sound(name: str) -> re.Pattern[str]:
    return re.compile(load("sounds")[name], re.VERBOSE)


def is_aside(note: str) -> bool:
    """Round brackets and asterisks also hold speech, as in "Ava (an AI)", so they must name a sound."""
    return note[0] not in "(*" or any(
        sound(name).search(fold(note)) for name in ("breathing", "typing", "ambience", "other")
    )


def spelled_out(token: Token, text: str) -> Token:
    """In capitals, "DOS" is a date of service and not the Spanish two."""
    is_label = text[token.start : token.end] == "DOS" and not text.isupper()
    return token._replace(word="dateofservice") if is_label else token


def read(text: str) -> Reading:
    tokens: list[Token] = []
    asides = []
    at = 0
    for note in BRACKETED.finditer(text):
        redacted = sound("redacted").search(fold(note[0])) and note[0][0] != "*"
        if redacted or is_aside(note[0]):
            tokens += split(text, at, note.start())
            at = note.end()
            if redacted:
                tokens.append(Token("redacted", *note.span(), "REDACTED"))
            else:
                asides.append(note.span())
    tokens = respell([spelled_out(token, text) for token in (*tokens, *split(text, at))])
    fillers = {token for token in tokens if sound("filler").fullmatch(token.word)}
    speech = join_numbers([token for token in tokens if token not in fillers], text)
    return Reading(
        text, tuple(classify(speech, text)), tuple(asides), tuple(sorted(fillers, key=lambda t: t.start))
    )
