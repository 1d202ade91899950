from celery import shared_task

from waitroom.backups.nightly import back_up_if_due
from waitroom.backups.upgrade_copies import tidy_upgrade_copies


@shared_task
def back_up() -> None:
    try:
        back_up_if_due()
    finally:
        tidy_upgrade_copies()
