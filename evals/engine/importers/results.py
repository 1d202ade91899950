"""What reading a file yields, what it may have to ask, and the answers that it is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from hashlib import sha256
from typing import Literal

from pydantic import ValidationError

from evals.engine.call import Call


@dataclass(frozen=True)
class Answers:
    """Each but `agent` is used only where a file leaves the matter in doubt."""

    agent: str | None = None
    # Labels that were the agent's in its earlier files.
    known_labels: tuple[str, ...] = ()
    # The agent's label, by the `key` of the question that asked for it.
    settled: Mapping[str, str] = field(default_factory=dict)
    order: str = ""
    dates: str = ""
    # For a time that gives no offset.
    zone: tzinfo = UTC


@dataclass(frozen=True)
class Question:
    kind: Literal["agent", "order", "dates"]
    # Each answer, with something from the file to choose it by.
    options: tuple[tuple[str, str], ...]
    # How to answer at the command line. It ends the message.
    advice: str = ""

    @property
    def key(self) -> str:
        return sha256(ascii(self.options).encode()).hexdigest()


class Unclear(ValueError):
    def __init__(self, why: str, question: Question) -> None:
        super().__init__(f"{why}. {question.advice}")
        self.question = question


@dataclass(frozen=True)
class Imported:
    call: Call
    file: str
    format: str
    # The source's own name for the speaker under audit. Empty when there is no transcript.
    agent_label: str
    # It came with no id and no time, so only its words tell it from another call.
    is_anonymous: bool = False
    # A doubt that changes no verdict.
    question: Question | None = None


@dataclass(frozen=True)
class Unreadable:
    file: str
    message: str
    question: Question | None = None

    @property
    def why(self) -> str:
        """The message for someone who is not at a command line."""
        return self.message.removesuffix(f". {self.question.advice}") if self.question else self.message


def cause(error: ValueError) -> str:
    """Says what is wrong without repeating the value, which may be a secret or a patient's words."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_input=False)[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    problem = "Input should be an object" if first["type"] == "model_type" else first["msg"]
    return f"{place.lstrip('.')}: {problem}" if place else problem
