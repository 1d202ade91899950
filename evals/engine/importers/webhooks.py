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

__all__ = ["PLATFORMS", "BadSignature", "read_webhook", "verify_signature"]

PLATFORMS = {"vapi": "Vapi", "retell": "Retell", "elevenlabs": "ElevenLabs"}
# The platform vouches for which side is its agent, and for the order.
FROM_THE_PLATFORM = Answers(agent="agent", order="oldest-first")


class BadSignature(ValueError):
    """The request does not prove that it came from the platform, just now."""


def verify_signature(
    platform: str, *, headers: Mapping[str, str], body: bytes, secret: str, now: datetime
) -> None:
    _check_known(platform)
    if not secret:
        raise BadSignature("no secret is set for this webhook")
    verify = {"vapi": _verify_vapi, "retell": _verify_retell, "elevenlabs": _verify_elevenlabs}[platform]
    verify({name.lower(): value.strip() for name, value in headers.items()}, body, secret, now)


def read_webhook(platform: str, body: bytes) -> Call | None:
    """The finished call in this event, or None if the event is about something else."""
    _check_known(platform)
    try:
        payload = json_stream.parse(body.decode("utf-8-sig"))
        drafts = (
            platforms.read_event(platform, payload, flatten(payload)) if isinstance(payload, dict) else None
        )
        if drafts is None:
            raise ValueError(f"the body is not a webhook event from {PLATFORMS[platform]}")
        if drafts and not drafts[0].id and not drafts[0].speech:
            raise ValueError("the event has no call id and no transcript")
        return assemble(drafts[0], "", FROM_THE_PLATFORM).call if drafts else None
    except ValueError as error:
        raise ValueError(cause(error)) from None


def _check_known(platform: str) -> None:
    if platform not in PLATFORMS:
        raise ValueError(f"unknown platform {platform!r}: expected one of {', '.join(PLATFORMS)}")


def _verify_retell(headers: dict[str, str], body: bytes, secret: str, now: datetime) -> None:
    stamp, digests = _signed(headers, "X-Retell-Signature", "v", "d")
    _check_match(digests, _digest(secret, body + stamp.encode()))
    _check_age(int(stamp) / 1000, now, minutes=5)


def _verify_elevenlabs(headers: dict[str, str], body: bytes, secret: str, now: datetime) -> None:
    stamp, digests = _signed(headers, "ElevenLabs-Signature", "t", "v0")
    _check_match(digests, _digest(secret, f"{stamp}.".encode() + body))
    _check_age(int(stamp), now, minutes=30)


def _verify_vapi(headers: dict[str, str], body: bytes, secret: str, now: datetime) -> None:
    if "x-signature" in headers:
        stamp = _timestamp(headers.get("x-timestamp", ""), "X-Timestamp")
        _check_match(
            [headers["x-signature"].removeprefix("sha256=")], _digest(secret, f"{stamp}.".encode() + body)
        )
        # Vapi does not document the unit.
        _check_age(int(stamp) / (1000 if len(stamp) > 11 else 1), now, minutes=5)
        return
    scheme, _, token = headers.get("authorization", "").partition(" ")
    offered = [headers.get("x-vapi-secret", ""), token.strip() if scheme.lower() == "bearer" else ""]
    if not any(offered):
        raise BadSignature("the request has no X-Vapi-Secret header, bearer token or X-Signature header")
    _check_match(offered, secret)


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


def _digest(secret: str, message: bytes) -> str:
    return hmac.new(secret.encode(), message, "sha256").hexdigest()


def _check_match(offered: list[str], expected: str) -> None:
    if not any(hmac.compare_digest(each.encode(errors="replace"), expected.encode()) for each in offered):
        raise BadSignature("the signature does not match the secret")


def _check_age(signed_at: float, now: datetime, *, minutes: int) -> None:
    if abs(now.timestamp() - signed_at) > minutes * 60:
        raise BadSignature(f"the signature's time is more than {minutes} minutes from now")
