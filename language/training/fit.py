"""From examples to the arrays that the screen's model loads."""

import os
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse
from sentencepiece import SentencePieceProcessor
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from language.lexicon import suggestions
from language.screen import encoder
from language.screen.languages import READ, unread_language
from language.screen.model import (
    BUCKETS,
    KINDS,
    NETWORK_PARTS,
    QUESTIONS,
    SIGNALS,
    first_look,
    second_look,
    sigmoid,
    spelling_features,
)
from language.screen.rules import NAME_QUESTIONS, RuleBook
from language.screen.text import only_words
from language.training.examples import Example, with_variants

NETWORKS = 2
DETECTORS = 160
EPOCHS = 10
BATCH = 32
DROPOUT = 0.15
LEARNING_RATE = 1.5e-3
WEIGHT_DECAY = 0.1
OUTPUTS = [set(KINDS), {"human"}, {"identity"}, *({kind} for kind in KINDS)]


def fit_network(
    name: str, states: list[np.ndarray], questions: np.ndarray, targets: np.ndarray
) -> dict[str, np.ndarray]:
    """Several small networks side by side, whose average is steadier than any one."""
    sample = np.vstack(states[::10]).astype(np.float32)
    centre = sample.mean(axis=0)
    spread = sample.std(axis=0)
    scaled = [((tokens - centre) / spread).astype(np.float16) for tokens in states]
    fits = [_fit(scaled, questions, targets, np.random.default_rng(seed)) for seed in range(NETWORKS)]
    detectors = np.hstack([fit[0] for fit in fits]) / spread[:, None]
    parts = (
        detectors,
        np.hstack([fit[1] + fit[2] for fit in fits]) - centre @ detectors,
        np.vstack([fit[3] for fit in fits]) / NETWORKS,
        np.mean([fit[4] for fit in fits], axis=0),
    )
    return {f"{name}_{part}": array for part, array in zip(NETWORK_PARTS, parts, strict=True)}


def _fit(
    states: list[np.ndarray], questions: np.ndarray, targets: np.ndarray, rng: np.random.Generator
) -> list[np.ndarray]:
    """AdamW, with a rate that falls to zero."""
    width = states[0].shape[1]
    outputs = targets.shape[1]
    start = [
        rng.normal(0, 0.5 / np.sqrt(width), (width, DETECTORS)),
        np.zeros((len(QUESTIONS), DETECTORS)),
        np.zeros(DETECTORS),
        np.zeros((DETECTORS, outputs)),
        np.full(outputs, -2),
    ]
    weights = [each.astype(np.float32) for each in start]
    means = [0 * each for each in weights]
    squares = [0 * each for each in weights]
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(rng.permutation(len(states)), len(states) // BATCH)
    ]
    for step, batch in enumerate(batches, start=1):
        slopes = gradients(weights, [states[index] for index in batch], questions[batch], targets[batch], rng)
        rate = LEARNING_RATE * (1 - step / len(batches))
        for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + WEIGHT_DECAY * weight)
    return weights


