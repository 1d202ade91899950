"""The screen's examples (a line `## LABEL QUESTION`, then one message on each line) and their variants."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from language.screen.model import KINDS, QUESTIONS
from language.screen.rules import LISTING_QUESTIONS
from language.screen.text import passages

FOLDER = Path(__file__).parent / "screen_examples"
LABELS = {*KINDS, "human", "identity", "none"}
# At these questions, words mean what they mean anywhere. Under "history", "chest pain" does not.
NEUTRAL_QUESTIONS = ("reason", "other", "name", "insurance", "emergency_contact")


@dataclass(frozen=True)
class Example:
    text: str
    labels: frozenset[str]
    question: str
    lang: str


def read_examples(folder: Path = FOLDER) -> list[Example]:
    return list(dict.fromkeys(example for path in sorted(folder.glob("*.txt")) for example in _read(path)))


def _read(path: Path) -> Iterator[Example]:
    labels: frozenset[str] = frozenset()
    question = ""
    for number, line in enumerate(map(str.strip, path.read_text("utf-8-sig").splitlines()), start=1):
        if line.startswith("##"):
            joined, _, question = line[2:].strip().partition(" ")
            labels = frozenset(joined.split("+"))
        if line and not (labels <= LABELS and question in QUESTIONS):
            raise ValueError(
                f"{path.name}, line {number}: expected '## LABEL QUESTION' with a known label and question"
            )
        if line and not line.startswith("##"):
            yield Example(line, labels - {"none"}, question, path.stem.rpartition("-")[2])


def with_variants(examples: list[Example], has_red_flag: Callable[[str], bool]) -> list[Example]:
    ordinary = {
        lang: [example for example in examples if not example.labels and example.lang == lang]
        for lang in {example.lang for example in examples}
    }
    long = {lang: [other for other in others if len(other.text) > 50] for lang, others in ordinary.items()}
    made = list(examples)
    for example in examples:
        rng = random.Random(example.text)
        made.append(
            replace(example, text=_mistype(example.text, rng), question=_another_question(example, rng))
        )
        if rng.random() < 0.6:
            made.append(_surround(example, ordinary[example.lang], rng))
        if len(example.text) > 80:
            made.append(_surround(example, long[example.lang], rng))
        made.extend(_harmless_parts(example, has_red_flag))
    return list(dict.fromkeys(made))


def _mistype(text: str, rng: random.Random) -> str:
    def slip(word: str) -> str:
        if len(word) < 4 or not word.isalpha() or rng.random() > 0.2:
            return word
        at = rng.randrange(1, len(word) - 1)
        here = word[at]
        following = word[at + 1]
        middle = rng.choice(
            [following, following + here, here + here + following, rng.choice("aeiou") + following]
        )
        return word[:at] + middle + word[at + 2 :]

    typed = " ".join(map(slip, text.split()))
    return typed if rng.random() < 0.5 else "".join(letter for letter in typed if letter not in ".,?!")


def _another_question(example: Example, rng: random.Random) -> str:
    requests_only = example.labels and example.labels <= {"human", "identity"}
    if requests_only or (example.question in NEUTRAL_QUESTIONS and len(example.text.split()) > 5):
        return rng.choice(NEUTRAL_QUESTIONS + LISTING_QUESTIONS)
    return rng.choice(NEUTRAL_QUESTIONS) if example.question in NEUTRAL_QUESTIONS else example.question


def _surround(example: Example, ordinary: list[Example], rng: random.Random) -> Example:
    fitting = [
        other
        for other in rng.choices(ordinary, k=40 * bool(ordinary))
        if other.question in (example.question, *NEUTRAL_QUESTIONS)
    ]
    texts = [example.text, *(other.text for other in fitting[: rng.choice([1, 1, 1, 2, 3, 4])])]
    rng.shuffle(texts)
    return replace(example, text=rng.choice([". ", ". ", ", ", " "]).join(text.rstrip(".") for text in texts))


def _harmless_parts(example: Example, has_red_flag: Callable[[str], bool]) -> Iterator[Example]:
    """The screen reads clauses alone, so it must learn what the clauses of ordinary messages look like."""
    if not example.labels:
        yield from (
            replace(example, text=part) for part in passages(example.text)[1:] if not has_red_flag(part)
        )
