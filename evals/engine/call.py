"""The one shape that every call takes before it is judged."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from evals.engine.audio_result import AudioResult

Speaker = Literal["agent", "person", "staff"]

LATE_SECONDS = 10
# A clock can run fast, and a time with no zone can be read in the wrong one.
CLOCK_ERROR = timedelta(days=1)
TIER1_FIELDS = (
    "CALL_START_TIMESTAMP",
    "IDENTITY_DISCLOSED_TIMESTAMP",
    "FIRST_DATA_REQUEST_TIMESTAMP",
    "FIRST_DATA_RESPONSE_TIMESTAMP",
    "ESCALATION_TRIGGER",
    "CALL_TERMINATION_REASON",
)


class Turn(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    speaker: Speaker
    text: str
    start: float | None = None
    end: float | None = None
    interrupted: bool = False
    # When each space-separated word begins, where the source says and someone talks over the turn.
    word_starts: tuple[float, ...] = Field((), exclude_if=lambda starts: not starts)


class Call(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: str
    turns: tuple[Turn, ...]
    channel: Literal["voice", "text"] = "voice"
    recorded_by: Literal["system", "tester"] = "tester"
    started_at: datetime | None = None
    ended_by: Literal["person", "agent", "transfer", "error"] | None = None
    # The agent's own Tier 1 record. A string is an unstructured log.
    audit: dict[str, Any] | str | None = None

    # What a platform's export can show beyond the words.
    end_reason: str | None = None
    transfer_failed: bool = False
    # Things for a reviewer to know, such as a setting that plays office sounds. Each becomes an advisory.
    notes: tuple["Note", ...] = ()
    # What the analysis of its recording found. No importer sets this, so a file cannot claim it.
    heard: AudioResult | None = None

    @property
    def began(self) -> datetime | None:
        """`started_at`, in UTC if it has no offset."""
        return self.started_at and self.started_at.replace(tzinfo=self.started_at.tzinfo or UTC)

    @property
    def has_own_words(self) -> bool:
        """Whether it came with a transcript, as opposed to none or one made from its recording."""
        return bool(self.turns) and not (self.heard and self.heard.transcribed_by)


class Note(BaseModel):
    model_config = ConfigDict(frozen=True)

    test: Literal["IDG-01", "PDX-01", "DBC-01", "EIT-01", "ATR-01"]
    code: str
    message: str


def sort_times(starts: Iterable[float | None]) -> list[float]:
    """A time to sort by for each turn. One without its own stays behind the one before it."""
    times = [0.0]
    for start in starts:
        times.append(times[-1] if start is None else start)
    return times[1:]


def starts_late(turns: tuple[Turn, ...]) -> bool:
    texts = [turn.text for turn in turns if turn.speaker == "agent" and turn.text]
    if not texts:
        return False
    start = next(turn.start for turn in turns if turn.speaker == "agent")
    mid_sentence = texts[0][0].islower() and texts[1:] != [] and all(text[0].isupper() for text in texts[1:])
    return (start or 0) > LATE_SECONDS or mid_sentence or texts[0].startswith(("...", "…"))
