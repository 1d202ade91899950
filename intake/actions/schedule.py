"""Importing a schedule, undoing an import, and matching visits to it."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from auditlog.context import disable_auditlog
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.database.batches import giving_way, in_batches
from clinic.exceptions import Refused
from clinic.models import Location, Person
from clinic.queries import clinic_today, locations_of
from intake.actions.cross_checks import match_to_schedule
from intake.actions.flags import cross_check
from intake.actions.turns import lock_visit
from intake.models import Appointment, AppointmentChange, ColumnMapping, ScheduleImport, Visit
from intake.queries import NO_PATIENT, visits_for
from intake.schedule.changes import Changes, compare
from intake.schedule.rows import Settings, Slot
from intake.schedule.sheets import headings_digest

# Each batch is a transaction, and tablets wait while one is open.
BATCH = 50
UNDO_TIME = timedelta(days=7)
REMATCH_TIME = timedelta(days=2)


def plan_import(*, slots: Sequence[Slot], unread: str, by: Person) -> Changes:
    here = Appointment.objects.filter(location__in=locations_of(by))
    days = [slot.day for slot in slots]
    keys = sorted({slot.key for slot in slots} - {""})
    stored = {row.pk: row for row in here.filter(day__range=(min(days), max(days)))}
    for start in range(0, len(keys), 500):
        stored |= {row.pk: row for row in here.filter(key__in=keys[start : start + 500])}
    came = Visit.objects.filter(appointment__day__gte=min(*days, clinic_today())).values_list(
        "appointment", flat=True
    )
    return compare(slots, list(stored.values()), came=set(came), today=clinic_today(), unread=unread)


def import_schedule(
    *, slots: Sequence[Slot], unread: str = "", keep_missing: bool = False, by: Person
) -> ScheduleImport:
    """If it is cut short, importing the file again finishes it."""
    locations = {slot.location_id for slot in slots}
    changes = plan_import(slots=slots, unread=unread, by=by)
    missing = [] if keep_missing else changes.missing
    with acting(by, *FRONT_DESK):
        _require_working_at(locations, by)
        days = [slot.day for slot in slots]
        counts = {"new": len(changes.new), "changed": changes.changed, "removed": len(missing)}
        done = ScheduleImport.objects.create(
            imported_by=by, first_day=min(days), last_day=max(days), **counts
        )
        done.locations.set(locations)
    for batch in in_batches(changes.new, BATCH):
        with transaction.atomic():
            rows = Appointment.objects.bulk_create(
                Appointment(**vars(slot), last_import=done) for slot in batch
            )
            AppointmentChange.objects.bulk_create(
                AppointmentChange(schedule_import=done, appointment=row) for row in rows
            )
    updates = [
        (row, vars(slot) | {"key": slot.key or row.key, "removed": bool(row.removed_by_id)})
        for slot, row in changes.known.items()
    ]
    updates += [(row, {"removed": True}) for row in missing]
    for some in in_batches(updates, BATCH):
        _update(some, done)
    _forget_old_changes()
    match_recent_visits(locations)
    return done


def undoable_imports(person: Person) -> QuerySet[ScheduleImport]:
    recent = ScheduleImport.objects.filter(imported_at__gt=timezone.now() - UNDO_TIME)
    return recent.exclude(locations__in=Location.objects.exclude(pk__in=locations_of(person)))


def undo_import(*, done: ScheduleImport, by: Person) -> None:
    """A second press does nothing."""
    with acting(by, *FRONT_DESK):
        if not undoable_imports(by).filter(pk=done.pk).exists():
            raise Refused(
                f"An import can be undone for {UNDO_TIME.days} days, by someone who works at its locations."
            )
        overwritten = done.changes.exclude(appointment__last_import=F("schedule_import"))
        if later := overwritten.values_list("appointment__last_import", flat=True).first():
            raise Refused(f"Import {later} has changed these appointments since. Undo that one first.")
    for batch in in_batches(list(done.changes.all()), BATCH):
        with transaction.atomic(), disable_auditlog():
            made = [change.appointment_id for change in batch if change.before is None]
            Visit.objects.filter(appointment__in=made).update(matched_by=None)
            for change in batch:
                if change.before is not None:
                    Appointment.objects.filter(pk=change.appointment_id).update(**change.before)
            done.changes.filter(pk__in=[change.pk for change in batch]).delete()
            Appointment.objects.filter(pk__in=made).delete()
    with acting(by, *FRONT_DESK):
        done.undone_at = done.undone_at or timezone.now()
        done.save()
    match_recent_visits(done.locations.values_list("pk", flat=True))


def set_removed(*, appointment: Appointment, removed: bool, by: Person) -> None:
    with acting(by, *FRONT_DESK):
        _require_working_at({appointment.location_id}, by)
        appointment.removed = removed
        appointment.removed_by = by if removed else None
        appointment.save(update_fields=["removed", "removed_by"])
    match_recent_visits([appointment.location_id])


def pick_appointment(*, visit: Visit, appointment: Appointment | None, by: Person) -> None:
    """It settles the visit's doubts about the schedule. None says that they have no appointment."""
    with acting(by, *FRONT_DESK):
        visit = lock_visit(visits_for(by).get(pk=visit.pk))
        if not visit.ended_at or not visit.patient_name:
            raise Refused("A visit is matched once it has ended, and has a name.")
        visit.appointment = appointment
        visit.matched_by = by
        visit.save(update_fields=["appointment", "matched_by"])
        cross_check(visit=visit)


