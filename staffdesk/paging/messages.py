"""A page names a place and a Reference ID. It never says who the patient is, or what they said."""

from datetime import datetime, timedelta

from django.conf import settings
from django.urls import reverse

from clinic.models import Clinic, Notice
from intake.models import Escalation

Words = tuple[str, str]


def alert_words(alert: Escalation, now: datetime) -> Words:
    visit = alert.visit
    what = "Emergency" if alert.kind == Escalation.Kind.EMERGENCY else "A patient wants a person"
    title = f"{'DRILL: ' * alert.is_drill}{what} at {visit.location}"
    lines = [
        f"{', '.join(str(place) for place in (_clinic(), visit.location, visit.tablet) if place)}.",
        _what_is_wrong(alert, now),
        "Read the alert at the desk before you approach the patient." * alert.silent,
        _link(reverse("desk")),
    ]
    return title, " ".join(filter(None, lines))


def _what_is_wrong(alert: Escalation, now: datetime) -> str:
    if alert.is_drill:
        return f"This is a drill ({alert.reference}). There is no patient, and you need do nothing."
    waited = _length(now - alert.raised_at)
    if alert.owner:
        state = f"{alert.owner} took {alert.reference}, and it is not resolved after {waited}"
    else:
        state = f"Nobody has acknowledged {alert.reference} after {waited}"
    return f"{state}. Go to the desk, or call it now."


def _length(time: timedelta) -> str:
    seconds = max(0, round(time.total_seconds()))
    if seconds < 120:
        return f"{seconds} seconds"
    return f"{seconds // 60} minutes" if seconds < 7200 else f"{seconds // 3600} hours"


def fault_words(text: str) -> Words:
    return f"Alarm fault at {_clinic()}", text


def notice_words(notice: Notice) -> Words:
    next_step = _link(notice.link) or "Sign in to Waitroom to act on it."
    return f"Waitroom notice from {_clinic()}", f"{notice.text}\n\n{next_step}"


def trial_words() -> Words:
    return f"Test message from {_clinic()}", "Waitroom can reach you at this address. Nothing is wrong."


def _link(path: str) -> str:
    return settings.SITE_URL and settings.SITE_URL + path


def _clinic() -> str:
    return Clinic.objects.get().name
