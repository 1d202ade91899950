from collections.abc import Mapping, Sequence
from datetime import time
from itertools import zip_longest

from django.utils import timezone

from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.models import Holiday, Location, Person
from clinic.queries import lock_clinic

EDGES = ("opens", "closes", "break_starts", "break_ends")


def update_clinic(*, name: str, time_zone: str, by: Person) -> None:
    with acting(by, Role.ADMIN):
        clinic = lock_clinic()
        clinic.name = name
        clinic.time_zone = time_zone
        clinic.save()


def set_mail_server(*, url: str, by: Person) -> None:
    """An empty `url` turns email off."""
    with acting(by, Role.ADMIN):
        clinic = lock_clinic()
        clinic.mail_url = url and encrypt(url)
        clinic.mail_saved_at = timezone.now() if url else None
        clinic.save()


def set_logoff(*, minutes: int, by: Person) -> None:
    with acting(by, Role.ADMIN):
        clinic = lock_clinic()
        clinic.logoff_minutes = minutes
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
        lock_clinic()
        fields = ("name", "location", "first_day", "last_day", "closes_at")
        Holiday.objects.get_or_create(**{field: getattr(holiday, field) for field in fields})


def remove_holiday(*, holiday: Holiday, by: Person) -> None:
    with acting(by, Role.ADMIN):
        holiday.delete()
