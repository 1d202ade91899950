"""What a reader makes of an entry."""

from dataclasses import dataclass

from intake.dialogue.state import AnswerState, Item


@dataclass(frozen=True)
class Parsed:
    # What may be stored. Beside a `problem`, it is what to keep if asking again does not help.
    answer: AnswerState | None = None
    # The key of the phrase with which to ask again, and the part that it is about.
    problem: str = ""
    part: str = ""
    # The ISO dates that an ambiguous date could be, month first.
    dates: tuple[str, ...] = ()


def given(*items: Item, doubt: str = "", problem: str = "", part: str = "") -> Parsed:
    return Parsed(AnswerState(items=items, doubt=doubt), problem, part)
