from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from clinic.credentials import digest_of
from clinic.models import Clinic, Invitation, Location, Person, Tablet
from clinic.opening_hours import is_open
from clinic.roles import NEED_TWO_STEPS

NIGHT_HOUR = 2


def current_clinic() -> Clinic | None:
    return Clinic.objects.first()


def clinic_today() -> date:
    return timezone.localdate(timezone=Clinic.objects.get().zone)


def start_of_the_night() -> datetime | None:
    """The latest 2 at night in the clinic's zone. Nightly work is due once after it, however late."""
    if not (clinic := current_clinic()):
        return None
    now = timezone.localtime(timezone=clinic.zone)
    return (now - timedelta(hours=NIGHT_HOUR)).replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)


def locations_of(person: Person) -> QuerySet[Location]:
    return person.locations.all() or Location.objects.all()


def people_on_duty(location: Location) -> QuerySet[Person]:
    """An alarm view that is long unused counts only in opening hours: at night it was just left on."""
    now = timezone.now()
    listening = Q(deskpresence__expires_at__gt=now)
    if not is_open(location, now):
        listening &= Q(deskpresence__alarm_only=False)
    return people_at(location).filter(listening).distinct()


def people_at(location: Location) -> QuerySet[Person]:
    return Person.objects.filter(Q(locations=location) | Q(locations=None), is_active=True)


def tablet_with_token(token: str) -> Tablet | None:
    return Tablet.objects.select_related("location").filter(token_digest=digest_of(token)).first()


def needs_two_steps(person: Person) -> bool:
    in_the_demo = settings.DEMO and Clinic.objects.filter(is_demo=True).exists()
    return not in_the_demo and any(role in person.roles for role in NEED_TWO_STEPS)


def open_invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(person__is_active=False)
    return usable.filter(digest=digest_of(token)).first()
