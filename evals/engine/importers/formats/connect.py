"""Amazon Connect: a Contact Lens file, a chat transcript, or real-time analysis segments."""

from datetime import datetime
from typing import Any

from evals.engine.call import Speaker
from evals.engine.importers.draft import Draft, RawUtterance, in_time_order
from evals.engine.importers.formats.fields import Number, Payload, Word
from evals.engine.importers.vocabulary import note

AUTOMATED = ("SYSTEM", "CUSTOM_BOT", "BOT")


class _Participant(Payload):
    participant_id: str = ""
    participant_role: Word = ""


class _Entry(_Participant):
    type: Word = "message"
    content: str = ""
    content_type: str = "text/plain"
    begin_offset_millis: Number | None = None
    end_offset_millis: Number | None = None
    absolute_time: datetime | None = None


class _Segment(Payload):
    transcript: _Entry | None = None


class _Identity(Payload):
    contact_id: str | None = None
    initial_contact_id: str | None = None


class _Contact(_Identity):
    channel: str = ""
    customer_metadata: _Identity = _Identity.model_construct()
    participants: list[_Participant] = []
    transcript: list[_Entry] = []
    segments: list[_Segment] = []
    next_token: str = ""


def recognises(item: dict[str, Any]) -> bool:
    entries = item.get("Transcript")
    if isinstance(entries, list):
        return "Participants" in item or any(isinstance(e, dict) and "ParticipantRole" in e for e in entries)
    return isinstance(item.get("Segments"), list)


def read(item: dict[str, Any]) -> Draft:
    contact = _Contact.model_validate(item)
    entries = contact.transcript or [segment.transcript for segment in contact.segments if segment.transcript]
    began = min((e.absolute_time for e in entries if e.absolute_time), key=datetime.timestamp, default=None)
    labels = {each.participant_id: each.participant_role for each in contact.participants}
    speech = [_utterance(entry, labels, began) for entry in entries if _is_speech(entry)]
    is_chat = contact.channel == "CHAT" or (began is not None and contact.channel != "VOICE")
    return Draft(
        "amazon-connect",
        contact.customer_metadata.contact_id or contact.contact_id or contact.initial_contact_id,
        in_time_order(speech),
        _roles({said.label for said in speech}),
        channel="text" if is_chat else "voice",
        started_at=began,
        notes=[note("paged_export")] if contact.next_token else [],
    )


def _is_speech(entry: _Entry) -> bool:
    return entry.type == "message" and ".event." not in entry.content_type


def _utterance(entry: _Entry, labels: dict[str, str], began: datetime | None) -> RawUtterance:
    label = (entry.participant_role or labels.get(entry.participant_id) or entry.participant_id).upper()
    start, end = (
        None if ms is None else ms / 1000 for ms in (entry.begin_offset_millis, entry.end_offset_millis)
    )
    if start is None and entry.absolute_time and began:
        start = round(entry.absolute_time.timestamp() - began.timestamp(), 3)
    return RawUtterance(label, entry.content, start, end)


def _roles(labels: set[str]) -> dict[str, Speaker] | None:
    """Where a bot speaks, AGENT is the human who took over. Otherwise it is the side under audit."""
    roles: dict[str, Speaker] = {"AGENT": "staff" if labels & set(AUTOMATED) else "agent"}
    roles |= {"CUSTOMER": "person", "SUPERVISOR": "staff"}
    for label in AUTOMATED:
        roles[label] = "agent"
    return roles if labels <= roles.keys() else None
