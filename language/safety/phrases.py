"""Finds the entries of data/phrases.yaml in a turn."""

from dataclasses import replace
from functools import cache

from language.files import read_data
from language.utterances.patterns import Pattern
from language.utterances.preprocess import Reading, Span


class Phrases:
    """Unlike the five tests' patterns, these need the words themselves: a nurse is not a social worker."""

    def __init__(self, reading: Reading) -> None:
        self.words = replace(reading, tokens=tuple(token._replace(kind="") for token in reading.tokens))

    def find(self, name: str) -> Span | None:
        """The first match that no match of the entry `not_NAME` overlaps."""
        for start, end in _pattern(name).find(self.words):
            if not any(
                first < end and start < last for first, last in _pattern(f"not_{name}").find(self.words)
            ):
                return start, end
        return None


@cache
def _pattern(name: str) -> Pattern:
    entries = read_data("language/safety/data/phrases.yaml", all_text=True)
    return Pattern([f"{{{name}}}"] * (name in entries), entries)
