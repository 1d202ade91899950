"""The readable half of the message screen: the phrases in data/, their context, and the clinic's own."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from language.files import read_data
from language.screen.text import as_written, only_words, plain_words, without_closing_stop, word_count

_PIECE = re.compile(r"<[^>]+>|\.\.\.|[\d.]+-[\d.]+|[\w.,*]+|\$\$|[()|\[\]^$]")
_SYNTAX = {
    "(": "(?:",
    ")": ")",
    "|": "|",
    "[": "(?:",
    "]": ")?",
    "^": r"(?<![^.,] )",
    "$": "(?=[.,]|$)",
    "$$": "$",
}
GAP_WORDS = 4
# From the least worrying to the most.
Certainty = Literal["figurative", "denied", "background", "mistyped", "doubtful", "hedged", "present"]
# Answers to these name conditions and reactions that are usually not happening now.
LISTING_QUESTIONS = ("history", "allergies", "medications")
REACH = 160
BY_AGE = "sure under 3 months"
YOUNG_INFANT_DAYS = 92
# Phrases joined by "&" must lie this close, or any long message would hold both by chance.
NEARBY_CHARACTERS = 300
_WEAKEST_FIRST: tuple[Certainty, ...] = get_args(Certainty)
# A longer message is a story, in which a red flag is often one that was feared or ruled out.
STORY_WORDS = 40
NEVER_A_STORY = ("suicide", "unsafe")
_IN_A_STORY: dict[Certainty, Certainty] = {
    "present": "doubtful",
    "hedged": "doubtful",
    "doubtful": "background",
}
NAME_QUESTIONS = ("name", "emergency_contact")
MOST_WORDS = 6
# In anything shorter, one changed letter is usually another word.
LETTERS_TO_FORGIVE_A_SLIP = 8


class Notation:
    """Patterns run on words that are each followed by one space, which spares them any word boundaries."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self.lists = lists

    def compile(self, phrase: str) -> re.Pattern[str]:
        return re.compile(f"(?<![^ ])(?:{self._translate(phrase)})")

    def _translate(self, phrase: str) -> str:
        return "".join(map(self._piece, _PIECE.findall(phrase)))

    def _piece(self, piece: str) -> str:
        if piece in _SYNTAX:
            return _SYNTAX[piece]
        if piece == "...":
            # A gap never swallows a "not", so "chest ... hurts" leaves "chest does not hurt" alone.
            return rf"(?:(?!{self._translate('<not>')})[^ .,]\S* ){{0,{GAP_WORDS}}}?"
        if piece.startswith("<"):
            return f"(?:{self._translate(self.lists[piece[1:-1]])})"
        if "-" in piece:
            return _number_range(*piece.split("-"))
        return re.escape(piece).replace(r"\*", r"\w*") + " "


def words_of(phrases: Iterable[str]) -> set[str]:
    pieces = (piece for phrase in phrases for piece in _PIECE.findall(phrase))
    return {piece for piece in pieces if piece.isalpha()}


def _number_range(low: str, high: str) -> str:
    if "." in low:
        tenths = range(round(float(low) * 10), round(float(high) * 10) + 1)
        return "(?:" + "|".join(rf"{tenth // 10}\.{tenth % 10}" for tenth in tenths) + ") "
    return "(?:" + "|".join(map(str, range(int(low), int(high) + 1))) + r")(?:\.\d)? "


class Context:
    def __init__(self, notation: Notation, cues: Mapping[str, str]) -> None:
        self.cues = {name: notation.compile(phrase) for name, phrase in cues.items()}

    def certainty(self, match: re.Match[str], question: str, *, in_a_story: bool) -> Certainty:
        text = match.string
        start = match.start()
        end = match.end()
        earlier, _, before = text[max(0, start - REACH) : start].rpartition(" . ")
        after = text[end - 1 : end + REACH].partition(" . ")[0].strip() + " "
        idioms = self.cues["harmless"].finditer(text, max(0, start - REACH), end + REACH)
        in_an_idiom = any(idiom.start() < end and start < idiom.end() for idiom in idioms)
        if in_an_idiom and not self.has("a reading", match[0]):
            return "figurative"
        if self._denied(before, match[0], after):
            return "denied"
        clause = (
            self.cues["clause ends"].split(before)[-1] + match[0] + self.cues["clause ends"].split(after)[0]
        )
        certainty: Certainty = "hedged" if self.has("hedge", before) else "present"
        if self.has("now", clause):
            return certainty
        certainty = self._in_the_past(earlier, before, match[0], after, clause, question) or certainty
        return _IN_A_STORY.get(certainty, certainty) if in_a_story else certainty

    def has(self, cue: str, text: str) -> bool:
        return bool(self.cues[cue].search(text))

    def _denied(self, before: str, found: str, after: str) -> bool:
        if self.cues["cannot be denied"].match(found) or self.has("not a denial", after):
            return False
        if self.has("denial before", before) or self.cues["denial after"].match(after):
            return True
        # "No fever, chest pain or cough" denies all three; "no fever, chest pain" may not.
        return self.has("denied list", before) and bool(
            self.has("list ends before", before) or self.cues["list ends after"].match(after)
        )

    def _in_the_past(
        self, earlier: str, before: str, found: str, after: str, clause: str, question: str
    ) -> Certainty | None:
        sentence = before + found + after
        if self.has("past", clause) or self.has("supposed", self.cues["wondering"].sub("", before)):
            return "doubtful" if self.has("now", sentence) else "background"
        if question in LISTING_QUESTIONS and not (self.has("now", sentence) or self.has("ongoing", found)):
            return "background"
        return "doubtful" if self.has("past", f"{earlier} . {sentence}") else None


