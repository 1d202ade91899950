"""The frames that the server sends. A turn is always one message frame, however much it says."""

from itertools import groupby
from typing import Any

from intake.models import Message, Press, Visit

Frame = dict[str, Any]


def turn_frames(visit: Visit, *, after: int, until: int | None = None) -> list[Frame]:
    messages = visit.messages.filter(turn__gt=after, turn__lte=until or visit.turns).select_related("author")
    return [turn_frame(visit, turn, list(said)) for turn, said in groupby(messages, lambda m: m.turn)]


def wordless_frame(visit: Visit) -> Frame:
    """Answers a frame that the assistant must stay quiet about, because a person has the chat."""
    return turn_frame(visit, visit.turns, [])


def turn_frame(visit: Visit, turn: int, messages: list[Message]) -> Frame:
    replies = [message for message in messages if message.speaker != Message.Speaker.PERSON]
    frame: Frame = {
        "type": "message",
        "speaker": replies[0].speaker if replies else "agent",
        "text": "\n\n".join(reply.text for reply in replies),
        "parts": [{"text": r.text, "reference": r.reference, "emergency": r.emergency} for r in replies],
        "visit": str(visit.id),
        "turn": turn,
        "language": visit.language,
        "prompt": visit.prompt,
        "with_staff": visit.taken_over_by_id is not None,
    }
    if replies and replies[0].author:
        frame["name"] = replies[0].author.first_name
    if reference := next((reply.reference for reply in replies if reply.reference), None):
        frame["reference"] = reference
    for message in messages:
        if message.speaker == Message.Speaker.PERSON:
            frame["heard"] = message.shown_text
            if message.client_id:
                frame["id"] = str(message.client_id)
    return frame


def as_one_frame(first: Frame, second: Frame) -> Frame:
    both = {"text": f"{first['text']}\n\n{second['text']}", "parts": first["parts"] + second["parts"]}
    return first | second | both


def error_frame(code: str, message: str) -> Frame:
    return {"type": "error", "code": code, "message": message}


def reference_frame(press: Press) -> Frame:
    """What a press was told, and nothing else of a visit that this socket does not have."""
    said = Message.objects.filter(visit=press.visit_id, turn=press.turn).exclude(reference="")
    frame = turn_frame(press.visit, press.turn, list(said))
    return {key: frame[key] for key in ("type", "speaker", "text", "parts", "reference")}


def trouble_frames(text: str, *, kept: bool) -> list[Frame]:
    """For when the turn is not stored."""
    parts = [{"text": text, "reference": "", "emergency": True}]
    return [
        error_frame("unavailable", text) | {"kept": kept},
        {"type": "message", "speaker": "agent", "text": text, "parts": parts, "kept": kept},
    ]
