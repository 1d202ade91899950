"""A call as its source tells it, before its order is settled or anyone is named the agent."""

from dataclasses import dataclass, field
from typing import Any, Literal

from evals.engine.call import Note, Speaker
from evals.engine.importers.stamps import Stamp

# Labels for what nobody said, such as a tool call, and for words whose speaker the source does not give.
EVENT = "\0event"
NOBODY = "\0nobody"


@dataclass
class RawUtterance:
    label: str
    text: str
    start: Stamp | None = None
    end: Stamp | None = None
    interrupted: bool = False
    word_starts: tuple[Stamp, ...] = ()


@dataclass
class Draft:
    format: str
    utterances: list[RawUtterance]
    id: str | None = None
    # The source's fixed meaning for each label. None when labels are free text.
    roles: dict[str, Speaker] | None = None
    channel: Literal["voice", "text"] = "voice"
    recorded_by: Literal["system", "tester"] = "tester"
    # When it began, as the source wrote it.
    date: str = ""
    ended_by: Any = None
    end_reason: str | None = None
    # None leaves it to the events.
    transfer_failed: bool | None = None
    audit: dict[str, Any] | str | None = None
    # False when the stamps are only some falling column, which could be a countdown or a latency.
    sure_of_times: bool = True
    notes: list[Note] = field(default_factory=list)
    # Advisories about the exporting side's own agent, which do not apply when the other side is audited.
    settings: list[Note] = field(default_factory=list)

    @property
    def speech(self) -> list[RawUtterance]:
        return [said for said in self.utterances if said.label not in (EVENT, NOBODY)]

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(said.label for said in self.speech))
