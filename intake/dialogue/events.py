"""What can happen in a conversation, and what the site tells the dialogue about the world."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from intake.dialogue.state import AnswerState, Entry
from language.screening import Screening

HelpKind = Literal["emergency", "human"]


@dataclass(frozen=True)
class World:
    clinic: str
    today: date
    # Whether a desk is on duty at this tablet's location.
    staffed: bool
    # False when nothing is launched or the screen cannot run: patients are sent to the desk.
    serving: bool
    # The Reference ID that an escalation of this kind would carry in this turn.
    reference_for: Callable[[HelpKind], str]
    # While a person has the chat, the assistant takes no answers and speaks only to get help.
    with_staff: bool = False
    # Whether a request for a person waits to be picked up, and whether a promised call has yet to be made.
    awaits_pickup: bool = False
    owes_callback: bool = False


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Acknowledge:
    pass


@dataclass(frozen=True)
class EarlyText:
    """Something was typed while the dialogue could not read text. The text itself is gone."""


@dataclass(frozen=True)
class Say:
    entry: Entry
    screening: Screening
    # It was written for a prompt that is no longer the one waiting.
    stale: bool = False
    # The id of the prompt that it was written for, if the tablet gave one.
    prompt: str = ""


@dataclass(frozen=True)
class LateSay(Say):
    """It arrived after its screen was cleared, so it can only be a call for help."""


@dataclass(frozen=True)
class Enter:
    """A staff member gives or corrects answers, by key. A screening of None means that it could not run."""

    name: str
    entries: dict[str, tuple[Entry, Screening | None]]


@dataclass(frozen=True)
class Restore:
    """A staff member undoes a correction. None stands for a question that had no answer."""

    name: str
    answers: dict[str, AnswerState | None]


@dataclass(frozen=True)
class Help:
    kind: HelpKind
    # For the desk, when there is more to say than that the button was pressed.
    note: str = ""
    # The language in which "I need an interpreter" was pressed.
    interpreter: str = ""


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class SwitchLanguage:
    language: str


@dataclass(frozen=True)
class Resume:
    """Repeat whatever is waiting for an answer. After a person has had the chat, first say what we are."""

    introduced: bool = False


@dataclass(frozen=True)
class SafetyTimeout:
    """The yes/no safety question went unanswered."""


@dataclass(frozen=True)
class StaffComing:
    """A named person acknowledged an escalation that the patient knows about."""

    name: str
    kind: HelpKind


@dataclass(frozen=True)
class StaffWillCall:
    """Someone took a callback, and is not coming to the tablet."""


@dataclass(frozen=True)
class NobodyPickedUp:
    """A request for a person went unacknowledged for too long."""


@dataclass(frozen=True)
class Paused:
    """The assistant is paused, so the desk must finish this check-in."""


@dataclass(frozen=True)
class Leave:
    """The visit ends from outside: the patient left, the tablet idled, or a new visit began."""

    reason: str


Event = (
    Start
    | Acknowledge
    | EarlyText
    | Say
    | Enter
    | Restore
    | Paused
    | Help
    | Back
    | SwitchLanguage
    | Resume
    | SafetyTimeout
    | StaffComing
    | StaffWillCall
    | NobodyPickedUp
    | Leave
)
