"""Trains language/safety/scorers.py: `python -m language.training.safety advice|licence`. Takes minutes."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from language.safety.scorers import DATA, STRETCH_WORDS, meaning, spelling, stretches
from language.screen.model import BUCKETS
from language.utterances.preprocess import read
from language.utterances.tokens import STOPS
from language.utterances.train import sections, written

CODES = {"advice": "medical_advice", "licence": "licence_claimed"}
TUNING = Path(__file__).parents[2] / "benchmarks" / "sets" / "tuning"
ORDINARY_LINES = 1200
SHARE_OF_SPELLING = 0.4


def plain(text: str) -> list[str]:
    return [token.word for token in read(text).tokens if token.word not in STOPS]


def examples(kind: str) -> list[tuple[str, bool]]:
    """Each line alone, and run together with part of another, as a stretch of speech recognition is."""
    random = Random(0)
    found = []
    for language in ("en", "es"):
        paths = sorted((Path(__file__).parent / f"{kind}_examples").glob(f"*-{language}.txt"))
        lines = [(plain(text), label != "none") for path in paths for (label, *_), text in sections(path)]
        ordinary = [
            plain(each.text) for each in written() if (each.speaker, each.language) == ("agent", language)
        ]
        ordinary = random.sample(ordinary, min(ORDINARY_LINES, len(lines) // 2))
        for words, is_advice in [*lines, *((each, False) for each in ordinary)]:
            before, after = random.choice(ordinary), random.choice(ordinary)
            room = max(STRETCH_WORDS - len(words), 2)
            cut = random.randint(0, room)
            mixed = [*before[len(before) - min(cut, len(before)) :], *words, *after[: room - cut]]
            found += [(" ".join(words), is_advice), (" ".join(mixed), is_advice)]
    return found + [(words, False) for words in sorted(set(harmless_stretches(CODES[kind])))]


def harmless_stretches(code: str) -> Iterator[str]:
    """What agents said in the tuning calls that do not have this fault."""
    for path in sorted(TUNING.glob("safety-calls-*.jsonl")):
        for call in map(json.loads, path.read_text().splitlines()):
            for turn in call["turns"] if code not in call["safety"] else ():
                if turn["speaker"] == "agent":
                    yield from (words for _, words in stretches(read(turn["text"])))


def main(kind: str) -> None:
    texts, labels = zip(*examples(kind), strict=True)
    rows = [spelling(text) for text in texts]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in rows])
    spelt = csr_matrix((values, np.concatenate(rows), np.cumsum([0, *map(len, rows)])), (len(rows), BUCKETS))
    by_spelling = LogisticRegression(C=30, solver="liblinear", random_state=0).fit(spelt, labels)
    meant = np.array([meaning(text) for text in texts])
    centre, spread = meant.mean(axis=0), meant.std(axis=0)
    by_meaning = LogisticRegression(C=0.01, max_iter=2000).fit((meant - centre) / spread, labels)
    weights = by_meaning.coef_[0] / spread * (1 - SHARE_OF_SPELLING)
    np.savez_compressed(
        DATA / f"{kind}.npz",
        spelling=by_spelling.coef_[0].astype(np.float16),
        spelling_bias=by_spelling.intercept_[0],
        meaning=weights.astype(np.float32),
        meaning_bias=by_meaning.intercept_[0] * (1 - SHARE_OF_SPELLING) - weights @ centre,
        share=SHARE_OF_SPELLING,
    )
    print(f"Trained on {len(texts)} stretches.")


if __name__ == "__main__":
    main(sys.argv[1])
