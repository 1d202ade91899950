"""Which members of a zip to read. A member's name is never used as a path."""

import re
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from evals.engine.importers import limits

ENCRYPTED = 0x1
CLUTTER = re.compile(r"\.+[^.].*|__macosx|thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL)


def is_clutter(name: str) -> bool:
    """Whether this file or folder is one that an operating system leaves behind."""
    return bool(CLUTTER.fullmatch(name))


def members(archive: ZipFile, size: int) -> list[ZipInfo]:
    entries = archive.infolist()
    if any(entry.filename in ("[Content_Types].xml", "mimetype") for entry in entries):
        raise ValueError("spreadsheet and word-processor files are not supported. Save it as CSV or text")
    _check_limits(entries, size)
    files = [e for e in entries if e.filename and not e.is_dir()]
    files = [e for e in files if not any(map(is_clutter, e.filename.split("/")))]
    if not files:
        raise ValueError("the zip holds no files")
    return sorted(files, key=lambda entry: entry.filename)


def _check_limits(entries: list[ZipInfo], size: int) -> None:
    # zipfile stops at each member's declared size, so a header cannot understate it.
    expanded = sum(entry.file_size for entry in entries)
    if len(entries) > limits.ZIP_MEMBERS:
        raise ValueError(f"the zip holds more than {limits.ZIP_MEMBERS:,} files, which is the limit")
    if expanded > limits.ZIP_BYTES:
        raise ValueError(f"the zip expands past {limits.ZIP_BYTES // limits.MB:,} MB, which is the limit")
    if expanded > max(limits.ZIP_RATIO_FROM, size * limits.ZIP_RATIO):
        raise ValueError(
            f"the zip expands to more than {limits.ZIP_RATIO} times its size, which is the limit"
        )


def open_member(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & ENCRYPTED:
        raise ValueError("the file is protected by a password. Unpack the zip first")
    # zipfile does not bound the memory that the other methods use.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("the file is not compressed with Deflate. Unpack the zip first")
    return archive.open(entry)
