"""The state of the whole site, read when Prometheus asks. Every web process gives the same figures."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from compliance.models import LedgerCheck
from evals.models import Run
from intake.dialogue.screening import SCREEN
from intake.models import Escalation, Visit
from intake.queries import NO_PATIENT, current_pause, live_version
from staffdesk.actions.faults import PROCESSES, running_processes
from staffdesk.models import Fault, PagerMessage
from waitroom.backups.create import last_backup_time
from waitroom.monitoring.vitals import free_bytes, redis_problem
from waitroom.processes.sockets import BadCertificate, read_certificate


class SiteGauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        parts = {"screen": SCREEN.ready} | ({"redis": not redis_problem()} if settings.REDIS_URL else {})
        try:
            running = running_processes()
            yield from [*_alerts(), *_work()]
            parts |= {"database": True} | {process: process in running for process in PROCESSES}
        except DatabaseError:
            parts["database"] = False
        yield _by("part", "up", "Whether each part is working.", parts)
        yield from _machine()


def _alerts() -> Iterator[GaugeMetricFamily]:
    unanswered = Escalation.objects.filter(status=Escalation.Status.OPEN).exclude(
        visit__source__in=NO_PATIENT
    )
    by_kind = {kind: unanswered.filter(kind=kind) for kind in Escalation.Kind.values}
    counts = {kind: rows.count() for kind, rows in by_kind.items()}
    ages = {kind: _age(rows.aggregate(at=Min("raised_at"))["at"]) for kind, rows in by_kind.items()}
    yield _by("kind", "open_alerts", "Alerts that nobody has acknowledged.", counts)
    yield _by("kind", "oldest_open_alert_seconds", "How long the oldest of them has waited.", ages)
    yield _one("waiting_pages", "Pages not yet sent.", PagerMessage.objects.exclude(due_at=None).count())
    faults = Fault.objects.filter(cleared_at=None).exclude(raised_at=None)
    counts = {kind: faults.filter(kind=kind).count() for kind in Fault.Kind.values}
    yield _by("kind", "alarm_faults", "Parts of the alarm system that are not working.", counts)


def _work() -> Iterator[GaugeMetricFamily]:
    yield _one(
        "serving", "Whether a script is live and not paused.", bool(live_version() and not current_pause())
    )
    yield _one(
        "unjudged_visits",
        "Check-ins waiting for the judge.",
        Visit.objects.filter(awaits_judging=True).count(),
    )
    yield _one(
        "unfinished_runs", "Test runs waiting or under way.", Run.objects.filter(finished_at=None).count()
    )
    if check := LedgerCheck.objects.first():
        yield _one("ledger_sound", "Whether the ledger passed its last check.", not check.problems)


def _machine() -> Iterator[GaugeMetricFamily]:
    yield _one("disk_free_bytes", "Room left for the data folder.", free_bytes())
    yield _one("last_backup_timestamp_seconds", "When a backup was last made.", last_backup_time() or 0)
    if settings.TLS_CERTIFICATE:
        with suppress(BadCertificate):
            expiry = read_certificate(settings.TLS_CERTIFICATE, settings.TLS_KEY).expires_at
            yield _one(
                "certificate_expiry_timestamp_seconds", "When the certificate ends.", expiry.timestamp()
            )


def _age(since: datetime | None) -> float:
    return (timezone.now() - since).total_seconds() if since else 0


def _one(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"waitroom_{name}", meaning, value)


def _by(label: str, name: str, meaning: str, values: dict) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"waitroom_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
