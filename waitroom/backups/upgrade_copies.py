"""The copy of an SQLite database from before a migration, for going back to the earlier release."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from time import time

from django.conf import settings
from django.db import connection
from django.utils import timezone

from waitroom.backups.encryption import new_encrypted_file
from waitroom.backups.recovery_key import public_key

KEPT = 3
LIFE = timedelta(days=14)


def upgrade_copies() -> list[Path]:
    """Oldest first."""
    return sorted(_folder().glob("*.copy"))


def copy_database(stage: int) -> Path:
    """Named for its `stage`, so that an upgrade that fails at every start cannot push out the good copy."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    copy = _folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-at-{stage}.copy"
    draft = _folder() / "unfinished"
    superseded = set(_folder().glob(f"*-at-{stage}.copy"))
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
        _encrypt(draft, copy)
    finally:
        draft.unlink(missing_ok=True)
    for old in superseded - {copy}:
        old.unlink()
    for old in upgrade_copies()[:-KEPT]:
        old.unlink()
    return copy


def tidy_upgrade_copies() -> None:
    """Retention cannot reach into them, so they expire. Those that 52b445a left in clear are encrypted."""
    for plain in _folder().glob("*.sqlite3"):
        made = plain.stat().st_mtime
        copy = plain.with_suffix(".copy")
        _encrypt(plain, copy)
        os.utime(copy, (made, made))
        plain.unlink()
    for copy in upgrade_copies():
        if time() - copy.stat().st_mtime > LIFE.total_seconds():
            copy.unlink()


def _encrypt(plain: Path, copy: Path) -> None:
    with plain.open("rb") as source, new_encrypted_file(copy, public_key()) as target:
        shutil.copyfileobj(source, target)


def _folder() -> Path:
    return settings.DATA_FOLDER / "before-upgrades"
