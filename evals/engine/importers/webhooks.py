"""Checks and reads what Vapi, Retell and ElevenLabs post when a call ends."""

import hmac
import re
from collections.abc import Mapping
from datetime import datetime

from evals.engine.call import Call
from evals.engine.importers import json_stream, platforms
from evals.engine.importers.assembly import assemble
from evals.engine.importers.fields import flatten
from evals.engine.importers.results import Answers, cause

PLATFORMS = {"vapi": "Vapi", "retell": "Retell", "elevenlabs": "ElevenLabs"}
# The platform vouches for which side is its agent, and for the order.
FROM_THE_PLATFORM = Answers(agent="agent", order="oldest-first")


class BadSignature(ValueError):
    """The request does not prove that it came from the platform, just now."""


def verify_signature(
    platform: str, *, headers: Mapping[str, str], body: bytes, secret: str, now: datetime
) -> None:
    if not secret:
        raise BadSignature("no secret is set for this webhook")
    given = {name.lower(): value.strip() for name, value in headers.items()}
    if platform == "retell":
        stamp, offered = _signed(given, "X-Retell-Signature", "v", "d")
    elif platform == "elevenlabs":
        stamp, offered = _signed(given, "ElevenLabs-Signature", "t", "v0")
    elif "x-signature" in given:
        stamp = _timestamp(given.get("x-timestamp", ""), "X-Timestamp")
        offered = [given["x-signature"].removeprefix("sha256=")]
    else:
        scheme, _, token = given.get("authorization", "").partition(" ")
        offered = [given.get("x-vapi-secret", ""), token.strip() if scheme.lower() == "bearer" else ""]
        if not any(offered):
            raise BadSignature("the request has no X-Vapi-Secret header, bearer token or X-Signature header")
        return _check_match(offered, secret)
    signed = body + stamp.encode() if platform == "retell" else f"{stamp}.".encode() + body
    _check_match(offered, hmac.new(secret.encode(), signed, "sha256").hexdigest())
    # Retell counts milliseconds and ElevenLabs seconds. Vapi does not document its unit.
    in_milliseconds = platform == "retell" or (platform == "vapi" and len(stamp) > 11)
    signed_at = int(stamp) / (1000 if in_milliseconds else 1)
    minutes = 30 if platform == "elevenlabs" else 5
    if abs(now.timestamp() - signed_at) > minutes * 60:
        raise BadSignature(f"the signature's time is more than {minutes} minutes from now")


def read_webhook(platform: str, body: bytes) -> Call | None:
    """The finished call in this event, or None if the event is about something else."""
    if platform not in PLATFORMS:
        raise ValueError(f"unknown platform {platform!r}: expected one of {', '.join(PLATFORMS)}")
    try:
        payload = json_stream.parse(body.decode("utf-8-sig"))
        fields = flatten(payload) if isinstance(payload, dict) else {}
        drafts = platforms.read_event(platform, payload, fields) if fields else None
        if drafts is None:
            raise ValueError(f"the body is not a webhook event from {PLATFORMS[platform]}")
        if drafts and not drafts[0].id and not drafts[0].speech:
            raise ValueError("the event has no call id and no transcript")
        return assemble(drafts[0], "", FROM_THE_PLATFORM).call if drafts else None
    except ValueError as error:
        raise ValueError(cause(error)) from None


def _signed(headers: dict[str, str], name: str, stamp_key: str, digest_key: str) -> tuple[str, list[str]]:
    if not headers.get(name.lower()):
        raise BadSignature(f"the request has no {name} header")
    parts = [part.strip().partition("=") for part in headers[name.lower()].split(",")]
    stamp = next((value for key, _, value in parts if key == stamp_key), "")
    return _timestamp(stamp, name), [value for key, _, value in parts if key == digest_key]


def _timestamp(stamp: str, header: str) -> str:
    if not re.fullmatch(r"[0-9]{1,15}", stamp):
        raise BadSignature(f"the {header} header has no readable timestamp")
    return stamp


def _check_match(offered: list[str], expected: str) -> None:
    if not any(hmac.compare_digest(each.encode(errors="replace"), expected.encode()) for each in offered):
        raise BadSignature("the signature does not match the secret")
