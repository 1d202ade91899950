"""Removes patients' text after the clinic's period. Verdicts, Tier 1 records and the ledger stay."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.database.batches import in_batches
from clinic.exceptions import Refused
from clinic.models import Clinic, Person
from clinic.queries import lock_clinic
from compliance.models import Hold, Policy
from compliance.queries import active_holds, open_incidents, policy
from evals.actions.recordings import remove_stray_recordings
from evals.actions.retention import remove_call_text, remove_upload_names
from evals.models import StoredCall
from evals.models.calls import REMOVED_ID
from evals.queries import vendors
from intake.actions.retention import remove_appointments, remove_visit_text
from intake.models import Appointment, Visit
from intake.queries import NO_PATIENT, visit_named
from staffdesk.models import Delivery

BATCH = 20


def save_policy(*, policy: Policy, by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        policy.save()


def place_hold(
    *, record: str, first_day: date | None, last_day: date | None, reason: str, by: Person
) -> Hold:
    with acting(by, Role.COMPLIANCE):
        lock_clinic()
        if bool(record) == bool(first_day) or (record and last_day):
            raise Refused("Give either one visit or call, or the days to hold.")
        if first_day and last_day and last_day < first_day:
            raise Refused("The last day is before the first.")
        if visit := visit_named(record):
            record = str(visit.pk)
        elif record and not StoredCall.objects.filter(external_id=record).exists():
            raise Refused("No visit or call has that ID.")
        return Hold.objects.create(
            record=record, first_day=first_day, last_day=last_day, reason=reason, placed_by=by
        )


def release_hold(*, hold: Hold, by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        hold.released_at = hold.released_at or timezone.now()
        hold.save()


def remove_expired_text() -> None:
    days = policy().text_days
    cutoff = timezone.now() - timedelta(days=days)
    counts = {
        "visits": _remove_all(lambda: _expired_visits(cutoff), remove_visit_text),
        "calls": _remove_all(lambda: _expired_calls(cutoff), remove_call_text),
        "appointments": _remove_all(lambda: _expired_appointments(cutoff), remove_appointments),
    }
    # One that never became a call has no ID or day of its own, so it is kept from the first held day on.
    held_from = active_holds().aggregate(day=Min("first_day"))["day"]
    unheld = min(cutoff, _start_of(held_from)) if held_from else cutoff
    remove_stray_recordings(unheld)
    remove_upload_names(unheld)
    Hold.objects.filter(released_at__isnull=False).exclude(record="").update(record="")
    _ask_about_uncharted()
    if any(counts.values()):
        append_to_ledger(kind="retention", subject=cutoff.date(), facts={**counts, "days": days})


def _remove_all(expired: Callable[[], QuerySet], remove: Callable[[list[Any]], None]) -> int:
    found = list(expired().order_by().values_list("pk", flat=True))
    removed = 0
    for some in in_batches(found, BATCH):
        with transaction.atomic():
            lock_clinic()
            # Asked again under the lock, so that a hold placed meanwhile counts.
            batch = list(expired().filter(pk__in=some).values_list("pk", flat=True))
            remove(batch)
        removed += len(batch)
    return removed


def uncharted_visits() -> QuerySet[Visit]:
    """Past the period, and kept because this may be the only record of what the patient said."""
    return _past_the_period(timezone.now() - timedelta(days=policy().text_days)).filter(_uncharted())


def give_up_uncharted(*, until: datetime, by: Person) -> None:
    """Lets the next night's retention take the uncharted visits that had ended by `until`."""
    with acting(by, Role.COMPLIANCE):
        current = policy()
        current.uncharted_until = until
        current.save()
        append_to_ledger(kind="uncharted", subject=until.date(), facts={"by": by.name})


def _uncharted() -> Q:
    sent = Delivery.objects.filter(status=Delivery.Status.SENT).values("visit")
    uncharted = Q(in_chart=False) & ~Q(search_name="") & ~Q(source__in=NO_PATIENT) & ~Q(pk__in=sent)
    until = policy().uncharted_until
    return uncharted & Q(ended_at__gt=until) if until else uncharted


def _ask_about_uncharted() -> None:
    if count := uncharted_visits().count():
        key = f"uncharted:{timezone.now():%G-%V}"
        text = f"Visits that are past the retention period and never reached the chart: {count:,}."
        notify(
            key=key,
            roles=[Role.COMPLIANCE],
            text=f"{text} They are kept until you decide.",
            link=reverse("compliance_settings"),
        )


def _expired_visits(cutoff: datetime) -> QuerySet[Visit]:
    return _past_the_period(cutoff).exclude(_uncharted())


def _past_the_period(cutoff: datetime) -> QuerySet[Visit]:
    over = Visit.objects.filter(
        ended_at__lt=cutoff, text_removed_at=None, on_screen_until=None, awaits_judging=False
    )
    unresolved = Q(escalations__status__in=["open", "acknowledged"], source__in=["tablet", "staff"])
    return over.exclude(pk__in=Visit.objects.filter(unresolved).values("pk")).exclude(_held_visits())


def _expired_calls(cutoff: datetime) -> QuerySet[StoredCall]:
    with_text = Q(text_removed_at=None) | Q(system__in=vendors()) & ~Q(external_id__startswith=REMOVED_ID)
    over = StoredCall.objects.filter(with_text, run=None, occurred_at__lt=cutoff, judged_at__isnull=False)
    return over.exclude(held_calls())


def held_calls() -> Q:
    return Q(external_id__in=_held_records()) | _held_days("occurred_at")


def _expired_appointments(cutoff: datetime) -> QuerySet[Appointment]:
    over = Appointment.objects.filter(day__lt=cutoff.date())
    for first, last in active_holds().exclude(first_day=None).values_list("first_day", "last_day"):
        over = over.exclude(day__range=(first, last or date.max))
    return over.exclude(visits__in=Visit.objects.filter(_held_visits()))


def _held_records() -> list[str]:
    """Those on hold, and those that an open incident is about."""
    incidents = open_incidents()
    return [
        *active_holds().exclude(record="").values_list("record", flat=True),
        *incidents.exclude(call=None).values_list("call__external_id", flat=True),
        *map(str, incidents.exclude(visit=None).values_list("visit", flat=True)),
    ]


def _held_visits() -> Q:
    visits: list[UUID] = [visit.pk for visit in map(visit_named, _held_records()) if visit]
    return Q(pk__in=visits) | _held_days("started_at")


def _held_days(field: str) -> Q:
    zone = Clinic.objects.get().zone
    held = Q(pk__in=[])
    for hold in active_holds():
        if hold.first_day:
            until = (
                {f"{field}__lte": datetime.combine(hold.last_day, time.max, zone)} if hold.last_day else {}
            )
            held |= Q(**{f"{field}__gte": _start_of(hold.first_day)}, **until)
    return held


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), Clinic.objects.get().zone)
