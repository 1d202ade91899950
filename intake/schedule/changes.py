"""What importing a file would change: which rows are stored appointments, and which of those have left it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from intake.models import Appointment
from intake.schedule.name_match import close_name, same_name
from intake.schedule.rows import Slot
from language.folding import plain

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
            (row.removed and not row.removed_by_id)
            or any(getattr(row, name) != value for name, value in vars(slot).items())
            for slot, row in self.known.items()
        )


def _person(one: Booking) -> Hashable:
    return one.patient_name.casefold(), one.date_of_birth


def _same_moment(one: Booking) -> Hashable:
    """Nobody is in two places at once, so these are one appointment whose location has changed."""
    return one.date_of_birth and one.time and (_person(one), one.day, one.time)


def _here(identity: Identity) -> Identity:
    return lambda one: (mark := identity(one)) and (one.location_id, mark)


# Each gives a false value where the row lacks what it needs. The surest come first.
UNMOVED: tuple[Identity, ...] = (
    lambda one: one.key and (one.key, one.day, one.time),
    lambda one: one.key and (one.key, one.day),
    lambda one: (_person(one), one.day, one.time),
    lambda one: one.record_number and (one.record_number, one.day, one.time),
)
MOVED: tuple[Identity, ...] = (
    lambda one: (_person(one), one.day, one.provider),
    lambda one: (_person(one), one.day),
    lambda one: one.record_number and (one.record_number, one.day, one.provider),
    lambda one: one.record_number and (one.record_number, one.day),
)


def compare(
    slots: Sequence[Slot], stored: Sequence[Appointment], *, came: set[int], today: date, unread: str = ""
) -> Changes:
    """`stored` has those on the file's days or with its ids, and `came` those that a visit is matched to.

    `unread` is the text of the rows that were left out. Whoever it names has not left the list.
    """
    known = _pair(slots, stored, UNMOVED)
    covered = _covered(slots, stored, {row.pk for row in known.values()})
    unmoved = {row.last_import_id for row in known.values()}
    # The appointments of a series share an id, so only one that stands alone can have changed its day.
    its_id = _here(lambda one: one.key)
    in_file = Counter(map(its_id, slots))
    in_store = Counter(map(its_id, stored))
    alone = [row for row in stored if in_file[its_id(row)] == in_store[its_id(row)] == 1 and row.day >= today]
    known = _pair(slots, [row for row in alone if row.pk not in came], [lambda one: one.key], known)
    known = _pair(slots, [row for row in covered if row.pk not in came], MOVED, known)
    # A file replaces only an import that it is a later copy of, and not the morning's list or an add-on.
    sizes = Counter(row.last_import_id for row in covered)
    found = Counter(row.last_import_id for row in known.values())
    replaced = unmoved | {source for source, count in found.items() if count * 2 >= sizes[source]}
    known = _pair(
        slots, [row for row in stored if row.pk not in came], [_same_moment], known, same_location=False
    )
    kept = came | {row.pk for row in known.values()}
    unread_words = set(plain(unread).split())
    missing = [
        row
        for row in covered
        if row.is_booked and row.last_import_id in replaced and row.pk not in kept
        if not set(plain(row.patient_name).split()) <= unread_words
    ]
    return Changes([slot for slot in slots if slot not in known], known, missing)


def _covered(slots: Sequence[Slot], stored: Sequence[Appointment], unmoved: set[int]) -> list[Appointment]:
    """Those on the file's own days, less the lists of providers that it is evidently not about."""
    in_file = {(slot.location_id, slot.day, slot.provider) for slot in slots}
    days = {key[:2] for key in in_file}
    has_providers = any(slot.provider for slot in slots)
    lists = defaultdict(list)
    for row in stored:
        if (row.location_id, row.day) in days:
            lists[row.location_id, row.day, row.provider if has_providers else ""].append(row)

    def is_covered(key: tuple[int, date, str], rows: list[Appointment]) -> bool:
        # A provider's only appointment can go, and a provider's name can be spelled anew.
        is_renamed = sum(row.pk in unmoved for row in rows) * 2 > len(rows)
        return key in in_file or is_renamed or sum(row.is_booked for row in rows) < 2

    return [row for key, rows in lists.items() if is_covered(key, rows) for row in rows]


def _pair(
    slots: Sequence[Slot],
    rows: Sequence[Appointment],
    identities: Sequence[Identity],
    already: dict[Slot, Appointment] | None = None,
    *,
    same_location: bool = True,
) -> dict[Slot, Appointment]:
    pairs = dict(already or {})
    for identity in [_here(identity) for identity in identities] if same_location else identities:
        taken = {row.pk for row in pairs.values()}
        free = defaultdict(list)
        for row in rows:
            if row.pk not in taken and (mark := identity(row)):
                free[mark].append(row)
        for slot in slots:
            alike = [] if slot in pairs else free.get(identity(slot), [])
            if same := next((row for row in alike if _can_be_the_same(slot, row)), None):
                pairs[slot] = same
                alike.remove(same)
    return pairs


def _can_be_the_same(slot: Slot, row: Appointment) -> bool:
    """No shared id makes one patient overwrite another, and two ids are two appointments."""
    if slot.key and row.key and slot.key != row.key:
        return False
    if slot.record_number and row.record_number and slot.record_number != row.record_number:
        return False
    if slot.date_of_birth and slot.date_of_birth == row.date_of_birth:
        return True
    # A family can share an account number, and most of a name. Only one of the two can have been fixed.
    if slot.date_of_birth and row.date_of_birth:
        return same_name(slot.patient_name, row.patient_name)
    return close_name(slot.patient_name, row.patient_name)
