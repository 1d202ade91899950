"""The answers so far, and everything else that the dialogue remembers between steps."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
)

Status = Literal["given", "none", "not_sure", "skipped", "not_understood", "not_asked"]
# One row of an answer. It always has "text": the whole of it, as staff read it. It also has each part that
# is known by its key, or the "code" of the option that was picked.
Item = dict[str, str]
# What a control sends: its parts by key, or rows of them. A bare string stands for {"text": ...}.
Value = str | dict[str, str] | list[str | dict[str, str]]
MAX_TEXT = 2000
MAX_ROWS = 100
TOO_LONG = f"A message can have at most {MAX_TEXT:,} characters, in {MAX_ROWS} rows."


@dataclass(frozen=True)
class AnswerState:
    status: Status = "given"
    items: tuple[Item, ...] = ()
    words: str = ""
    # Words about feeling unsafe. They are never in `items` or `words`, so nothing made from those has them.
    private_words: str = ""
    # Why staff should check it: a key of intake.dialogue.flags.REASONS.
    doubt: str = ""

    @property
    def value(self) -> str:
        return "; ".join(item["text"] for item in self.items)

    @property
    def codes(self) -> list[str]:
        return [item["code"] for item in self.items if "code" in item]

    @property
    def digest(self) -> str:
        """Tells whether someone who is changing the answer has seen it as it now stands."""
        return sha256(json.dumps([self.status, self.items], sort_keys=True).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Entry:
    """What someone gave for a question: typed words, a button, or a control's value."""

    text: str = ""
    choice: str | None = None
    value: Value | None = None

    @property
    def rows(self) -> list[dict[str, str]]:
        """The value's rows and parts, without the empty ones."""
        rows = self.value if isinstance(self.value, list) else [self.value or ""]
        named = ({"text": row} if isinstance(row, str) else row for row in rows)
        filled = ({key: text.strip() for key, text in row.items() if text.strip()} for row in named)
        return [row for row in filled if row]

    @property
    def words(self) -> str:
        written = "; ".join(map(_written, self.rows))
        return " / ".join(dict.fromkeys(filter(None, (self.text, written))))


def _written(row: dict[str, str]) -> str:
    """A date is put year first, since "4 3 1985" would not say which was the month."""
    is_date = row.keys() == {"year", "month", "day"}
    return "{year}-{month:0>2}-{day:0>2}".format(**row) if is_date else " ".join(row.values())


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Doubt(_Frozen):
    """A question about the answer just stored. Each button's value gives the answer that it would mean."""

    # The key of the phrase that asks it.
    phrase: Literal["which_date", "did_you_mean", "add_or_replace"]
    answers: dict[str, AnswerState]
    blanks: dict[str, str] = {}


class Held(_Frozen):
    """A message kept while a yes/no question about it waits. After a "no" it may count as an answer."""

    entry: Entry = Entry()
    category: str = ""
    medical: str = ""
    private: bool = False
    crisis_line: bool = False
    # The screen found it worrying, as opposed to a button or an answer that the script says must alert.
    screened: bool = False
    unread: bool = False
    # The same message may also have asked for a person: "offer" if unsure, "transfer" if already done.
    human: Literal["transfer", "offer", "none"] = "none"
    # The key of the question that it was typed at, if it could answer one.
    question: str = ""


class State(_Frozen):
    # By key. Their home is the visit's answer rows, so they are never stored with the rest.
    answers: dict[str, AnswerState] = Field(default={}, exclude=True)
    language: str = "en"
    # One that the patient typed in, or wants an interpreter for, and that is not the tablet's.
    other_language: str = ""
    # They named it, as opposed to typing in it.
    asked_for_interpreter: bool = False
    # They have said no to a person, so writing in that language does not bring the offer again.
    declined_interpreter: bool = False
    disclosed: bool = False
    acknowledged: bool = False
    finished: bool = False
    serving: bool = True
    # Emergency was pressed on the welcome screen, so whoever carries on may be someone else.
    began_with_emergency: bool = False
    # The key of the question that waits for an answer. Empty at check-your-answers.
    asking: str = ""
    # Every message that was read as an answer, a command or a question.
    messages: int = 0
    # Counted for the waiting question, so that it cannot be asked for ever.
    misses: int = 0
    alerts: int = 0
    asides: int = 0
    # What was last given for the waiting question and not stored, and the part of it that was at fault.
    tried: Entry | None = None
    faulty_part: str = ""
    doubt: Doubt | None = None
    safety: Held | None = None
    # The safety question that was just answered with a no. A yes may be on its way behind it.
    denied: Held | None = None
    offer: Held | None = None
    # The last turn mentioned a person without waiting for an answer, so a bare "yes" may accept.
    person_mentioned: bool = False
    needs_callback_number: bool = False
    # One that was given for the callback alone. It may be someone else's, so it is no answer.
    callback_number: str = ""
    # A request for a person that was typed to a staff member, who has not written since.
    unanswered_request: Held | None = None

    @property
    def safety_pending(self) -> bool:
        return self.safety is not None
