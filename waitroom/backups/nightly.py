"""The backup that is made each night, unasked."""

import logging
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from filelock import FileLock

from clinic.actions.notices import notify
from clinic.auth.roles import Role
from clinic.queries import start_of_the_night
from waitroom.backups.create import dated_name, make_backup
from waitroom.backups.encryption import BackupError
from waitroom.backups.recovery_key import public_key

logger = logging.getLogger(__name__)
KEPT = 7
# Its own backups, and not any that an operator has put in the same folder.
PREFIX = "nightly-"


def nightly_backups() -> list[Path]:
    """Oldest first."""
    return sorted(settings.BACKUP_FOLDER.glob(f"{PREFIX}*.backup"))


def made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, timezone.get_current_timezone())


def back_up_if_due() -> None:
    """An old one goes only once a new one is whole. A failure is tried again in an hour."""
    night = start_of_the_night()
    with FileLock(settings.DATA_FOLDER / "backup.lock"):
        if not night or any(night <= made_at(path) <= timezone.now() for path in nightly_backups()):
            return
        path = settings.BACKUP_FOLDER / f"{PREFIX}{dated_name()}"
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            for unfinished in path.parent.glob(f".{PREFIX}*"):
                unfinished.unlink()
            make_backup(path, public_key())
        except (BackupError, OSError) as error:
            text = (
                f"Last night's backup could not be made in {path.parent}: "
                f"{getattr(error, 'strerror', None) or error}"
            )
            logger.error(text)
            notify(key=f"backup:{night:%F}", roles=[Role.ADMIN], text=text, link=reverse("backups"))
            return
        for old in [other for other in nightly_backups() if other != path][: -(KEPT - 1)]:
            old.unlink()