def gradients(
    weights: list[np.ndarray],
    states: list[np.ndarray],
    questions: np.ndarray,
    targets: np.ndarray,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """Of the cross-entropy, in which the signals count for more than the categories."""
    detectors, by_question, detector_bias, outputs, output_bias = weights
    lengths = [len(tokens) for tokens in states]
    tokens = np.vstack(states).astype(np.float32)
    tokens *= _dropout(tokens.shape, rng)
    detected = tokens @ detectors
    strongest = np.maximum.reduceat(detected, np.cumsum([0, *lengths[:-1]]))
    shifted = strongest + by_question[questions] + detector_bias
    gate = (shifted > 0) * _dropout(shifted.shape, rng)
    errors = (sigmoid((shifted * gate) @ outputs + output_bias) - targets) / len(states)
    errors[:, len(SIGNALS) :] *= 0.5
    back = errors @ outputs.T * gate
    winners = np.repeat(back, lengths, axis=0) * (detected == np.repeat(strongest, lengths, axis=0))
    asked = np.eye(len(QUESTIONS), dtype=np.float32)[questions]
    return [
        tokens.T @ winners,
        asked.T @ back,
        back.sum(axis=0),
        (shifted * gate).T @ errors,
        errors.sum(axis=0),
    ]


def _dropout(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    return (rng.random(shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)


def train(written: list[Example]) -> dict[str, np.ndarray]:
    read = [example for example in written if example.lang in READ]
    known = _known_words(read)
    familiar = _familiar_words(read)
    book = RuleBook(known)
    examples = with_variants(written, lambda text: _has_red_flag(book, text))
    unread = [unread_language(example.text, familiar) is not None for example in examples]
    texts = [book.for_model(each.text, unread=flag) for each, flag in zip(examples, unread, strict=True)]
    questions = [example.question for example in examples]
    targets = np.array([[bool(each.labels & wanted) for wanted in OUTPUTS] for each in examples], np.float32)
    weights = _fit_spelling(list(map(spelling_features, (text[0] for text in texts), questions)), targets)
    asked = np.array([QUESTIONS.index(question) for question in questions])
    # The encoders and NumPy release the GIL.
    with ThreadPoolExecutor(os.cpu_count()) as pool, threadpool_limits(1):
        views = list(pool.map(_views, (text[1] for text in texts), unread))

        def fit(name: str) -> dict[str, np.ndarray]:
            rows = [index for index, view in enumerate(views) if name in view]
            return fit_network(name, [views[index][name] for index in rows], asked[rows], targets[rows])

        for network in pool.map(fit, views[unread.index(False)]):
            weights |= network
    small = {name: array.astype(np.float16) for name, array in weights.items()}
    words = {"known_words": known, "familiar_words": sorted(familiar)}
    return small | {name: np.array(" ".join(each)) for name, each in words.items()}


def _has_red_flag(book: RuleBook, text: str) -> bool:
    hits = book.find(text, question="reason", age_days=None)
    return any(
        hit.certainty in ("present", "hedged", "doubtful", "mistyped") for hit in hits if hit.label in KINDS
    )


def _views(words: str, unread: bool) -> dict[str, np.ndarray]:
    tokens = encoder.load().token_states(words)
    views = first_look(tokens)
    if not unread:
        views |= second_look(tokens, encoder.load(encoder.ENGLISH).token_states(words))
    return {name: rows.astype(np.float16) for name, rows in views.items()}


def _known_words(examples: list[Example]) -> list[str]:
    """Words that are not typing slips: those written twice or more, and those the encoder knows whole."""
    counts = Counter(word for example in examples for word in set(only_words(example.text)))
    pieces = SentencePieceProcessor(model_file=str(encoder.model_folder() / encoder.SENTENCEPIECE))
    every = pieces.id_to_piece(list(range(len(pieces))))
    whole = {only_words(piece[1:])[0] for piece in every if re.fullmatch("▁[a-záéíóúüñ]+", piece)}
    return sorted(word for word in whole | {word for word in counts if counts[word] > 1} if len(word) >= 4)


def _familiar_words(examples: list[Example]) -> set[str]:
    """English and Spanish ones, and the names of medicines. People's names are of every language."""
    texts = [example.text for example in examples if example.question not in NAME_QUESTIONS]
    texts += [*suggestions("allergens"), *suggestions("conditions")]
    return {word for text in texts for word in only_words(text) if word.isascii()}


def _fit_spelling(rows: list[np.ndarray], targets: np.ndarray) -> dict[str, np.ndarray]:
    lengths = np.array([len(row) for row in rows])
    values = np.repeat(1 / np.sqrt(lengths), lengths)
    inputs = sparse.csr_matrix((values, np.hstack(rows), np.cumsum([0, *lengths])), (len(rows), BUCKETS))
    fits = [
        LogisticRegression(C=20, solver="liblinear", random_state=0).fit(inputs, column)
        for column in targets.T
    ]
    # Rounding loses nothing that matters, and lets the file compress to a third.
    spelling = np.round(np.vstack([fit.coef_ for fit in fits]).T * 16) / 16
    return {"spelling": spelling, "spelling_bias": np.hstack([fit.intercept_ for fit in fits])}
