"""ElevenLabs: a post-call webhook, or a conversation from its API."""

from datetime import datetime
from typing import Any

from evals.engine.call import Speaker
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.fields import (
    Number,
    Payload,
    Word,
    not_finished,
    unknown_roles,
    values_named,
)
from evals.engine.importers.vocabulary import ended_by, note

ROLES: dict[str, Speaker] = {"agent": "agent", "user": "person"}
UNFINISHED = ("initiated", "in-progress")


class _ToolResult(Payload):
    tool_name: str = ""
    is_error: bool = False


class _Entry(Payload):
    role: Word = ""
    # What was said. `original_message` also has the words that an interruption cut off.
    message: str = ""
    time_in_call_secs: Number | None = None
    interrupted: bool = False
    tool_results: list[_ToolResult] = []


class _Metadata(Payload):
    start_time_unix_secs: datetime | None = None
    termination_reason: str | None = None
    text_only: bool = False
    error: Any = None


class _Conversation(Payload):
    conversation_id: str | None = None
    status: str = ""
    transcript: list[_Entry] = []
    metadata: _Metadata = _Metadata.model_construct()


def is_event(item: dict[str, Any]) -> bool:
    return isinstance(item.get("type"), str) and isinstance(item.get("data"), dict)


def recognises(item: dict[str, Any]) -> bool:
    body = item["data"] if is_event(item) else item
    entries = body.get("transcript")
    timed = isinstance(entries, list) and any(
        isinstance(e, dict) and "time_in_call_secs" in e for e in entries
    )
    return timed or ("conversation_id" in body and "agent_id" in body and "messages" not in body)


def read(item: dict[str, Any]) -> Draft | None:
    if is_event(item):
        if item["type"] != "post_call_transcription":
            return None
        item = item["data"]
    call = _Conversation.model_validate(item)
    if call.status in UNFINISHED:
        raise not_finished(call.status)
    reason = call.metadata.termination_reason
    failed = call.metadata.error or call.status == "failed"
    transfers = [
        r for entry in call.transcript for r in entry.tool_results if r.tool_name == "transfer_to_number"
    ]
    return Draft(
        "elevenlabs",
        call.conversation_id,
        [_utterance(entry) for entry in call.transcript if entry.role in ROLES],
        ROLES,
        channel="text" if call.metadata.text_only else "voice",
        started_at=call.metadata.start_time_unix_secs,
        ended_by="error" if failed else ended_by("elevenlabs", reason),
        end_reason=reason,
        transfer_failed=bool(transfers) and transfers[-1].is_error,
        notes=unknown_roles(((entry.role, entry.message) for entry in call.transcript), ROLES),
        settings=[note("typing_sound_setting")] if "typing" in values_named(item, "tool_call_sound") else [],
    )


def _utterance(entry: _Entry) -> RawUtterance:
    return RawUtterance(entry.role, entry.message, entry.time_in_call_secs, interrupted=entry.interrupted)
