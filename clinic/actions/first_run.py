"""From an empty data folder to a clinic with its first admin."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from clinic.auth.credentials import digest_of, new_token
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Clinic, Invitation, Location, Person


@transaction.atomic
def issue_founding_link() -> str:
    """Returns the link's token. Any earlier link stops working."""
    Invitation.objects.filter(person=None).delete()
    token = new_token()
    Invitation.objects.create(digest=digest_of(token), expires_at=timezone.now() + timedelta(days=1))
    return token


def found_clinic(
    *,
    clinic_name: str,
    time_zone: str,
    location_name: str,
    name: str,
    username: str,
    password: str | None,
    is_demo: bool = False,
) -> Person:
    admin = Person(name=name, username=Person.normalize_username(username), roles=[Role.ADMIN.value])
    admin.set_password(password)
    with transaction.atomic():
        if Clinic.objects.exists():
            raise Refused("This site already has a clinic.")
        Clinic.objects.create(id=1, name=clinic_name, time_zone=time_zone, is_demo=is_demo)
        Location.objects.create(name=location_name)
        Invitation.objects.filter(person=None).delete()
        admin.save()
    return admin
