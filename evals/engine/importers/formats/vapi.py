"""Vapi: an end-of-call report, or a call from its API."""

from datetime import datetime
from typing import Any

from evals.engine.call import Note, Speaker
from evals.engine.importers.draft import Draft, RawUtterance, in_time_order
from evals.engine.importers.formats.fields import (
    Number,
    Payload,
    Word,
    not_finished,
    plain_keys,
    split_transcript,
    unknown_roles,
    values_named,
)
from evals.engine.importers.vocabulary import ended_by, note, pattern

ROLES: dict[str, Speaker] = {"bot": "agent", "assistant": "agent", "user": "person"}
REPORT = "end-of-call-report"
UNFINISHED = ("scheduled", "queued", "ringing", "in-progress", "forwarding")
FAILED_TRANSFER = ("no-answer", "busy", "voicemail", "failed", "cancelled")


class _Message(Payload):
    role: Word = ""
    message: str = ""
    seconds_from_start: Number | None = None
    # Milliseconds, although the API's reference says seconds.
    duration: Number | None = None


class _Transfer(Payload):
    status: str = ""


class _Artifact(Payload):
    messages: list[_Message] = []
    transcript: str = ""
    transfers: list[_Transfer] = []


class _Identity(Payload):
    id: str | None = None
    type: str = ""


class _Call(_Artifact, _Identity):
    status: str = ""
    started_at: datetime | None = None
    ended_reason: str | None = None
    artifact: _Artifact = _Artifact.model_construct()
    # In a report this is a copy from before the call began, good only for saying which call it was.
    call: _Identity | None = None


def is_event(item: dict[str, Any]) -> bool:
    return isinstance(item.get("message"), dict) and "type" in item["message"] and "role" not in item


def recognises(item: dict[str, Any]) -> bool:
    fields = plain_keys(item)
    if is_event(item) or item.get("type") == REPORT or "artifact" in fields:
        return True
    listed = fields.get("messages")
    timed = isinstance(listed, list) and any(isinstance(m, dict) and "secondsFromStart" in m for m in listed)
    return timed or bool({"org_id", "ended_reason"} & fields.keys() and {"id", "messages"} & fields.keys())


def read(item: dict[str, Any]) -> Draft | None:
    if is_event(item):
        item = item["message"]
        if item["type"] != REPORT:
            return None
    call = _Call.model_validate(item)
    if call.status in UNFINISHED and not call.ended_reason:
        raise not_finished(call.status)
    identity = call.call or call
    return Draft(
        "vapi",
        identity.id,
        _speech(call.artifact) or _speech(call),
        ROLES,
        started_at=call.started_at,
        ended_by=ended_by("vapi", call.ended_reason),
        end_reason=call.ended_reason,
        transfer_failed=_transfer_failed(call),
        notes=unknown_roles(((m.role, m.message) for m in call.artifact.messages or call.messages), ROLES),
        settings=_settings(item, by_phone="PhoneCall" in identity.type),
    )


def _speech(source: _Artifact) -> list[RawUtterance]:
    timed = [
        RawUtterance(m.role, m.message, m.seconds_from_start, _end(m))
        for m in source.messages
        if m.role in ROLES
    ]
    return in_time_order(timed) or split_transcript(source.transcript, {"AI": "bot", "User": "user"})


def _end(message: _Message) -> float | None:
    if message.seconds_from_start is None or message.duration is None:
        return None
    return round(message.seconds_from_start + message.duration / 1000, 3)


def _transfer_failed(call: _Call) -> bool:
    if call.artifact.transfers and call.artifact.transfers[-1].status:
        return call.artifact.transfers[-1].status in FAILED_TRANSFER
    return bool(pattern("failed_transfer", "vapi").search(call.ended_reason or ""))


def _settings(item: dict[str, Any], *, by_phone: bool) -> list[Note]:
    overrides = list(values_named(list(values_named(item, "assistant_overrides")), "background_sound"))
    sounds = list(filter(None, overrides)) or list(filter(None, values_named(item, "background_sound")))
    if any(sound != "off" for sound in sounds):
        return [note("background_sound_setting")]
    return [note("background_sound_default")] if by_phone and not sounds and item.get("assistant") else []
