"""Work is in rows, so every task is safe to repeat or to miss."""

import logging
from collections.abc import Callable
from contextlib import suppress

from celery import shared_task
from django.db import DatabaseError
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.auth.roles import Role
from clinic.queries import current_clinic, start_of_the_night
from compliance.actions import (
    auto_pause,
    cadences,
    incidents,
    ledger,
    periodic_checks,
    reports,
    retention,
    rollbacks,
)

logger = logging.getLogger(__name__)


@shared_task
def act_on_failures() -> None:
    """The web process also runs it, so that a pause never waits for a worker."""
    _or_notify("pause the assistant if it has failed", auto_pause.pause_on_failures)
    _or_notify("finish a rollback", rollbacks.finish_waiting_rollback)


@shared_task
def render_reports() -> None:
    _or_notify("make a filed report's PDF", reports.render_waiting_reports)


@shared_task
def run_periodic_checks() -> None:
    _or_notify("check the thresholds", periodic_checks.open_incidents_for_breaches)
    _or_notify("act on grave calls", periodic_checks.open_incidents_for_grave_calls)
    _or_notify("ask for decisions", periodic_checks.ask_for_decisions)
    _or_notify("send incident reminders", incidents.remind_of_overdue_incidents)
    _or_notify("ask for signatures", periodic_checks.ask_for_signatures)
    _or_notify("send review reminders", cadences.send_reminders)
    _or_notify("add vendors' records to the ledger", ledger.chain_vendor_records)


@shared_task
def nightly() -> None:
    """Asked every hour."""
    if (night := start_of_the_night()) and not ledger.was_checked_in(night):
        _or_notify("file the monthly reports", reports.file_monthly_reports)
        _or_notify("remove text that is past the retention period", retention.remove_expired_text)
        _or_notify("check the ledger", ledger.check_nightly)


def _or_notify(purpose: str, work: Callable[[], object]) -> None:
    """One step that fails must not stop the next, and must not fail unseen."""
    try:
        if current_clinic():
            work()
    except Exception:
        logger.exception("Could not %s.", purpose)
        with suppress(DatabaseError):
            notify(
                key=f"failed:{purpose}:{timezone.now().date()}",
                roles=[Role.COMPLIANCE, Role.ADMIN],
                text=f"Waitroom could not {purpose}. It will try again, and the server's log has the cause.",
            )
