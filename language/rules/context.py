"""Whether the words around a red flag deny it, or place it in the past or in an "if"."""

import re
from collections.abc import Mapping
from typing import Literal

from language.rules.patterns import Notation

# From the least worrying to the most.
Standing = Literal["figurative", "denied", "background", "mistyped", "doubtful", "hedged", "present"]
# Answers to these name conditions and reactions that are usually not happening now.
LISTING_QUESTIONS = ("history", "allergies", "medications")
REACH = 160


class Context:
    def __init__(self, notation: Notation, cues: Mapping[str, str]) -> None:
        self.cues = {name: notation.compile(phrase) for name, phrase in cues.items()}

    def standing(self, match: re.Match[str], question: str) -> Standing:
        text, start, end = match.string, match.start(), match.end()
        earlier, _, before = text[max(0, start - REACH) : start].rpartition(" . ")
        after = text[end - 1 : end + REACH].partition(" . ")[0].strip() + " "
        idioms = self.cues["harmless"].finditer(text, max(0, start - REACH), end + REACH)
        if any(idiom.start() < end and start < idiom.end() for idiom in idioms):
            return "figurative"
        if self._denied(before, match[0], after):
            return "denied"
        if (past := self._in_the_past(earlier, before, match[0], after, question)) is not None:
            return past
        return "hedged" if self.has("hedge", before) else "present"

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
        self, earlier: str, before: str, found: str, after: str, question: str
    ) -> Standing | None:
        sentence = before + found + after
        clause = self.cues["clause ends"].split(before)[-1] + found + self.cues["clause ends"].split(after)[0]
        if self.has("now", clause):
            return None
        if self.has("past", clause) or self.has("supposed", before):
            return "doubtful" if self.has("now", sentence) else "background"
        if question in LISTING_QUESTIONS and not (self.has("now", sentence) or self.has("ongoing", found)):
            return "background"
        return "doubtful" if self.has("past", f"{earlier} . {sentence}") else None
