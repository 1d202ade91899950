"""The doctor's checks of the database, and of the clinic in it."""

from collections.abc import Iterator
from time import time
from typing import Any

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from clinic.auth.credentials import decrypt
from clinic.models import Location, Tablet
from compliance.evidence.ledger_check import find_tampering
from intake.queries import current_pause, live_version
from staffdesk.actions.faults import PROCESSES, running_processes
from staffdesk.models import Contact, Fault
from staffdesk.paging.routes import delivered_page
from waitroom.backups.status import backup_status
from waitroom.monitoring.findings import DoctorFinding, found
from waitroom.processes.bootstrap import first_line, stored_clinic_is_demo
from waitroom.processes.upgrade import pending_migrations, unknown_migrations

CLOCK_TOLERANCE_SECONDS = 5
LEDGER_TRIGGERS = ("ledger_refuses_update", "ledger_refuses_delete")


def check_database() -> Iterator[DoctorFinding]:
    try:
        yield from _postgresql() if settings.DATABASE_URL else _sqlite()
        if unknown := unknown_migrations():
            yield found("database_ahead", migration=unknown[0])
        elif stored_clinic_is_demo() is None:
            yield found("no_clinic")
        elif pending := pending_migrations():
            yield found("database_behind", count=len(pending))
        else:
            yield found("database", name=connection.display_name)
            for check in (_processes, _check_in, _alarms, _ledger, _backup):
                yield from check()
    except DatabaseError as error:
        yield found(
            "database_down" if settings.DATABASE_URL else "database_unreadable", cause=first_line(error)
        )


def _column(query: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return [row[0] for row in cursor.fetchall()]


def _sqlite() -> Iterator[DoctorFinding]:
    if _column("PRAGMA quick_check(1)") != ["ok"]:
        yield found("database_unreadable", cause="SQLite's own check finds damage")


def _postgresql() -> Iterator[DoctorFinding]:
    for setting in ("fsync", "synchronous_commit"):
        if _column(f"SHOW {setting}") == ["off"]:
            yield found("database_forgetful", setting=setting)
    if (
        seconds := abs(_column("SELECT clock_timestamp()")[0].timestamp() - time())
    ) > CLOCK_TOLERANCE_SECONDS:
        yield found("clocks_differ", seconds=seconds)


def _processes() -> Iterator[DoctorFinding]:
    stopped = sorted(PROCESSES.keys() - running_processes())
    yield from [
        found("process_stopped", text=PROCESSES[name], log=settings.LOG_FILE) for name in stopped
    ] or [found("processes")]


def _check_in() -> Iterator[DoctorFinding]:
    if not (version := live_version()):
        yield found("not_launched")
    else:
        yield found("paused" if current_pause() else "serving", number=version.number)
    if not Tablet.objects.exclude(token_digest="").exists():
        yield found("no_tablets")


def _alarms() -> Iterator[DoctorFinding]:
    yield from (
        found("pages_nobody", location=place) for place in Location.objects.all() if not delivered_page(place)
    )
    if not settings.HEARTBEAT_URL:
        yield found("no_heartbeat_url")
    try:
        for address in Contact.objects.values_list("address", flat=True):
            decrypt(address)
    except InvalidToken:
        yield found("wrong_key")
    faults = Fault.objects.filter(cleared_at=None).exclude(raised_at=None).exclude(kind=Fault.Kind.PROCESS)
    yield from (found("alarm_fault", text=fault.text) for fault in faults)


def _ledger() -> Iterator[DoctorFinding]:
    if settings.DATABASE_URL:
        triggers = _column("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'")
    else:
        triggers = _column("SELECT name FROM sqlite_master WHERE type = 'trigger'")
    yield from (found("ledger_unguarded", name=name) for name in LEDGER_TRIGGERS if name not in triggers)
    problems = find_tampering()
    yield found("ledger_broken" if problems else "ledger", cause=" ".join(problems[:3]))


def _backup() -> Iterator[DoctorFinding]:
    status = backup_status()
    if status.last:
        hours = (time() - status.last.timestamp()) / 3600
        yield found("backup_old" if status.is_old else "backup", hours=hours, days=hours / 24)
    else:
        yield found("no_backup")
    if status.key_is_unsaved:
        yield found("recovery_key_unsaved")
