"""A call as its source tells it, before anyone is named the agent."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from evals.engine.call import Note, Speaker


@dataclass
class RawUtterance:
    label: str
    text: str
    start: float | None = None
    end: float | None = None
    interrupted: bool = False


@dataclass
class Draft:
    format: str
    id: str | None
    utterances: list[RawUtterance]
    # The source's fixed meaning for each label. None when labels are free text.
    roles: dict[str, Speaker] | None = None
    channel: Literal["voice", "text"] = "voice"
    recorded_by: Literal["system", "tester"] = "system"
    started_at: datetime | None = None
    ended_by: Any = None
    end_reason: str | None = None
    transfer_failed: bool = False
    audit: dict[str, Any] | str | None = None
    notes: list[Note] = field(default_factory=list)
    # Advisories about the exporting side's own agent, which do not apply when the other side is audited.
    settings: list[Note] = field(default_factory=list)


def sort_times(starts: Iterable[float | None]) -> list[float]:
    """A time to sort by for each utterance. One without its own stays behind the one before it."""
    times = [0.0]
    for start in starts:
        times.append(times[-1] if start is None else start)
    return times[1:]


def in_time_order(utterances: list[RawUtterance]) -> list[RawUtterance]:
    timed = zip(sort_times(said.start for said in utterances), utterances, strict=True)
    return [said for _, said in sorted(timed, key=lambda pair: pair[0])]
