"""Retell: a webhook event, or a call or chat from its API."""

from datetime import datetime
from itertools import groupby
from typing import Any

from evals.engine.call import Note, Speaker
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.fields import (
    Number,
    Payload,
    Word,
    not_finished,
    split_transcript,
    unknown_roles,
    values_named,
)
from evals.engine.importers.vocabulary import ended_by, note

ROLES: dict[str, Speaker] = {"agent": "agent", "user": "person", "transfer_target": "staff"}
LABELS = {"Agent": "agent", "User": "user", "Transfer Target": "transfer_target"}
FINISHED = ("call_ended", "call_analyzed", "chat_ended", "chat_analyzed")
UNFINISHED = ("registered", "ongoing")
SETTINGS = {
    "ambient_sound": "background_sound_setting",
    "enable_typing_sound": "typing_sound_setting",
    "natural_filler_words": "filler_words_setting",
    "ai_disclosure": "discloses_when_asked_setting",
}


class _Word(Payload):
    start: Number | None = None
    end: Number | None = None


class _Entry(Payload):
    role: Word = ""
    content: str = ""
    words: list[_Word] = []
    digit: str = ""
    created_timestamp: datetime | None = None
    name: str = ""
    type: str = ""
    tool_call_id: str = ""
    successful: bool = True


class _Call(Payload):
    call_id: str | None = None
    chat_id: str | None = None
    call_status: str = ""
    chat_status: str = ""
    start_timestamp: datetime | None = None
    disconnection_reason: str | None = None
    transcript: str = ""
    transcript_object: list[_Entry] = []
    transcript_with_tool_calls: list[_Entry] = []
    scrubbed_transcript_with_tool_calls: list[_Entry] = []
    message_with_tool_calls: list[_Entry] = []


def is_event(item: dict[str, Any]) -> bool:
    return isinstance(item.get("event"), str)


def recognises(item: dict[str, Any]) -> bool:
    if is_event(item) and ("call" in item or "chat" in item):
        return True
    marks = {"call_status", "disconnection_reason", "transcript_with_tool_calls", "chat_status"}
    return "transcript_object" in item or bool(marks & item.keys() and {"call_id", "chat_id"} & item.keys())


def read(item: dict[str, Any]) -> Draft | None:
    event = item["event"] if is_event(item) else None
    # A transfer can outlast the agent's part of the call, and its last event carries what the others lack.
    if event and event not in (*FINISHED, "transfer_ended"):
        return None
    body = item.get("call", item.get("chat")) if event else item
    if not isinstance(body, dict):
        raise ValueError("the event holds no call")
    call = _Call.model_validate(body)
    status = call.call_status or call.chat_status
    if status in UNFINISHED and event not in FINISHED and not call.disconnection_reason:
        if event:
            return None
        raise not_finished(status)
    reason = call.disconnection_reason or call.chat_status or None
    entries = call.transcript_with_tool_calls or call.scrubbed_transcript_with_tool_calls
    return Draft(
        "retell",
        call.call_id or call.chat_id,
        _speech(call, entries),
        ROLES,
        channel="text" if call.chat_id else "voice",
        started_at=call.start_timestamp,
        ended_by=ended_by("retell", reason),
        end_reason=reason,
        transfer_failed=_transfer_failed(reason, entries),
        notes=unknown_roles(((e.role, e.content) for e in (*call.transcript_object, *entries)), ROLES),
        settings=_settings(item),
    )


def _speech(call: _Call, with_tools: list[_Entry]) -> list[RawUtterance]:
    # Only the longer transcript has keypad digits, and people key in dates of birth and member IDs.
    keyed = any(entry.role == "dtmf" for entry in with_tools)
    entries = with_tools if keyed else call.transcript_object or with_tools or call.message_with_tool_calls
    speech: list[RawUtterance] = []
    for role, group in groupby(entries, key=lambda entry: entry.role):
        if role == "dtmf":
            speech.append(RawUtterance("user", "".join(entry.digit for entry in group)))
        elif role in ROLES:
            speech += [_utterance(entry, call.start_timestamp) for entry in group]
    return speech or split_transcript(call.transcript, LABELS)


def _utterance(entry: _Entry, began: datetime | None) -> RawUtterance:
    start = next((word.start for word in entry.words if word.start is not None), None)
    end = next((word.end for word in reversed(entry.words) if word.end is not None), None)
    if entry.created_timestamp and began:
        start = round(entry.created_timestamp.timestamp() - began.timestamp(), 3)
    return RawUtterance(entry.role, entry.content, start, end)


def _transfer_failed(reason: str | None, entries: list[_Entry]) -> bool:
    if ended_by("retell", reason) == "transfer":
        return False
    tried = {entry.tool_call_id for entry in entries if "transfer_call" in (entry.type, entry.name)}
    results = [e.successful for e in entries if e.role == "tool_call_result" and e.tool_call_id in tried]
    return reason == "transfer_cancelled" or results[-1:] == [False]


def _settings(item: dict[str, Any]) -> list[Note]:
    return [note(code) for setting, code in SETTINGS.items() if any(values_named(item, setting))]
