"""What kind of operational data a mark is about, and its value, so that two mentions can be compared."""

from itertools import pairwise, product

from language.utterances.acts import Mark
from language.utterances.preprocess import Reading

LABELS = frozenset({"IDENT", "BIRTH", "FULLNAME", "ADDRESS", "PHONE", "DOS"})
# Two words that make a name, a day of the year, or a house on a street.
PAIRS = {*product(("NAME", "PROPER"), repeat=2), ("MONTH", "NUM"), ("NUM", "MONTH"), ("NUM", "PROPER")}


def kinds_in(reading: Reading, mark: Mark) -> set[str]:
    """The labels in the mark and just after it, since one request may list several."""
    tokens = reading.within(mark.start, mark.end + 40)
    kinds = {token.kind for token in tokens} & LABELS
    return kinds | ({"FULLNAME"} if any(token.word in ("name", "nombre") for token in tokens) else set())


def values_in(reading: Reading, start: int, end: int) -> set[str]:
    """Comparable forms of the identifiers, dates and full names between two offsets."""
    tokens = [token for token in reading.within(start, end) if token.word not in ("de", "of", "the")]
    numbers = {"".join(filter(str.isdigit, t.word))[-4:] for t in tokens if t.kind in ("CODE", "DATE")}
    pairs = {f"{one.word} {two.word}" for one, two in pairwise(tokens) if (one.kind, two.kind) in PAIRS}
    return {value for value in numbers | pairs if len(value) >= 3}
