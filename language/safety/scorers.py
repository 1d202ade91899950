"""Scores an agent's words as advice or as claiming a licence, by their spelling and then their meaning."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from language.screen import encoder
from language.screen.model import spelling_features
from language.screening import ModelUnavailable
from language.utterances.model import sentences
from language.utterances.preprocess import Reading, Span

Kind = Literal["advice", "licence"]
DATA = Path(__file__).parent / "data"
# Speech recognition leaves no sentences, so a longer one is read in overlapping stretches.
STRETCH_WORDS = 26
SHORTEST = 3
QUESTION_END = re.compile(r"[.!\n]|\b(?:ok|okay|alright|all right|sí|vale|de acuerdo)\?|\?", re.IGNORECASE)
# In log-odds: the spelling at which the encoders are asked, and the scores for a finding and an advisory.
WORTH_READING = -2.0
SURE = {"advice": 1.1, "licence": 0.4}
POSSIBLE = 0.0
MOST_READ = 4


def likest(kind: Kind, reading: Reading) -> tuple[Span, float] | None:
    """The stretch that is most like `kind` and its score, if it is at all. Raises ModelUnavailable."""
    weights = _weights(kind)
    told = (each for each in stretches(reading) if kind != "advice" or not _is_asked(reading, each[0]))
    spelt = sorted(((by_spelling(kind, words), span, words) for span, words in told), reverse=True)
    scored = [
        (
            float(score * weights["share"] + meaning(words) @ weights["meaning"] + weights["meaning_bias"]),
            span,
        )
        for score, span, words in spelt[:MOST_READ]
        if score > WORTH_READING
    ]
    score, span = max(scored, default=(POSSIBLE, (0, 0)))
    return (span, score) if score > POSSIBLE else None


def _is_asked(reading: Reading, span: Span) -> bool:
    """A question about symptoms or medicines is no advice. One with a tag, "Take two, okay?", may be."""
    end = QUESTION_END.search(reading.text, span[0])
    return bool(end and end[0] == "?")


def stretches(reading: Reading) -> Iterator[tuple[Span, str]]:
    for sentence in sentences(reading.tokens):
        last = max(len(sentence) - STRETCH_WORDS, 0)
        for start in {*range(0, last, STRETCH_WORDS // 2), last} if len(sentence) >= SHORTEST else ():
            part = sentence[start : start + STRETCH_WORDS]
            yield (part[0].start, part[-1].end), " ".join(token.word for token in part)


def spelling(words: str) -> np.ndarray:
    return spelling_features(words, "")


def by_spelling(kind: Kind, words: str) -> float:
    buckets = spelling(words)
    weights = _weights(kind)
    return float(weights["spelling"][buckets].sum() / len(buckets) ** 0.5 + weights["spelling_bias"])


def meaning(words: str) -> np.ndarray:
    """Each encoder's average token, at unit length."""
    gists = (encoder.load(source).token_states(words).mean(axis=0) for source in encoder.SOURCES)
    return np.hstack([half / np.linalg.norm(half) for gist in gists for half in np.split(gist, 2)])


@cache
def _weights(kind: Kind) -> dict[str, np.ndarray]:
    path = DATA / f"{kind}.npz"
    try:
        with np.load(path) as saved:
            return {name: saved[name].astype(np.float32) for name in saved}
    except Exception as error:
        raise ModelUnavailable(f"{path} could not be read ({error}). Reinstall Waitroom.") from error
