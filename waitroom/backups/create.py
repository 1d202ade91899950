"""Writing a backup while the site runs."""

import json
import os
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from clinic.web import uploads
from waitroom.backups import rows
from waitroom.backups.encryption import Lock, new_encrypted_file

# Whatever else is in the data folder can be made again, or belongs to the machine and not the clinic.
FILES = ("secret_key", "checkpoints", "uploads")
PIECE_BYTES = 4_000_000


def dated_name() -> str:
    return f"waitroom-{timezone.now():%Y-%m-%d-%H%M%S}.backup"


def make_backup(path: Path, lock: Lock) -> dict[str, Any]:
    """Returns its manifest."""
    with new_encrypted_file(path, lock) as plain, tarfile.open(fileobj=plain, mode="w|gz") as archive:
        manifest = _fill(archive)
    _marker().touch()
    return manifest


def last_backup_time() -> float | None:
    return _marker().stat().st_mtime if _marker().exists() else None


def _marker() -> Path:
    return settings.DATA_FOLDER / "last-backup"


def _fill(archive: tarfile.TarFile) -> dict[str, Any]:
    # Files go first. A checkpoint later than the rows would read as tampering, and an upload that the rows
    # still name may be deleted before we reach it.
    added: dict[Path, int] = {}
    for name in FILES:
        _add_files(archive, name, added)
    with rows.one_moment():
        made_at = timezone.now()
        _add_files(archive, "uploads", added)
        migrations = rows.applied_migrations()
        tables = {name: _add_table(archive, table) for name, table in rows.tables_after(migrations).items()}
    about = {"release": version("waitroom"), "made_at": made_at.isoformat(), "database": connection.vendor}
    manifest = {**about, "migrations": migrations, "tables": tables, "files": len(added)}
    _add(archive, "manifest.json", json.dumps(manifest, indent=1).encode())
    return manifest


def _add_files(archive: tarfile.TarFile, name: str, added: dict[Path, int]) -> None:
    """A file that has grown since it was added is added again, and the later copy wins."""
    for path in _files_in(settings.DATA_FOLDER / name):
        if path.parent == settings.MEDIA_ROOT / uploads.FOLDER:
            continue
        with suppress(FileNotFoundError), path.open("rb") as file:
            member = tarfile.TarInfo(f"files/{path.relative_to(settings.DATA_FOLDER)}")
            member.size = os.fstat(file.fileno()).st_size
            member.mode = 0o600
            if added.get(path) != member.size:
                archive.addfile(member, file)
                added[path] = member.size


def _files_in(place: Path) -> Iterator[Path]:
    if place.is_file():
        yield place
    for folder, _, names in os.walk(place, onerror=_unless_gone):
        yield from (Path(folder, name) for name in names)


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        raise error


def _add_table(archive: tarfile.TarFile, table: rows.Table) -> dict[str, Any]:
    piece = bytearray()
    count = 0
    for line in rows.dump_rows(table):
        piece += line
        count += 1
        if len(piece) > PIECE_BYTES:
            _add(archive, f"rows/{table._meta.db_table}/{count:012}.jsonl", piece)
            piece.clear()
    if piece:
        _add(archive, f"rows/{table._meta.db_table}/{count:012}.jsonl", piece)
    return {"columns": rows.columns_of(table), "rows": count}


def _add(archive: tarfile.TarFile, name: str, content: bytes | bytearray) -> None:
    member = tarfile.TarInfo(name)
    member.size = len(content)
    member.mode = 0o600
    archive.addfile(member, BytesIO(content))
