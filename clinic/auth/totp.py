"""Time-based one-time codes (RFC 6238), in the form that every authenticator app reads."""

import secrets
from base64 import b32decode, b32encode
from datetime import datetime

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.utils.crypto import constant_time_compare

STEP_SECONDS = 30


def new_key() -> str:
    return b32encode(secrets.token_bytes(20)).decode()


def code_at(key: str, at: float) -> str:
    return _generator(key).generate(at).decode()


def step_of(code: str, key: str, now: datetime) -> int | None:
    """The step that a code belongs to. One on either side allows for a slow typist or a phone's clock."""
    typed = "".join(code.split())
    current = int(now.timestamp()) // STEP_SECONDS
    near = (current + 1, current, current - 1)
    return next(
        (step for step in near if constant_time_compare(typed, code_at(key, step * STEP_SECONDS))), None
    )


def provisioning_uri(key: str, account: str) -> str:
    return _generator(key).get_provisioning_uri(account, "Waitroom")


def _generator(key: str) -> TOTP:
    return TOTP(b32decode(key), 6, SHA1(), STEP_SECONDS)
