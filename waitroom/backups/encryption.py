"""A backup's encryption, in the age format (age-encryption.org).

Line 1 names the format. Line 2 is a new age key, itself encrypted with the passphrase or to the recovery key,
in Base64. The rest is the archive, encrypted to that key, which unlike a passphrase lets pyrage stream it.
"""

import os
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO, TypeAlias
from unicodedata import normalize

import pyrage

FORMAT = 1
# A passphrase, or the public half of a recovery key.
Lock: TypeAlias = str | pyrage.x25519.Recipient


class BackupError(Exception):
    """The message tells the operator the cause."""


@contextmanager
def encrypting(file: IO[bytes], lock: Lock) -> Iterator[IO[bytes]]:
    """What is written to the stream reaches `file` encrypted, and touches no disk in clear."""
    key = pyrage.x25519.Identity.generate()
    if isinstance(lock, str):
        wrapped = pyrage.passphrase.encrypt(f"{key}\n".encode(), normalize("NFC", lock))
    else:
        wrapped = pyrage.encrypt(f"{key}\n".encode(), [lock])
    file.write(b"waitroom-backup %d\n%s\n" % (FORMAT, b64encode(wrapped)))
    source, sink = os.pipe()

    def encrypt() -> None:
        with os.fdopen(source, "rb") as plain:
            pyrage.encrypt_io(plain, file, [key.to_public()])

    with ThreadPoolExecutor(1) as beside:
        encryption = beside.submit(encrypt)
        try:
            with os.fdopen(sink, "wb") as stream:
                yield stream
        finally:
            # Its failure, such as a full disk, is the cause of any broken pipe.
            if failure := encryption.exception():
                raise BackupError(f"The backup could not be written: {failure}")


def decrypt(file: IO[bytes], plain: IO[bytes], passphrase: str) -> None:
    """`passphrase` may be the recovery key. Returns only if every byte is as it was written."""
    if not (heading := re.fullmatch(rb"waitroom-backup (\d+)\n", file.readline(40))):
        raise BackupError("This file was not made by `waitroom backup`.")
    if int(heading[1]) != FORMAT:
        raise BackupError(f"This backup is in format {int(heading[1])}, which needs a later release.")
    key = _unwrap(file.readline(2000), passphrase)
    try:
        pyrage.decrypt_io(file, plain, [pyrage.x25519.Identity.from_str(key.decode().strip())])
    except (pyrage.DecryptError, OSError) as error:
        if "os error" in str(error) or getattr(error, "errno", None):
            raise BackupError(f"The backup could not be unpacked: {error}") from None
        raise BackupError("The backup is damaged or was cut short.") from None


def _unwrap(line: bytes, passphrase: str) -> bytes:
    what = "passphrase"
    try:
        wrapped = b64decode(line)
        if b"\n-> X25519 " not in wrapped:
            return pyrage.passphrase.decrypt(wrapped, normalize("NFC", passphrase))
        what = "recovery key, which this backup needs in place of a passphrase,"
        return pyrage.decrypt(wrapped, [pyrage.x25519.Identity.from_str("".join(passphrase.split()).upper())])
    except (pyrage.DecryptError, pyrage.IdentityError, ValueError) as error:
        # age sets the cost by the speed of the machine that encrypts, and refuses far more than its own.
        if "Excessive work" in str(error):
            raise BackupError(
                "This machine is too slow or too busy to try the passphrase, which may well be right. "
                "Try again when it is idle, or on a faster one."
            ) from None
        raise BackupError(f"The {what} is wrong, or the start of the file is damaged.") from None


@contextmanager
def new_encrypted_file(path: Path, lock: Lock) -> Iterator[IO[bytes]]:
    """`path` appears only once it is whole and on the disk."""
    descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with encrypting(file, lock) as plain:
                yield plain
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
