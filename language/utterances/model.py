"""A linear model over hashed n-grams that guesses a clause's acts, for wordings that no pattern covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple
from zipfile import BadZipFile
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from language.screening import ModelUnavailable
from language.utterances.acts import Act
from language.utterances.preprocess import Reading
from language.utterances.resources import DATA, word_set
from language.utterances.tokens import STOPS, Token

BUCKETS = 1 << 16
LONGEST_CLAUSE = 18
NEGATION_REACH = 5
# A listed word stands for all the others on its list, so it gets several features' worth of say.
GROUP_WEIGHT = 3
Clause = Sequence[Token]
# Log-odds below this are of no interest to any rule.
FLOOR = -3.0
# Weights are whole numbers of this step, so that sums are exact and the same on every machine.
STEP = 0.01
CONTEXTS = (Act.ASKS_IDENTITY, Act.OFFERS_HUMAN)


def sentences(tokens: Clause) -> Iterator[Clause]:
    stops = [-1, *(at for at, token in enumerate(tokens) if token.word in STOPS), len(tokens)]
    return (tokens[start + 1 : end] for start, end in pairwise(stops) if end > start + 1)


def cuts(sentence: Clause) -> list[int]:
    """Where clauses begin. Speech-to-text has no punctuation, so this goes by the words that open one."""
    found = [0]
    for at, (before, token) in enumerate(pairwise(sentence), 1):
        pair = f"{token.word}_{sentence[at + 1].word}" if at + 1 < len(sentence) else ""
        opens = token.word in word_set("clause_openers") or pair in word_set("clause_openers")
        bound = before.word in word_set("clause_binders")
        if (opens and not bound and at - found[-1] > 1) or at - found[-1] >= LONGEST_CLAUSE:
            found.append(at)
    return [*found, len(sentence)]


def clauses(tokens: Clause) -> Iterator[Clause]:
    """Each clause alone and with its neighbour, since a cut may fall in the wrong place."""
    for sentence in sentences(tokens):
        edges = cuts(sentence)
        for width in (1, 2):
            yield from (sentence[start:end] for start, end in zip(edges, edges[width:], strict=False))


def bucket(feature: str) -> int:
    return crc32(feature.encode("utf-8", "replace")) % BUCKETS


@lru_cache(maxsize=20_000)
def word_buckets(word: str) -> tuple[int, ...]:
    """Pieces of a word, which carry over to its other endings and to misspellings."""
    padded = f"<{word[:20]}>"
    return tuple(bucket(f"c:{padded[at : at + 5]}") for at in range(0, max(min(len(padded) - 4, 4), 1)))


def buckets(clause: Clause, context: str) -> list[int]:
    """`context` names what the other side just did, so that one answer can mean different things."""
    symbols = ["<", *("PROPER" if token.kind == "PROPER" else token.symbol for token in clause), ">"]
    grams = [*symbols[1:-1], *map(" ".join, pairwise(symbols))]
    features = [*grams, *(f"{context}:{gram}" for gram in grams if context)]
    owner = ""
    for at, symbol in enumerate(symbols[1:-1], 1):
        features.append(" ".join(symbols[at - 1 : at + 2]))
        features += [f"{symbol}~{later}" for later in symbols[at + 2 : at + 5] if later != ">"]
        owner = next((whose for whose in ("speaker", "others") if symbol in word_set(whose)), owner)
        if clause[at - 1].word.removesuffix("s") in word_set("life"):
            features += [f"life:{owner}:{copy}" for copy in range(GROUP_WEIGHT)]
        if symbol in word_set("negations"):
            features += [f"not:{later}" for later in symbols[at + 1 : at + 1 + NEGATION_REACH]]
    pieces = (
        piece for token in clause if token.kind not in ("CODE", "NUM") for piece in word_buckets(token.word)
    )
    return sorted({*map(bucket, features), *pieces})


class Guess(NamedTuple):
    start: int
    end: int
    act: Act
    score: float


@dataclass(frozen=True)
class ActModel:
    acts: tuple[Act, ...]
    weights: NDArray[np.int16]
    bias: NDArray[np.int16]

    def guess(self, reading: Reading, context: str) -> Iterator[Guess]:
        for clause in clauses(reading.tokens):
            rows = buckets(clause, context)
            scores = STEP * (self.weights[rows].sum(axis=0) / len(rows) ** 0.5 + self.bias)
            for column in np.flatnonzero(scores > FLOOR):
                yield Guess(clause[0].start, clause[-1].end, self.acts[column], float(scores[column]))


@cache
def model(speaker: str) -> ActModel:
    path = DATA / f"{speaker}.npz"
    try:
        with path.open("rb") as file, np.load(file) as saved:
            acts = tuple(Act(act) for act in saved["acts"])
            return ActModel(
                acts, saved["weights"].reshape(BUCKETS, len(acts)), saved["bias"].reshape(len(acts))
            )
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise ModelUnavailable(
            f"The judge's model {path} could not be loaded ({error}). "
            "Reinstall Waitroom, or rebuild it with `python -m language.utterances.train`."
        ) from error
