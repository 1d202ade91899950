"""Shared reads. A location with no weekly hours is open at all times."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from clinic.auth.credentials import digest_of
from clinic.auth.roles import NEED_TWO_STEPS
from clinic.models import Clinic, DeskPresence, Holiday, Invitation, Location, OpeningHours, Person, Tablet

NIGHT_HOUR = 2
DAY = timedelta(days=1)
# From and until, in the clinic's own time and with no zone.
Span = tuple[datetime, datetime]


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
    connected = Q(deskpresence__expires_at__gt=now)
    if not is_open(location, now):
        connected &= Q(deskpresence__alarm_only=False)
    return people_at(location).filter(connected).distinct()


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


def is_open(location: Location, at: datetime) -> bool:
    return next_open(location, at) == at


def next_open(location: Location, at: datetime) -> datetime:
    """`at` itself if the location is open then."""
    zone = Clinic.objects.get().zone
    local = timezone.localtime(at, zone).replace(tzinfo=None)
    week = list(location.hours.all())
    holidays = Holiday.objects.filter(Q(location=location) | Q(location=None), last_day__gte=local.date())
    moment = _next_in_week(week, local)
    for start, end in sorted(map(_holiday_span, holidays)):
        if start <= moment < end:
            moment = _next_in_week(week, end)
    return at if moment == local else moment.replace(tzinfo=zone)


def spans_of(hours: OpeningHours, day: date) -> list[Span]:
    """Each time is the first one after the last, so hours and breaks may run past midnight."""
    edges = [datetime.combine(day, hours.opens)]
    for edge in (hours.break_starts, hours.break_ends, hours.closes):
        if edge is not None:
            moment = datetime.combine(edges[-1].date(), edge)
            edges.append(moment if moment > edges[-1] else moment + DAY)
    return list(zip(edges[::2], edges[1::2], strict=True))


def _next_in_week(week: list[OpeningHours], moment: datetime) -> datetime:
    days = [moment.date() + ahead * DAY for ahead in range(-1, 8)]
    spans = (
        s for hours in week for day in days if day.weekday() == hours.weekday for s in spans_of(hours, day)
    )
    return min((max(start, moment) for start, end in spans if moment < end), default=moment)


def _holiday_span(holiday: Holiday) -> Span:
    start = datetime.combine(holiday.first_day, holiday.closes_at or time())
    return start, datetime.combine(holiday.last_day + DAY, time())


def lock_clinic() -> Clinic:
    """The site-wide lock, held until commit. It orders the ledger, and every launch, pause and incident."""
    return Clinic.objects.select_for_update().get()


def has_a_desk_page_open(person: Person) -> bool:
    return DeskPresence.objects.filter(
        person=person, alarm_only=False, expires_at__gt=timezone.now()
    ).exists()
