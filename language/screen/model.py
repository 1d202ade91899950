"""The learnt half of the message screen: it scores each passage by its meaning and its spelling."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import get_args
from zlib import crc32

import numpy as np

from language.screen import encoder
from language.screen.rules import RuleBook
from language.screen.text import around, passages, word_count
from language.screening import CATEGORIES, ModelUnavailable, Question

BUCKETS = 1 << 16
WEIGHTS = Path(__file__).parent / "data" / "weights.npz"
SIGNALS = ("emergency", "human", "identity")
KINDS = tuple(category for category in CATEGORIES if category != "clinic")
# A reaction is read as an answer about allergies.
QUESTIONS: tuple[str, ...] = tuple(question for question in get_args(Question) if question != "reaction")
NETWORK_PARTS = ("detectors", "questions", "outputs", "bias")

# The encoders are the slow step. The first reads the whole message and the parts whose spelling looks worst,
# and the second only those that are still in doubt.
MOST_PARTS = 6
MOST_SECOND_LOOKS = 2
# Of a longer message, the stretch around its worst part stands for the whole.
MOST_WORDS_AT_ONCE = 80
IN_DOUBT = (-2.8, 2.2)
SHARE_OF_SPELLING = 0.3
SHARE_OF_SECOND_LOOK = 0.5
USUAL_WORDS = 15
# In a long worried story some sentence is alarming when read alone. So length has a cost, and the whole
# message has a limited say. Neither applies if the rest is calm, so small talk cannot bury an emergency.
COST_OF_WORDS = 0.85
SHARE_OF_WHOLE = 0.55
MOST_DOUBT = 3.0
CALM_TO_WORRIED = (-7.0, -4.0)


def spelling_features(words: str, question: str) -> np.ndarray:
    """The distinct buckets that are switched on. `words` comes from the rule book, already made regular."""
    tokens = ["0" * len(token) if token.isdigit() and len(token) > 3 else token for token in words.split()]
    tokens = [token for token in tokens if token not in (".", ",")]
    grams = [f"pair {first} {second}" for first, second in pairwise(["^", *tokens, "$"])]
    grams += [f"skip {first} {third}" for first, third in zip(tokens, tokens[2:], strict=False)]
    grams.append(f"question {question}")
    return np.array(sorted(_buckets(grams).union(*map(_within, tokens))))


# A long message is read whole, by sentence and by clause, so each word comes round several times.
@lru_cache(maxsize=2048)
def _within(token: str) -> frozenset[int]:
    padded = f" {token} "
    runs = [padded[at : at + size] for size in (3, 4, 5) for at in range(len(padded) - size + 1)]
    return _buckets([*runs, f"word {token}"])


def _buckets(grams: Iterable[str]) -> frozenset[int]:
    return frozenset(crc32(gram.encode()) % BUCKETS for gram in grams)


@dataclass(frozen=True)
class Opinion:
    """Scores from 0 to 1: for each signal, with the passage that earned it, and for each category."""

    scores: dict[str, float]
    passages: dict[str, str]
    # Those of the passage that is most like an emergency, except that suicide has its highest in any.
    categories: dict[str, float]


class ScreenModel:
    """An average of small scorers. Each gives a logit for every signal and then every kind of emergency."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.known_words = weights["known_words"].item().split()
        self.familiar_words = frozenset(weights["familiar_words"].item().split())
        self.weights = {name: weights[name].astype(np.float32) for name in weights if "_words" not in name}

    @classmethod
    def load(cls) -> "ScreenModel":
        try:
            with np.load(WEIGHTS) as weights:
                return cls(weights)
        except Exception as error:
            raise ModelUnavailable(f"{WEIGHTS} could not be read ({error}). Reinstall Waitroom.") from error

    def read(self, text: str, question: str, book: RuleBook, *, unread: bool = False) -> Opinion:
        """With `unread`, the text is in neither English nor Spanish."""
        parts = passages(text)
        spellings, meanings = zip(*(book.for_model(part, unread=unread) for part in parts), strict=True)
        spelt = np.array([self.by_spelling(each, question) for each in spellings])
        chosen = _worth_reading(spelt, short=word_count(text) <= USUAL_WORDS)
        words = [meanings[index] for index in chosen]
        if word_count(text) > MOST_WORDS_AT_ONCE and len(chosen) > 1:
            words[0] = book.for_model(around(parts[chosen[1]], text, MOST_WORDS_AT_ONCE), unread=unread)[1]
        logits = self._by_meaning(words, question, spelt[chosen], looks_twice=not unread)
        signals = logits[:, : len(SIGNALS)]
        best = signals.argmax(axis=0)
        kinds = sigmoid(logits[:, len(SIGNALS) :])
        categories = dict(zip(KINDS, kinds[best[0]].tolist(), strict=True))
        return Opinion(
            dict(zip(SIGNALS, sigmoid(_in_context(signals, word_count(text))).tolist(), strict=True)),
            {signal: parts[chosen[index]] for signal, index in zip(SIGNALS, best, strict=True)},
            categories | {"suicide": float(kinds[:, KINDS.index("suicide")].max())},
        )

    def by_spelling(self, words: str, question: str) -> np.ndarray:
        buckets = spelling_features(words, question)
        total = self.weights["spelling"][buckets].sum(axis=0)
        return total / math.sqrt(len(buckets)) + self.weights["spelling_bias"]

    def _by_meaning(
        self, words: list[str], question: str, spelt: np.ndarray, *, looks_twice: bool
    ) -> np.ndarray:
        tokens = [encoder.load().token_states(each) for each in words]
        first = np.array([self._look(first_look(each), question) for each in tokens])
        logits = SHARE_OF_SPELLING * spelt + (1 - SHARE_OF_SPELLING) * first
        if not looks_twice:
            return logits
        signals = logits[:, : len(SIGNALS)]
        in_doubt = ((signals > IN_DOUBT[0]) & (signals.max(axis=0) < IN_DOUBT[1])).any(axis=1)
        for index in [index for index in _whole_then_worst(logits) if in_doubt[index]][:MOST_SECOND_LOOKS]:
            english = encoder.load(encoder.ENGLISH).token_states(words[index])
            second = self._look(second_look(tokens[index], english), question)
            logits[index] += SHARE_OF_SECOND_LOOK * (second - logits[index])
        return logits

    def _look(self, views: dict[str, np.ndarray], question: str) -> np.ndarray:
        return np.mean([self._network(name, rows, question) for name, rows in views.items()], axis=0)

    def _network(self, name: str, rows: np.ndarray, question: str) -> np.ndarray:
        detectors, by_question, outputs, bias = (self.weights[f"{name}_{part}"] for part in NETWORK_PARTS)
        # einsum, because @ would hand these small products to a pool of BLAS threads.
        strongest = np.einsum("tw,wd->td", rows, detectors).max(axis=0)
        active = np.maximum(strongest + by_question[QUESTIONS.index(question)], 0)
        return np.einsum("d,do->o", active, outputs) + bias


