"""The rule files, compiled, and what they find in a message."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import yaml

from language.rules.context import Context, Standing
from language.rules.patterns import Notation, words_of
from language.rules.spelling import Speller
from language.text import plain_words

FOLDER = Path(__file__).parent
BY_AGE = "sure under 3 months"
YOUNG_INFANT_DAYS = 92
# Phrases joined by "&" must lie this close, or any long message would hold both by chance.
NEARBY_CHARACTERS = 300
_WEAKEST_FIRST: tuple[Standing, ...] = get_args(Standing)


@dataclass(frozen=True)
class Rule:
    label: str
    tier: str
    parts: tuple[re.Pattern[str], ...]


@dataclass(frozen=True)
class Hit:
    label: str
    tier: str
    words: str
    standing: Standing


class RuleBook:
    def __init__(self, known_words: Collection[str]) -> None:
        words = _read("words.yaml")
        sections = _read("red-flags.yaml") | _read("requests.yaml")
        entries = [
            (label, tier, phrase)
            for label, tiers in sections.items()
            for tier, phrases in tiers.items()
            for phrase in phrases
        ]
        notation = Notation(words["lists"])
        self.rules = [
            Rule(label, tier, tuple(map(notation.compile, phrase.split("&"))))
            for label, tier, phrase in entries
        ]
        self.context = Context(notation, words["context"])
        self.names = {name: notation.compile(phrase) for name, phrase in words["names"].items()}
        targets = words_of([*(phrase for _, _, phrase in entries), *words["lists"].values()])
        shorthand = {short: full for full, shorts in words["shorthand"].items() for short in shorts.split()}
        self.speller = Speller(targets, {*known_words, *words_of(words["context"].values())}, shorthand)

    def as_typed(self, text: str) -> str:
        return _spaced(self.speller.expand(plain_words(text)))

    def mended(self, text: str) -> str:
        return _spaced(self.speller.mend(self.as_typed(text).split()))

    def find(self, text: str, *, question: str, age_days: int | None) -> list[Hit]:
        typed, mended = self.as_typed(text), self.mended(text)
        hits = self.find_exactly(typed, question, age_days)
        if mended != typed:
            # Mending can turn a rare word into a red flag, so it is never the only ground for asking.
            guesses = (hit for hit in self.find_exactly(mended, question, age_days) if hit not in hits)
            hits += [
                replace(hit, standing="mistyped") if hit.standing in ("present", "hedged") else hit
                for hit in guesses
            ]
        return hits

    def find_exactly(self, words: str, question: str, age_days: int | None = None) -> list[Hit]:
        """`words` comes from `as_typed` or `mended`."""
        infant = age_days is not None and age_days < YOUNG_INFANT_DAYS
        rules = (rule for rule in self.rules if infant or rule.tier != BY_AGE)
        return list(dict.fromkeys(hit for rule in rules for hit in self._hits(rule, words, question)))

    def _hits(self, rule: Rule, words: str, question: str) -> Iterator[Hit]:
        # Being hurt at home is not a condition or a reaction, so a list does not make it history.
        question = "other" if rule.label == "unsafe" else question
        for first in rule.parts[0].finditer(words):
            start, end = max(0, first.start() - NEARBY_CHARACTERS), first.end() + NEARBY_CHARACTERS
            choices = [[first], *(list(part.finditer(words, start, end)) for part in rule.parts[1:])]
            if all(choices):
                rated = [max((self._rank(match, question), match[0]) for match in found) for found in choices]
                quoted = " + ".join(text.strip(" ,.") for _, text in rated)
                yield Hit(rule.label, rule.tier, quoted, _WEAKEST_FIRST[min(rated)[0]])

    def _rank(self, match: re.Match[str], question: str) -> int:
        return _WEAKEST_FIRST.index(self.context.standing(match, question))


def _spaced(words: list[str]) -> str:
    return "".join(f"{word} " for word in words)


def _read(name: str) -> dict[str, Any]:
    # The base loader keeps "no" and "911" as text.
    return yaml.load((FOLDER / name).read_bytes(), yaml.BaseLoader)
