"""Secrets are stored as digests, or encrypted where they must be read back."""

import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac

# No pair of these looks or sounds alike.
SPOKEN_LETTERS = "ACFHJLQRWXY"
SPOKEN_DIGITS = "2345679"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def keyed_digest(text: str) -> str:
    """For what is short enough to guess: a copy of the database alone cannot test guesses."""
    return salted_hmac("waitroom.digest", text.encode(errors="replace"), algorithm="sha256").hexdigest()


def code_digest(code: str) -> str:
    """The same however the code was spaced or capitalised."""
    return keyed_digest(re.sub(r"\W", "", code).upper())


def spoken_code(pattern: str) -> str:
    """A random code that is easy to read aloud: each "A" becomes a letter and each "9" a digit."""
    pools = {"A": SPOKEN_LETTERS, "9": SPOKEN_DIGITS}
    return "".join(secrets.choice(pools.get(mark, mark)) for mark in pattern)


def encrypt(secret: str, salt: str = "") -> str:
    return _cipher(salt).encrypt(secret.encode()).decode()


def decrypt(stored: str, salt: str = "") -> str:
    return _cipher(salt).decrypt(stored).decode()


def _cipher(salt: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("waitroom.credentials", salt, algorithm="sha256").digest()))
