"""Readings that health, the metrics, the doctor and the alarm's faults share."""

import shutil
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from redis import RedisError

from clinic.models import Person
from clinic.realtime.redis_layer import redis_at
from evals.models import Run, StoredCall, Upload
from intake.models import Visit
from staffdesk.actions.faults import running_processes
from staffdesk.models import Delivery

# SQLite needs a few megabytes for its write-ahead log.
FULL_BYTES = 5_000_000
SHORT_JOB = timedelta(minutes=1)
LONG_JOB = timedelta(minutes=30)


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_FOLDER).free


def disk_is_full() -> bool:
    """On PostgreSQL, check-ins do not write to the data folder."""
    return not settings.DATABASE_URL and free_bytes() < FULL_BYTES


def redis_problem() -> str:
    try:
        with redis_at(settings.REDIS_URL) as redis:
            redis.ping()
    except RedisError as error:
        return str(error)
    return ""


def delays() -> Iterator[tuple[str, str]]:
    """Work that a running worker is not getting to. One that has stopped is a fault of its own."""
    now = timezone.now()
    running = running_processes()
    if {"worker", "beat"} <= running:
        if Delivery.objects.filter(due_at__lt=now - SHORT_JOB).exists():
            yield "chart", "Visits are waiting to be sent to the chart. Copy any that are needed now."
        if Person.objects.filter(is_active=True, reset_asked_at__lt=now - SHORT_JOB).exists():
            yield "resets", "Requests for a new password are waiting. An admin can make a link under Set-up."
        unjudged = (
            Visit.objects.filter(awaits_judging=True).exists()
            or StoredCall.objects.filter(judged_at=None).exists()
        )
        if unjudged and not StoredCall.objects.filter(judged_at__gt=now - SHORT_JOB).exists():
            yield "judging", "Check-ins and calls are waiting to be judged, so a failure may go unseen."
        if Upload.objects.filter(read_at=None, uploaded_at__lt=now - LONG_JOB).exists():
            yield "uploads", "An upload of a vendor's calls has not been read after half an hour."
    if (
        "runs" in running
        and Run.objects.filter(status=Run.Status.QUEUED, queued_at__lt=now - LONG_JOB).exists()
    ):
        yield "runs", "A test run has waited half an hour to start."
