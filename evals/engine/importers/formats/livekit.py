"""LiveKit Agents: a session report, or a bare chat history."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from evals.engine.call import Speaker
from evals.engine.importers.draft import Draft, RawUtterance, in_time_order
from evals.engine.importers.formats.fields import Payload, Word, unknown_roles
from evals.engine.importers.vocabulary import ended_by

ROLES: dict[str, Speaker] = {"assistant": "agent", "user": "person"}
OTHER_ITEMS = ("function_call", "function_call_output", "agent_handoff", "agent_config_update")

# In seconds or milliseconds. No call is dated so early or so late that the two could be confused.
UnixTime = Annotated[float, Field(ge=0, lt=1e14), AfterValidator(lambda t: t / 1000 if t > 1e11 else t)]


class _Metrics(Payload):
    started_speaking_at: UnixTime | None = None
    stopped_speaking_at: UnixTime | None = None


class _Item(Payload):
    type: str = "message"
    role: Word = ""
    content: list[Any] | str = []
    interrupted: bool = False
    created_at: UnixTime | None = None
    metrics: _Metrics = _Metrics.model_construct()


class _History(Payload):
    items: list[_Item] = []


class _Event(Payload):
    type: str = ""
    reason: Any = None


class _Report(_History):
    job_id: str | None = None
    chat_history: _History | None = None
    audio_recording_started_at: UnixTime | None = None
    events: list[_Event] = []
    close_reason: str | None = None


def is_item(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    return item.get("type") in OTHER_ITEMS or (
        item.get("type") == "message" and isinstance(item.get("content"), list)
    )


def recognises(item: dict[str, Any]) -> bool:
    listed = item.get("items")
    return isinstance(item.get("chat_history", item.get("chatHistory")), dict) or (
        isinstance(listed, list) and any(map(is_item, listed))
    )


def read(item: dict[str, Any]) -> Draft:
    report = _Report.model_validate(item)
    items = (report.chat_history or report).items
    times = [
        report.audio_recording_started_at,
        *(i.metrics.started_speaking_at or i.created_at for i in items),
    ]
    began = min(filter(None, times), default=None)
    closes = [
        event.reason for event in report.events if event.type == "close" and isinstance(event.reason, str)
    ]
    reason = closes[-1] if closes else report.close_reason
    return Draft(
        "livekit",
        report.job_id,
        _speech([each for each in items if each.type == "message" and each.role in ROLES], began or 0),
        ROLES,
        started_at=datetime.fromtimestamp(began, UTC) if began else None,
        ended_by=ended_by("livekit", reason),
        end_reason=reason,
        notes=unknown_roles(((each.role, _text(each.content)) for each in items if each.role), ROLES),
    )


def _speech(messages: list[_Item], began: float) -> list[RawUtterance]:
    speech: list[RawUtterance] = []
    following = float("inf")
    for message in reversed(messages):
        # `created_at` can run many seconds late, so it is never allowed to pass the next message.
        start = message.metrics.started_speaking_at or (
            message.created_at and min(message.created_at, following)
        )
        following = start or following
        times = [
            round(time - began, 3) if time else None for time in (start, message.metrics.stopped_speaking_at)
        ]
        speech.append(
            RawUtterance(message.role, _text(message.content), times[0], times[1], message.interrupted)
        )
    return in_time_order(speech[::-1])


def _text(content: list[Any] | str) -> str:
    if isinstance(content, str):
        return content
    parts = (
        part.get("transcript") or part.get("text") if isinstance(part, dict) else part for part in content
    )
    return " ".join(part for part in parts if isinstance(part, str))
