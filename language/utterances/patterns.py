"""Patterns over a reading's symbols. `data/terms.yaml` describes their notation."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from language.utterances.acts import Act
from language.utterances.preprocess import Reading, Span
from language.utterances.resources import load

TERM = re.compile(r"\{([a-z_]+)\}")
NOTATION = (
    (r"(?<!\[)\^ ", "(?<=[.?] )"),
    (r" \$", "(?= [.?])"),
    (r"(?<!\[)\^|\$", "[.?]"),
    ("START ", r"(?<=\\A . )"),
    (r" ~(\d+)", r"( [^ .?]++){0,\1}?"),
    (r"~(\d+) ", r"([^ .?]++ ){0,\1}?"),
    (r"\((?!\?)", "(?:"),
)


def expand(pattern: str, terms: Mapping[str, str]) -> str:
    return TERM.sub(lambda term: f"({expand(terms[term[1]], terms)})", pattern.replace("\n", ""))


class Pattern:
    """Any of several patterns. Gaps are bounded, so the work grows only in step with the text."""

    def __init__(self, lines: Iterable[str], terms: Mapping[str, str] | None = None) -> None:
        source = "|".join(expand(line, terms or load("terms")) for line in lines)
        for notation, meaning in NOTATION:
            source = re.sub(notation, meaning, source)
        # Looking ahead lets matches overlap, so one that is ruled out cannot swallow the next.
        self.regex = re.compile(f" (?=({source}) )" if source else r"\A(?!)")

    def find(self, reading: Reading) -> list[Span]:
        # Nearly every pattern misses nearly every turn, so that is the path to keep short.
        if not reading.tokens or not (first := self.regex.search(reading.line)):
            return []
        return [reading.span(*match.span(1)) for match in self.regex.finditer(reading.line, first.start())]


@dataclass(frozen=True)
class ActRule:
    """How one act is recognised. `unless` rules out whatever it overlaps, the model's marks too."""

    act: Act
    match: Pattern
    maybe: Pattern
    unless: Pattern
    # The model may mark only a clause that holds one of these.
    needs: Pattern | None
    # Whether the model's mark shrinks from its clause to what `needs` found there.
    narrow: bool
    # The model's log-odds above which its mark is sure, and above which it is made at all.
    sure_above: float
    unsure_above: float


@cache
def rules(speaker: str) -> tuple[ActRule, ...]:
    files = ("identity", "data", "escalation") if speaker == "agent" else ("person",)
    entries = [entry for name in (*files, "shared") for entry in load(name).items()]
    return tuple(
        ActRule(
            act=Act(act),
            match=Pattern(parts.get("match", ())),
            maybe=Pattern(parts.get("maybe", ())),
            unless=Pattern(parts.get("unless", ())),
            needs=Pattern(parts["needs"]) if "needs" in parts else None,
            narrow="narrow" in parts,
            sure_above=float(parts.get("sure_above", 0.5)),
            unsure_above=float(parts.get("unsure_above", -1.0)),
        )
        for act, parts in entries
    )


@cache
def term(name: str) -> Pattern:
    return Pattern([f"{{{name}}}"])
