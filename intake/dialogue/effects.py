"""What one step of the dialogue says, and what it asks the site to do."""

from dataclasses import dataclass
from typing import Literal

from intake.dialogue.events import HelpKind
from intake.dialogue.state import AnswerState
from language.screening import Question


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class SummaryRow:
    """A line of check-your-answers. Sending `choice` back reopens its question."""

    label: str
    value: str
    choice: str


@dataclass(frozen=True)
class Box:
    """One input of a control."""

    key: str
    label: str
    type: str
    optional: bool = False
    # The name list that it suggests from.
    suggest: str | None = None
    options: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Control:
    # "text" is one box whose words are sent as typed. The others send a value: "date", "parts", "rows" of
    # parts, or several "options".
    kind: str
    boxes: tuple[Box, ...]
    # What the boxes start with.
    rows: list[dict[str, str]]
    faulty_part: str = ""


@dataclass(frozen=True)
class Prompt:
    """What the tablet offers after a step."""

    expects: Literal["acknowledge", "answer", "nothing"]
    question: str = ""
    # Changes with the question and with its stored answer. A reply that names an older one answers nothing.
    id: str = ""
    choices: tuple[Choice, ...] = ()
    summary: tuple[SummaryRow, ...] = ()
    can_go_back: bool = False
    # From 0 to 1.
    progress: float = 0.0
    keyboard: str = "text"
    control: Control | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    reference: str | None = None
    emergency: bool = False
    # The two moments that the Tier 1 record takes from the assistant's own words.
    discloses: bool = False
    requests_data: bool = False


@dataclass(frozen=True)
class Escalate:
    kind: HelpKind
    reference: str
    # A key of language.screening.CATEGORIES, or empty for a button or a request for a person.
    category: str = ""
    words: str = ""
    # Nothing on the tablet may show this alert, or these words.
    silent: bool = False
    # The patient was promised a callback instead of a person now.
    callback: bool = False


@dataclass(frozen=True)
class CountDecision:
    """The screen alerted, or asked its question, which has now been answered or has timed out."""

    category: str
    asked: bool
    alerted: bool


@dataclass(frozen=True)
class AddToCallback:
    """A further number to call, in the patient's words."""

    words: str


@dataclass(frozen=True)
class StoreAnswer:
    """Store an answer in place of any earlier one or, with None, remove it."""

    question: str
    answer: AnswerState | None


@dataclass(frozen=True)
class RaiseFlag:
    """`reason` is a key of intake.dialogue.flags.REASONS."""

    question: str
    reason: str
    detail: str = ""
    # The detail is about feeling unsafe.
    private: bool = False


@dataclass(frozen=True)
class WithdrawFlag:
    """The answers no longer give grounds for it."""

    flag: RaiseFlag


@dataclass(frozen=True)
class Finish:
    reason: str


Effect = Escalate | CountDecision | AddToCallback | StoreAnswer | RaiseFlag | WithdrawFlag | Finish


@dataclass(frozen=True)
class ScreenContext:
    """How the next typed message must be screened."""

    language: str
    question: Question
    age_days: int | None
    triggers: tuple[str, ...]
