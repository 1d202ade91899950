"""The key that nightly backups and upgrade copies are encrypted to.

Its secret half waits in the data folder until an admin has shown that they hold it. After that the server
can write backups, and cannot read them. Both halves are files, which an upgrade needs before it migrates.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from pyrage import IdentityError
from pyrage.x25519 import Identity, Recipient


def public_key() -> Recipient:
    with _turn():
        if not _public_file().exists():
            _write(Identity.generate())
        return Recipient.from_str(_public_file().read_text().strip())


def secret_file() -> Path:
    return settings.DATA_FOLDER / "recovery_key"


def is_unsaved() -> bool:
    return secret_file().exists() or not _public_file().exists()


def secret_to_show(*, new: bool) -> str:
    """A new one does not open the backups that were made before it."""
    with _turn():
        if not _public_file().exists() or (new and not secret_file().exists()):
            _write(Identity.generate())
        return secret_file().read_text().strip() if secret_file().exists() else ""


def forget_secret(*, copy: str) -> bool:
    """False unless `copy` is the key."""
    with _turn():
        held = secret_file().read_text().strip() if secret_file().exists() else ""
        if is_right := bool(held) and "".join(copy.split()).upper() == held:
            secret_file().unlink()
        return is_right


def go_on_using(secret: str) -> None:
    """After a restore. It does nothing if `secret` is a passphrase, or the folder has a key."""
    with _turn(), suppress(IdentityError):
        key = Identity.from_str("".join(secret.split()).upper())
        if not _public_file().exists():
            _public_file().write_text(f"{key.to_public()}\n")


def _write(key: Identity) -> None:
    for path, half in ((secret_file(), key), (_public_file(), key.to_public())):
        draft = path.with_suffix(".part")
        draft.touch(mode=0o600)
        draft.write_text(f"{half}\n")
        draft.replace(path)


def _public_file() -> Path:
    return settings.DATA_FOLDER / "recovery_key.pub"


def _turn() -> FileLock:
    return FileLock(settings.DATA_FOLDER / "recovery_key.lock")
