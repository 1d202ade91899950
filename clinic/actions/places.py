from collections.abc import Mapping, Sequence
from datetime import time
from itertools import zip_longest

from clinic.access import acting
from clinic.models import Clinic, Holiday, Location, Person
from clinic.roles import Role

EDGES = ("opens", "closes", "break_starts", "break_ends")


def update_clinic(*, name: str, time_zone: str, by: Person) -> None:
    with acting(by, Role.ADMIN):
        clinic = Clinic.objects.select_for_update().get()
        clinic.name, clinic.time_zone = name, time_zone
        clinic.save()


def save_location(*, location: Location, hours: Mapping[int, Sequence[time]], by: Person) -> Location:
    """`hours` maps a weekday (0 is Monday) to its opening and closing, then any break's start and end."""
    with acting(by, Role.ADMIN):
        location.save()
        location.hours.exclude(weekday__in=hours).delete()
        for weekday, times in hours.items():
            location.hours.update_or_create(weekday=weekday, defaults=dict(zip_longest(EDGES, times)))
    return location


def add_holiday(*, holiday: Holiday, by: Person) -> None:
    """Adding the same one again changes nothing."""
    with acting(by, Role.ADMIN):
        Clinic.objects.select_for_update().get()
        fields = ("name", "location", "first_day", "last_day", "closes_at")
        Holiday.objects.get_or_create(**{field: getattr(holiday, field) for field in fields})


def remove_holiday(*, holiday: Holiday, by: Person) -> None:
    with acting(by, Role.ADMIN):
        holiday.delete()