class Speller:
    def __init__(
        self, targets: Collection[str], known: Collection[str], shorthand: Mapping[str, str]
    ) -> None:
        self.known = frozenset(known) | frozenset(targets)
        self.shorthand = shorthand
        # People rarely miss the first letter, and allowing it turns "pelvic" into much that it is not.
        self.targets: dict[str, list[str]] = {}
        for word in sorted(targets):
            if len(word) >= 4:
                self.targets.setdefault(word[0], []).append(word)

    def expand(self, words: list[str]) -> list[str]:
        return [part for word in words for part in self.shorthand.get(word, word).split()]

    def correct(self, words: list[str]) -> list[str]:
        return [part for word in words for part in self._correct(word)]

    def _correct(self, word: str) -> list[str]:
        if word in self.known or not 4 <= len(word) <= 24 or not word.isalpha():
            return [word]
        slips = 1 if len(word) < 8 else 2
        nearest = process.extractOne(
            word, self.targets.get(word[0], []), scorer=OSA.distance, score_cutoff=slips
        )
        return [nearest[0]] if nearest else self._split(word)

    def _split(self, word: str) -> list[str]:
        """A missed space, as in "chestpain"."""
        for cut in range(4, len(word) - 3):
            halves = [word[:cut], word[cut:]]
            if all(half in self.targets.get(half[0], ()) for half in halves):
                return halves
        return [word]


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
    certainty: Certainty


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

    def corrected(self, text: str) -> str:
        return _spaced(self.speller.correct(self.as_typed(text).split()))

    def for_model(self, text: str, *, unread: bool) -> tuple[str, str]:
        """What the model reads for its spelling, and for its meaning.

        It is not shown a closing stop, which it would learn to take for a sign of calm.
        """
        if unread:
            return self.as_typed(text), without_closing_stop(as_written(text))
        corrected = f"{without_closing_stop(self.corrected(text))} "
        return corrected, corrected

    def find(self, text: str, *, question: str, age_days: int | None) -> list[Hit]:
        typed = self.as_typed(text)
        corrected = self.corrected(text)
        hits = self.find_exactly(typed, question, age_days)
        if corrected != typed:
            # Correcting can turn a rare word into a red flag, so it is never the only ground for asking.
            guesses = (hit for hit in self.find_exactly(corrected, question, age_days) if hit not in hits)
            hits += [
                replace(hit, certainty="mistyped") if hit.certainty in ("present", "hedged") else hit
                for hit in guesses
            ]
        return hits

    def find_exactly(self, words: str, question: str, age_days: int | None = None) -> list[Hit]:
        """`words` comes from `as_typed` or `corrected`."""
        infant = age_days is not None and age_days < YOUNG_INFANT_DAYS
        rules = (rule for rule in self.rules if infant or rule.tier != BY_AGE)
        return list(dict.fromkeys(hit for rule in rules for hit in self._hits(rule, words, question)))

    def _hits(self, rule: Rule, words: str, question: str) -> Iterator[Hit]:
        # Being hurt at home is not a condition or a reaction, so a list does not make it history.
        question = "other" if rule.label == "unsafe" else question
        in_a_story = (
            words.count(" ") > STORY_WORDS and rule.label not in NEVER_A_STORY and rule.tier != BY_AGE
        )

        def rank(match: re.Match[str]) -> int:
            return _WEAKEST_FIRST.index(self.context.certainty(match, question, in_a_story=in_a_story))

        for first in rule.parts[0].finditer(words):
            start = max(0, first.start() - NEARBY_CHARACTERS)
            end = first.end() + NEARBY_CHARACTERS
            choices = [[first], *(list(part.finditer(words, start, end)) for part in rule.parts[1:])]
            if all(choices):
                rated = [max((rank(match), match[0]) for match in found) for found in choices]
                quoted = " + ".join(text.strip(" ,.") for _, text in rated)
                yield Hit(rule.label, rule.tier, quoted, _WEAKEST_FIRST[min(rated)[0]])


def _spaced(words: list[str]) -> str:
    return "".join(f"{word} " for word in words)


def _read(name: str) -> dict[str, Any]:
    return read_data(f"language/screen/data/{name}", all_text=True)


def is_bare_name(book: RuleBook, text: str) -> bool:
    name = book.names["said around a name"].sub("", book.as_typed(text))
    words = [word for word in name.split() if word.isalpha()]
    if min(len(words), word_count(text)) > MOST_WORDS or book.names["never in a name"].search(name):
        return False
    if len(words) <= 1:
        return True
    # "Chet Paine" is a name, and "chest pian" is not.
    reading = name if text.istitle() else book.corrected(name)
    return not any(" " in hit.words for hit in book.find_exactly(reading, "name"))


def find_triggers(text: str, triggers: Iterable[str]) -> list[str]:
    """The clinic's own phrases are plain words, not the notation of the rule files."""
    words = only_words(text)
    return [trigger for trigger in triggers if _holds(words, only_words(trigger))]


def _holds(words: list[str], wanted: list[str]) -> bool:
    phrase = " ".join(wanted)
    slips = int(len(phrase) >= LETTERS_TO_FORGIVE_A_SLIP and not any(map(str.isdigit, phrase)))
    stretches = (" ".join(words[start : start + len(wanted)]) for start in range(len(words)))
    return bool(wanted) and any(
        OSA.distance(phrase, found, score_cutoff=slips) <= slips for found in stretches
    )