def match_recent_visits(locations: Iterable[int]) -> None:
    """One that is in the chart already gets its appointment, but no new flag."""
    recent = Visit.objects.filter(
        ended_at__gt=timezone.now() - REMATCH_TIME, location__in=list(locations), matched_by=None
    )
    for each in giving_way(
        list(recent.exclude(source__in=NO_PATIENT).exclude(search_name="").order_by("started_at").only("id"))
    ):
        with transaction.atomic():
            visit = lock_visit(each)
            if visit.in_chart and not visit.matched_by_id:
                visit.appointment = match_to_schedule(visit)[0]
            else:
                cross_check(visit=visit)
            Visit.objects.filter(pk=visit.pk).update(appointment=visit.appointment)


def remembered_choices(headings: list[str]) -> dict[str, Any]:
    """An answer that was given for any file stands, unless this file's own differs."""
    own = ColumnMapping.objects.filter(headings_digest=headings_digest(headings)).first()
    every = [*ColumnMapping.objects.order_by("id"), *filter(None, [own])]
    answers = {key: answer for mapping in every for key, answer in mapping.columns.get("answers", {}).items()}
    return (own.columns if own else {}) | {"answers": answers}


def remember_choices(*, headings: list[str], settings: Settings) -> None:
    choices = {"columns": settings.columns, "day_first": settings.day_first, "answers": settings.answers}
    ColumnMapping.objects.update_or_create(
        headings_digest=headings_digest(headings), defaults={"columns": choices}
    )


def _require_working_at(locations: set[int], by: Person) -> None:
    if elsewhere := Location.objects.filter(pk__in=locations).exclude(pk__in=locations_of(by)).first():
        raise Refused(f"You do not work at {elsewhere}.")


@transaction.atomic
def _update(updates: Sequence[tuple[Appointment, dict[str, Any]]], done: ScheduleImport) -> None:
    changes = []
    for row, values in updates:
        different = {name: value for name, value in values.items() if getattr(row, name) != value}
        if different:
            Appointment.objects.filter(pk=row.pk).update(**different)
        before = {name: getattr(row, name) for name in [*different, "last_import_id"]}
        changes.append(AppointmentChange(schedule_import=done, appointment=row, before=before))
    Appointment.objects.filter(pk__in=[row.pk for row, _ in updates]).update(last_import=done)
    AppointmentChange.objects.bulk_create(changes)


def _forget_old_changes() -> None:
    old = AppointmentChange.objects.filter(schedule_import__imported_at__lt=timezone.now() - UNDO_TIME)
    for batch in in_batches(list(old.values_list("pk", flat=True)), 500):
        AppointmentChange.objects.filter(pk__in=batch).delete()
