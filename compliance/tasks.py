"""Work is in rows, so every task is safe to repeat or to miss."""

from celery import shared_task
from django.utils import timezone

from clinic.queries import start_of_the_night
from compliance.actions import cadences, guarding, ledger, reports, retention, rollbacks, watching
from compliance.models import LedgerCheck
from compliance.sweeps import sweep

URGENT = {
    "pause the assistant if it has failed": guarding.guard,
    "finish a rollback": rollbacks.finish_waiting_rollback,
    "record vendors' versions": watching.note_vendor_versions,
}


@shared_task
def guard() -> None:
    sweep(URGENT)


@shared_task
def watch() -> None:
    sweep(
        {
            "check the thresholds": watching.open_incidents_for_breaches,
            "ask for signatures": watching.ask_for_signatures,
            "send review reminders": cadences.send_reminders,
            "add vendors' records to the ledger": ledger.chain_vendor_records,
            "make a filed report's PDF": reports.typeset_waiting_reports,
        }
    )


@shared_task
def nightly() -> None:
    """Asked every hour."""
    night = start_of_the_night()
    if (
        night
        and not LedgerCheck.objects.filter(checked_at__range=(night, timezone.now()), nightly=True).exists()
    ):
        sweep(
            {
                "file the monthly reports": reports.file_monthly_reports,
                "remove text that is past the retention period": retention.remove_expired_text,
                "check the ledger": ledger.check_nightly,
            }
        )
