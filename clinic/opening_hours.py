"""When a location is open. One with no weekly hours is open at all times but its holidays."""

from datetime import date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

from clinic.models import Clinic, Holiday, Location, OpeningHours

DAY = timedelta(days=1)
# From and until, in the clinic's own time and with no zone.
Span = tuple[datetime, datetime]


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
