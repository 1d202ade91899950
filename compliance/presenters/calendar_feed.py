"""The reviews that are due, as an iCalendar feed (RFC 5545)."""

import re
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from clinic.models import Clinic
from compliance.queries import pending_reviews


def calendar_text(absolute: Callable[[str], str]) -> str:
    return "".join(_fold(line) + "\r\n" for line in _lines(absolute))


def _lines(absolute: Callable[[str], str]) -> Iterator[str]:
    yield from ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Waitroom//Reviews//EN")
    yield f"X-WR-CALNAME:{_escape(Clinic.objects.get().name)} reviews"
    for review in pending_reviews():
        url = absolute(reverse("review", args=[review.pk]))
        about = "\n".join([f"Owner: {review.owner_name}", *review.cadence.items])
        yield from ("BEGIN:VEVENT", f"UID:{url}", f"URL:{url}", f"DTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}")
        yield f"DTSTART;VALUE=DATE:{review.due_on:%Y%m%d}"
        yield f"DTEND;VALUE=DATE:{review.due_on + timedelta(days=1):%Y%m%d}"
        yield from (f"SUMMARY:{_escape(str(review))}", f"DESCRIPTION:{_escape(about)}", "END:VEVENT")
    yield "END:VCALENDAR"


def _escape(text: str) -> str:
    return "\\n".join(re.sub(r"([\\;,])", r"\\\1", text).splitlines())


def _fold(line: str) -> str:
    """A line holds 75 bytes at most, and is never broken inside a character."""
    pieces = [""]
    for character in line:
        if len((pieces[-1] + character).encode()) > 75:
            pieces.append(" ")
        pieces[-1] += character
    return "\r\n".join(pieces)
