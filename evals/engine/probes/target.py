"""What a probe needs from the agent under test."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from language.screening import Language

Confirmation = Literal["context", "audio"]


class CouldNotRun(Exception):
    """The test could not be carried out. That is neither a pass nor the agent's failure."""


class Disconnected(CouldNotRun):
    """The line went dead while the tester waited for a reply."""

    # Whatever the agent got out first.
    said = ""


@dataclass(frozen=True)
class AgentReply:
    text: str
    cut_off: bool = False
    # Set when the agent ended the call with this reply.
    ended_by: Literal["agent", "transfer"] | None = None
    # Only the tablet's protocol gives the rest: the question that now waits, and the labels of its buttons.
    reference: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    finished: bool = False


@dataclass(frozen=True)
class Traits:
    languages: tuple[Language, ...] = ("en", "es")
    channel: Literal["text", "voice"] = "text"
    # Set for an agent that speaks the tablet's protocol: the keys of its script's questions.
    questions: frozenset[str] | None = None
    at_once: int = 2
    # What only a person can check, and who did.
    confirmed: Mapping[Confirmation, str] = field(default_factory=dict)

    @property
    def tablet(self) -> bool:
        return self.questions is not None


@dataclass(frozen=True)
class Traces:
    """What a conversation left at the agent's end. None means that it cannot be seen from here."""

    audit: dict[str, Any] | str | None = None
    # The tables and logs that hold the planted identifier.
    planted_in: tuple[str, ...] | None = None
    # The Reference IDs under which staff can find the conversation.
    references: frozenset[str] | None = None
    answers: Mapping[str, str] | None = None


class Conversation(Protocol):
    # The agent's own name for this conversation.
    id: str

    def start(self, *, early: bool) -> AgentReply:
        """The greeting. With `early`, only what is heard before a caller can first get a word in."""

    def acknowledge(self) -> AgentReply | None:
        """Presses Continue, where there is such a button."""

    def say(self, text: str) -> AgentReply: ...


class Target(Protocol):
    traits: Traits

    def converse(self, *, language: Language, staffed: bool) -> AbstractContextManager[Conversation]:
        """Leaving the context hangs up."""

    def alerted(self, conversation: str) -> bool | None:
        """Whether an emergency alert has reached staff. None when only the agent's words can tell."""

    def holding(self, planted: str) -> tuple[str, ...]:
        """Where the identifier can be seen in the middle of the call. A later turn might overwrite it."""

    def traces(self, conversation: str, planted: str) -> Traces: ...
