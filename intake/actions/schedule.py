from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from uuid import uuid4

from django.db.models import Q

from clinic.access import acting
from clinic.database.batches import in_batches
from clinic.errors import Refused
from clinic.models import Location, Person
from clinic.queries import locations_of
from clinic.roles import FRONT_DESK
from intake.models import Appointment, ColumnMapping
from intake.schedule.columns import Columns, headings_digest
from intake.schedule.rows import Slot

# Each batch is a transaction, and tablets wait while one is open.
BATCH = 20


def import_schedule(*, location: Location, slots: Sequence[Slot], by: Person) -> int:
    """Returns how many appointments are new. The rest update those that an earlier import made."""
    if location not in locations_of(by):
        raise Refused(f"You do not work at {location}.")
    by_patient = defaultdict(list)
    for slot in dict.fromkeys(slots):
        by_patient[slot.day, slot.patient_name.casefold(), slot.date_of_birth].append(slot)
    groups, new = list(by_patient.values()), 0
    for batch in in_batches(groups, BATCH):
        with acting(by, *FRONT_DESK):
            Location.objects.select_for_update(no_key=True).get(pk=location.pk)
            known = _rows_that_may_match(location, [slot for group in batch for slot in group])
            new += sum(_save_one_patients_day(location, group, known) for group in batch)
    return new


def remember_columns(*, headings: list[str], columns: Columns, day_first: bool | None) -> None:
    choices = {"columns": columns, "day_first": day_first}
    ColumnMapping.objects.update_or_create(
        headings_digest=headings_digest(headings), defaults={"columns": choices}
    )


def _rows_that_may_match(location: Location, slots: list[Slot]) -> list[Appointment]:
    born = Q(date_of_birth__in={slot.date_of_birth for slot in slots})
    if any(slot.date_of_birth is None for slot in slots):
        born |= Q(date_of_birth=None)
    same_day = location.appointments.filter(born, day__in={slot.day for slot in slots})
    same_key = location.appointments.filter(key__in={slot.key for slot in slots})
    return list(dict.fromkeys([*same_day, *same_key.order_by()]))


def _save_one_patients_day(location: Location, slots: list[Slot], known: list[Appointment]) -> int:
    same_day = (
        row for row in known if (row.day, row.date_of_birth) == (slots[0].day, slots[0].date_of_birth)
    )
    stored = [row for row in same_day if row.patient_name.casefold() == slots[0].patient_name.casefold()]
    times, new = {slot.time for slot in slots}, 0
    for slot in slots:
        candidates = [
            *(row for row in known if row.key == slot.key),
            *(row for row in stored if row.time == slot.time),
            # An appointment whose time is no longer in the file has been moved.
            *(row for row in stored if row.time not in times and row.provider == slot.provider),
        ]
        row = candidates[0] if candidates else Appointment(location=location, key=uuid4().hex)
        stored, new = [other for other in stored if other != row], new + (not candidates)
        vars(row).update(asdict(slot) | {"key": slot.key or row.key})
        row.save()
        known += [row] * (not candidates)
    return new