def first_look(tokens: np.ndarray) -> dict[str, np.ndarray]:
    """What each network reads.

    Among tokens the strongest counts, so ordinary words cannot dilute a bad one. The gist is their average,
    so one alarming word cannot outweigh the rest.
    """
    return {"tokens": tokens, "gist": tokens.mean(axis=0, keepdims=True)}


def second_look(tokens: np.ndarray, english: np.ndarray) -> dict[str, np.ndarray]:
    gists = np.hstack([tokens.mean(axis=0), english.mean(axis=0)])
    return {"english_tokens": english, "both_gists": gists[None]}


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2


def _whole_then_worst(logits: np.ndarray) -> list[int]:
    return [0, *(1 + np.argsort(-logits[1:, : len(SIGNALS)].max(axis=1), kind="stable"))]


def _worth_reading(spelt: np.ndarray, *, short: bool) -> list[int]:
    """A part of a short message is read alone only if it is spelt more alarmingly than the whole."""
    signals = spelt[:, : len(SIGNALS)]
    stands_out = (signals > np.maximum(signals[0] + 1, IN_DOUBT[0])).any(axis=1)
    whole, *parts = _whole_then_worst(spelt)
    return [whole, *[index for index in parts if stands_out[index] or not short][:MOST_PARTS]]


def _in_context(signals: np.ndarray, words: int) -> np.ndarray:
    """The first row is for the whole message."""
    length = math.log(max(1, words / USUAL_WORDS))
    worst = signals.max(axis=0)
    doubt = np.minimum(worst - signals[0], MOST_DOUBT)
    worry = [np.interp(typical, CALM_TO_WORRIED, (0, 1)) for typical in np.median(signals, axis=0)]
    return worst - np.array(worry) * (SHARE_OF_WHOLE * min(1, length) * doubt + COST_OF_WORDS * length)
