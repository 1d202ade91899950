from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from waitroom.backups import recovery_key
from waitroom.backups.create import last_backup_time

TOO_OLD = timedelta(hours=48)


@dataclass(frozen=True)
class BackupStatus:
    last: datetime | None
    key_is_unsaved: bool

    @property
    def needs_attention(self) -> bool:
        return self.is_old or self.key_is_unsaved

    @property
    def is_old(self) -> bool:
        return bool(self.last and self.last < timezone.now() - TOO_OLD)


def backup_status() -> BackupStatus:
    made = last_backup_time()
    return BackupStatus(datetime.fromtimestamp(made, UTC) if made else None, recovery_key.is_unsaved())
