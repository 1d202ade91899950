"""What importing a file would change: which rows are stored appointments, and which of those have left it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from intake.models import Appointment
from intake.schedule.name_match import close_name
from intake.schedule.rows import Slot

Booking = Slot | Appointment
Identity = Callable[[Booking], Hashable]


@dataclass(frozen=True)
class Changes:
    new: list[Slot]
    known: dict[Slot, Appointment]
    missing: list[Appointment]

    @property
    def changed(self) -> int:
        return sum(
            row.removed or any(getattr(row, name) != value for name, value in vars(slot).items())
            for slot, row in self.known.items()
        )


def _person(one: Booking) -> Hashable:
    return one.patient_name.casefold(), one.date_of_birth


# Each gives a false value where the row lacks what it needs. The surest come first.
UNMOVED: tuple[Identity, ...] = (
    lambda one: one.key and (one.key, one.day, one.time),
    lambda one: one.key and (one.key, one.day),
    lambda one: one.record_number and (one.record_number, one.day, one.time),
    lambda one: (_person(one), one.day, one.time),
)
MOVED: tuple[Identity, ...] = (
    lambda one: (one.record_number or _person(one), one.day, one.provider),
    lambda one: one.record_number and (one.record_number, one.day),
    lambda one: (_person(one), one.day),
)


def compare(slots: Sequence[Slot], stored: Sequence[Appointment], *, came: set[int], today: date) -> Changes:
    """`stored` has those on the file's days or with its ids. `came` is those that a visit is matched to."""
    first, last = min(slot.day for slot in slots), max(slot.day for slot in slots)
    covered = [row for row in stored if first <= row.day <= last]
    known = _pair(slots, stored, UNMOVED)
    unmoved = {row.last_import_id for row in known.values()}
    # The appointments of a series share an id, so only one that stands alone can have changed its day.
    in_file, in_store = Counter(slot.key for slot in slots), Counter(row.key for row in stored)
    alone = [row for row in stored if in_file[row.key] == in_store[row.key] == 1]
    known = _pair(
        slots,
        [row for row in alone if row.day >= today and row.pk not in came],
        (lambda one: one.key,),
        known,
    )
    known = _pair(slots, [row for row in covered if row.pk not in came], MOVED, known)
    # A file replaces only the lists that it is a later copy of, and not another provider's.
    sizes, found = (
        Counter(row.last_import_id for row in covered),
        Counter(row.last_import_id for row in known.values()),
    )
    replaced = unmoved | {source for source, count in found.items() if count * 2 >= sizes[source]}
    known = {
        slot: row
        for slot, row in known.items()
        if row.last_import_id in replaced
        or row.provider == slot.provider
        or (slot.key and slot.key == row.key)
    }
    kept = came | {row.pk for row in known.values()}
    missing = [
        row for row in covered if row.last_import_id in replaced and row.pk not in kept and row.is_booked
    ]
    return Changes([slot for slot in slots if slot not in known], known, missing)


def _pair(
    slots: Sequence[Slot],
    rows: Sequence[Appointment],
    identities: Sequence[Identity],
    already: dict[Slot, Appointment] | None = None,
) -> dict[Slot, Appointment]:
    pairs = dict(already or {})
    for identity in identities:
        taken, free = {row.pk for row in pairs.values()}, defaultdict(list)
        for row in rows:
            if row.pk not in taken and (mark := identity(row)):
                free[row.location_id, mark].append(row)
        for slot in slots:
            alike = [] if slot in pairs else free.get((slot.location_id, identity(slot)), [])
            if same := next((row for row in alike if _can_be_the_same(slot, row)), None):
                pairs[slot] = same
                alike.remove(same)
    return pairs


def _can_be_the_same(slot: Slot, row: Appointment) -> bool:
    """No shared id makes one patient overwrite another, and two ids are two appointments."""
    if slot.key and row.key and slot.key != row.key:
        return False
    if slot.record_number and row.record_number:
        return slot.record_number == row.record_number
    born_together = slot.date_of_birth and slot.date_of_birth == row.date_of_birth
    return bool(born_together) or close_name(slot.patient_name, row.patient_name)
