"""Cuts a finding's quotation, without its identifiers. It goes by pattern, so nothing relies on it."""

import re
from collections.abc import Iterable, Iterator

from language.utterances.identifiers import LABELS
from language.utterances.patterns import term
from language.utterances.preprocess import Reading, Span, read

MASK = "••••"
QUOTE_LIMIT = 240
EMAIL = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,120}\w")
UNBRACKET = str.maketrans(dict.fromkeys("[]<>{}()*", " "))


def identifiers(reading: Reading) -> Iterator[Span]:
    yield from (address.span() for address in EMAIL.finditer(reading.text))
    for token in reading.tokens:
        if token.kind in ("CODE", "DATE", "SPELLED") or (token.kind == "NUM" and len(token.word) > 2):
            yield token.start, token.end
    for name in ("any_date", "street_address", "personal_name", "labelled_value"):
        yield from term(name).find(reading)
    for start, end in reading.asides:
        # A note in brackets is not speech, but a transcriber may have put anything there.
        inner = read(reading.text[start + 1 : end - 1].translate(UNBRACKET))
        yield from ((start + 1 + first, start + 1 + last) for first, last in identifiers(inner))


def hide(text: str, spans: Iterable[Span], start: int, end: int) -> str:
    pieces: list[str] = []
    at = start
    for first, last in sorted(spans):
        if last <= at or first >= end:
            continue
        if first > at or not pieces:
            pieces += [text[at:first], MASK]
        at = last
    return "".join([*pieces, text[at:end]])


def mask_identifiers(text: str) -> str:
    """Numbers that could identify someone, typed or spoken, and dates, addresses and full names."""
    return hide(text, identifiers(read(text)), 0, len(text))


def quote(reading: Reading, span: Span, data: Iterable[Span] = ()) -> str:
    """The sentence around a span. Masks come from the whole turn, so a cut cannot uncover half a number."""
    text = reading.text
    floor = max(span[0] - QUOTE_LIMIT // 4, 0)
    ceiling = min(span[0] + QUOTE_LIMIT, len(text))
    stops = [token for token in reading.within(floor, ceiling) if token.word in (".", "?")]
    start = max((token.end for token in stops if token.end <= span[0]), default=floor)
    end = min((token.end for token in stops if token.end >= span[1]), default=ceiling)
    values = [(value_start(reading, *given), given[1]) for given in data]
    words = hide(text, [*identifiers(reading), *values], start, end).strip()
    return ("…" if start == floor > 0 else "") + words + ("…" if end == ceiling < len(text) else "")


def value_start(reading: Reading, start: int, end: int) -> int:
    """Words that give data are hidden from their label on, since the value may be an ordinary word."""
    labels = [token for token in reading.within(start, end) if token.kind in LABELS]
    return labels[0].end + 1 if labels and labels[0].end + 1 < end else start
