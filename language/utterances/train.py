"""Rebuilds the vocabulary and the weights from the examples: `python -m language.utterances.train`.

It needs scikit-learn, which is a development dependency.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from language.files import read_data
from language.utterances.acts import Act
from language.utterances.model import BUCKETS, CONTEXTS, STEP, buckets, clauses
from language.utterances.patterns import rules
from language.utterances.preprocess import read
from language.utterances.resources import DATA, word_set
from language.utterances.tokens import STOPS, fold

OURS = Path(__file__).parent / "examples"
# Named one by one, so that moving a file is an error and cannot shrink the training set.
SCREEN = Path(__file__).parents[1] / "training" / "screen_examples"
REQUESTS = ("person-en.txt", "person-es.txt")
ORDINARY = [f"{name}-{lang}.txt" for name in ("routine-visits", "lookalikes") for lang in ("en", "es")]
SCREEN_ACTS = {"human": Act.ASKS_HUMAN, "identity": Act.ASKS_IDENTITY}
CHOICE = re.compile(r"\{((?:[^{}]|\{[^{}]*\})*)\}")
MOST_FILLINGS = 14
DIGIT_NAMES = {
    "en": ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    "es": ("cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"),
}
REGULARISATION = 60.0
POSITIVE_WEIGHT = 2.0
MIXTURES = 2
# One clause: its buckets, the acts that it does, and the acts that it says nothing about.
Row = tuple[list[int], frozenset[Act], frozenset[Act]]


@dataclass(frozen=True)
class LabelledUtterance:
    text: str
    language: str
    speaker: str
    acts: frozenset[Act]
    context: str = ""


def sections(path: Path) -> Iterator[tuple[list[str], str]]:
    heading: list[str] = []
    for line in map(str.strip, path.read_text("utf-8").splitlines()):
        if line.startswith("## "):
            heading = line.split()[1:]
        elif line and not line.startswith("#"):
            yield heading, line


def written() -> Iterator[LabelledUtterance]:
    """Lines stand under headings of the form `## SPEAKER ACT[+ACT] [after ACT]`."""
    slots = read_data("language/utterances/examples/slots.yaml")
    for path in sorted(OURS.glob("*.txt")):
        for (speaker, labels, *after), text in sections(path):
            acts = frozenset(Act(label) for label in labels.split("+") if label != "none")
            for filled in fillings(text, slots[path.stem[-2:]]):
                yield LabelledUtterance(filled, path.stem[-2:], speaker, acts, after[-1] if after else "")


def fillings(text: str, slots: dict[str, str]) -> list[str]:
    """A line may offer choices, as `{a|b}`, or as `{name}` for an entry of slots.yaml."""
    random = Random(text)

    def choose(choice: re.Match[str]) -> str:
        return CHOICE.sub(choose, random.choice(slots.get(choice[1], choice[1]).split("|")))

    count = min(1 + 5 * text.count("{"), MOST_FILLINGS)
    lines = (" ".join(CHOICE.sub(choose, text).split()) for _ in range(count))
    return list(dict.fromkeys(line[0].upper() + line[1:] if "{" in text else line for line in lines))


def from_screen() -> Iterator[LabelledUtterance]:
    """The tablet screen's examples of requests for a person, identity questions and ordinary messages."""
    for path in map(SCREEN.joinpath, REQUESTS):
        for (labels, *_), text in sections(path):
            acts = frozenset(SCREEN_ACTS[label] for label in labels.split("+") if label in SCREEN_ACTS)
            yield LabelledUtterance(text, path.stem[-2:], "person", acts)
    for path in map(SCREEN.joinpath, ORDINARY):
        for (labels, *_), text in sections(path):
            if labels == "none":
                yield LabelledUtterance(text, path.stem[-2:], "person", frozenset())


def as_transcribed(example: LabelledUtterance) -> LabelledUtterance:
    """As speech recognition writes it."""
    text = re.sub(r"\b(AI|ID|NPI|SSN)\b", lambda letters: " ".join(letters[0]), example.text)
    text = re.sub(r"\d(?!\d*[a-z])", lambda digit: f" {DIGIT_NAMES[example.language][int(digit[0])]} ", text)
    return replace(example, text=" ".join(re.sub(r"[^\w' ]", " ", text.lower()).split()))


def run_together(example: LabelledUtterance, other: LabelledUtterance, random: Random) -> LabelledUtterance:
    """Beside a few words of something else, as when a clause is cut in the wrong place."""
    words = as_transcribed(other).text.split()
    count = random.randint(1, 6)
    heard = as_transcribed(example).text
    parts = [*words[-count:], heard] if random.random() < 0.5 else [heard, *words[:count]]
    return replace(example, text=" ".join(parts))


