"""A sealed document is JSON that carries an Ed25519 signature of the rest of itself."""

import json
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


class BadEvidence(Exception):
    """The evidence does not hold. The message says where."""


def public_key_of(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def seal(kind: str, content: dict[str, Any], key: Ed25519PrivateKey) -> str:
    signed = {**content, "type": kind, "public_key": public_key_of(key)}
    return _written({**signed, "signature": key.sign(_written(signed).encode()).hex()})


def unseal(kind: str, document: str | bytes, public_key: str | None = None) -> dict[str, Any]:
    """With no `public_key`, this shows only that whoever holds the key named inside it wrote all of it."""
    try:
        signed = json.loads(document)
        signature = bytes.fromhex(signed.pop("signature"))
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signed["public_key"]))
        key.verify(signature, _written(signed).encode())
    except InvalidSignature:
        raise BadEvidence(f"The {kind}'s signature does not match its content.") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadEvidence(f"The {kind} is not a signed Waitroom document.") from None
    if signed.get("type") != kind:
        raise BadEvidence(f"This signed document is not a {kind}.")
    if public_key and signed["public_key"] != public_key:
        raise BadEvidence(f"The {kind} was signed with a different key, {signed['public_key']}.")
    return signed


def is_as_written(document: bytes) -> bool:
    """Whether a sealed document has its original spacing and order, with no key given twice."""
    return _written(json.loads(document)).encode() == document


def _written(content: dict[str, Any]) -> str:
    return json.dumps(content, sort_keys=True, indent=1) + "\n"
