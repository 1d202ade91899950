from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils.crypto import salted_hmac

from compliance.proof.seals import public_key_of


def signing_key() -> Ed25519PrivateKey:
    """Derived from the site's secret key, so it is in no table, and there is no second secret to back up."""
    return Ed25519PrivateKey.from_private_bytes(
        salted_hmac("waitroom.evidence", "", algorithm="sha256").digest()
    )


def public_key() -> str:
    return public_key_of(signing_key())