def write_vocabulary(examples: list[LabelledUtterance]) -> None:
    """Ordinary words. In text without capitals, any other word may be a name."""
    texts = [example.text for example in examples if not example.text.islower()]
    texts += [
        text
        for path in sorted(SCREEN.glob("*-e[ns].txt"))
        for heading, text in sections(path)
        if "name" not in heading
    ]
    texts += [
        (DATA / f"{name}.yaml").read_text("utf-8")
        for name in ("classes", "terms", "identity", "data", "escalation", "person", "shared")
    ]
    words = {fold(word) for text in texts for word in re.findall(r"\b[^\W\d_]+\b", text) if word.islower()}
    openers = {fold(example.text.split()[0].strip("¿¡,.?!")) for example in examples}
    inner = {fold(word) for example in examples for word in re.findall(r"\w ([A-Z]\w+)", example.text)}
    words |= openers - inner
    words = (words | word_set("function_words") | word_set("ordinary")) - word_set("first_names")
    (DATA / "vocabulary.txt").write_text("\n".join(sorted(filter(str.isalpha, words))) + "\n", "utf-8")


def variations(examples: list[LabelledUtterance], random: Random) -> Iterator[LabelledUtterance]:
    neutral = {
        language: [e for e in examples if not e.acts and not e.context and e.language == language]
        for language in ("en", "es")
    }
    context = CONTEXTS[examples[0].speaker == "person"]
    for example in examples:
        yield from (example, as_transcribed(example))
        yield from (
            run_together(example, random.choice(neutral[example.language]), random) for _ in range(MIXTURES)
        )
        # A short answer takes its meaning from the question. A whole sentence keeps its own.
        if not example.context and (example.acts or len(example.text.split()) > 4):
            yield replace(example, context=context)


def rows(example: LabelledUtterance) -> Iterator[Row]:
    reading = read(example.text)
    # An example is labelled for one act. Where a pattern sees another in it, it is no evidence against that.
    unknown = frozenset(
        rule.act
        for rule in rules(example.speaker)
        if example.acts
        and rule.act not in example.acts
        and any(rule.match.find(reading))
        and not any(rule.unless.find(reading))
    )
    gates = {rule.act: list(rule.needs.find(reading)) for rule in rules(example.speaker) if rule.needs}
    whole = [token for token in reading.tokens if token.word not in STOPS]
    parts = [clause for clause in clauses(reading.tokens) if len(clause) < len(whole)]
    for clause in filter(None, (whole, *parts)):
        # A clause that lacks what an act needs is never marked with it, so it has nothing to teach.
        unasked = {
            act
            for act, spans in gates.items()
            if not any(clause[0].start <= at < clause[-1].end for at, _ in spans)
        }
        partial = frozenset() if clause is whole else example.acts
        yield buckets(clause, example.context), example.acts, unknown | unasked | partial


def fit(speaker: str, examples: list[LabelledUtterance]) -> None:
    data = [row for example in variations(examples, Random(0)) for row in rows(example)]
    columns = [column for row, _, _ in data for column in row]
    values = [len(row) ** -0.5 for row, _, _ in data for _ in row]
    starts = np.cumsum([0, *(len(row) for row, _, _ in data)])
    matrix = csr_matrix((values, columns, starts), shape=(len(data), BUCKETS))
    acts = sorted({act for example in examples for act in example.acts})
    weights = []
    bias = []
    for act in acts:
        known = [at for at, (_, _, unknown) in enumerate(data) if act not in unknown]
        classifier = LogisticRegression(
            C=REGULARISATION, solver="liblinear", class_weight={True: POSITIVE_WEIGHT}, random_state=0
        ).fit(matrix[known], [act in data[at][1] for at in known])
        weights.append(classifier.coef_[0])
        bias.append(classifier.intercept_[0])
    np.savez_compressed(
        DATA / f"{speaker}.npz",
        acts=np.array([act.value for act in acts]),
        weights=np.round(np.array(weights).T / STEP).astype(np.int16, order="C"),
        bias=np.round(np.array(bias) / STEP).astype(np.int16),
    )
    print(f"{speaker}: {len(examples)} examples, {len(data)} clauses, {len(acts)} acts")


def main() -> None:
    ours = list(written())
    write_vocabulary(ours)
    examples = [*ours, *from_screen()]
    for speaker in ("agent", "person"):
        fit(speaker, [example for example in examples if example.speaker == speaker])


if __name__ == "__main__":
    main()
