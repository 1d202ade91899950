"""Checks an evidence package offline. It recomputes the ledger's chain apart from the code that writes it."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import file_digest, sha256
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from compliance.proof.seals import BadEvidence, is_as_written, unseal

MANIFEST = "manifest.json"
LEDGER = "ledger.jsonl"
CHECKPOINTS = "checkpoints.jsonl"
FORMAT = 1
MANIFEST_LIMIT = 5_000_000
PACKAGE_LIMIT = 8_000_000_000


def check_chain(
    entries: Iterable[tuple[str, str]], checkpoints: Iterable[Mapping[str, Any]]
) -> tuple[int, str]:
    """`entries` are pairs of body and digest, in order. Returns their number and the last digest."""
    pinned: dict[int, set[str]] = {}
    for checkpoint in checkpoints:
        pinned.setdefault(checkpoint["sequence"], set()).add(checkpoint["digest"])
    count = 0
    previous = "0" * 64
    for count, (body, digest) in enumerate(entries, 1):
        if sha256((previous + body).encode()).hexdigest() != digest or _sequence_in(body) != count:
            raise BadEvidence(f"Ledger entry {count} was changed, removed or moved.")
        if pinned.get(count, {digest}) != {digest}:
            raise BadEvidence(f"The ledger up to entry {count} is not the one that a checkpoint signed.")
        previous = digest
    if max(pinned, default=0) > count:
        raise BadEvidence(f"The ledger ends at entry {count}, but a checkpoint signed entry {max(pinned)}.")
    return count, previous


def _sequence_in(body: str) -> object:
    try:
        return json.loads(body)["sequence"]
    except (ValueError, KeyError, TypeError):
        return None


def verify_package(
    file: Path | IO[bytes], *, public_key: str | None = None, checkpoints: Sequence[bytes] = ()
) -> dict[str, Any]:
    """Returns the manifest, or raises BadEvidence. `checkpoints` are copies that were kept elsewhere."""
    try:
        with ZipFile(file) as package:
            manifest = _manifest(package, public_key)
            _check_files(package, manifest["files"])
            _check_ledger(package, manifest, checkpoints)
            return manifest
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BadEvidence(f"It is not a whole zip file: {error}.") from None
    except (KeyError, TypeError, ValueError) as error:
        raise BadEvidence(
            f"It is not laid out as an evidence package ({type(error).__name__}: {error})."
        ) from None


def _manifest(package: ZipFile, public_key: str | None) -> dict[str, Any]:
    if MANIFEST not in package.namelist():
        raise BadEvidence(f"It has no {MANIFEST}.")
    sizes = {member.filename: member.file_size for member in package.infolist()}
    if sizes[MANIFEST] > MANIFEST_LIMIT or sum(sizes.values()) > PACKAGE_LIMIT:
        raise BadEvidence("It unpacks to more than an evidence package can hold.")
    document = package.read(MANIFEST)
    manifest = unseal("manifest", document, public_key)
    if not is_as_written(document):
        raise BadEvidence(f"{MANIFEST} was changed.")
    if manifest["format"] != FORMAT:
        raise BadEvidence(f"It is in format {manifest['format']}, and this Waitroom reads format {FORMAT}.")
    return manifest


def _check_files(package: ZipFile, listed: dict[str, dict[str, Any]]) -> None:
    present = Counter(
        member.filename for member in package.infolist() if member.file_size or not member.is_dir()
    )
    for name, times in present.items():
        if times > 1 or (name not in listed and name != MANIFEST):
            raise BadEvidence(f"{name!r} was added.")
    for name, expected in listed.items():
        if name not in present:
            raise BadEvidence(f"{name!r} is missing.")
        if (
            package.getinfo(name).file_size != expected["bytes"]
            or _digest(package, name) != expected["sha256"]
        ):
            raise BadEvidence(f"{name!r} was changed.")


def _digest(package: ZipFile, name: str) -> str:
    with package.open(name) as member:
        return file_digest(member, "sha256").hexdigest()  # type: ignore[call-overload]


def _check_ledger(package: ZipFile, manifest: dict[str, Any], kept_elsewhere: Sequence[bytes]) -> None:
    documents = [*package.read(CHECKPOINTS).splitlines(), *kept_elsewhere]
    checkpoints = [unseal("checkpoint", document, manifest["public_key"]) for document in documents]
    with package.open(LEDGER) as lines:
        entries = ((entry["body"], entry["digest"]) for entry in map(json.loads, lines))
        head = check_chain(entries, checkpoints)
    if head != (manifest["ledger"]["sequence"], manifest["ledger"]["digest"]):
        raise BadEvidence("The ledger does not end where the manifest says.")
