from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session

from clinic.actions.duty import PRESENCE_LIFE
from clinic.actions.limits import LIMITS
from clinic.actions.recovery import EMAILED_LINK_LIFE
from clinic.actions.tablets import CODE_LIFE
from clinic.clock import keep_time_left, pull_in
from clinic.models import DeskPresence, Invitation, Person, Tablet, Tally


def correct_deadlines(step: timedelta) -> None:
    """A corrected clock lengthens no lockout, link or code, and takes no desk off duty."""
    keep_time_left(DeskPresence.objects.all(), "expires_at", step, PRESENCE_LIFE)
    keep_time_left(Tablet.objects.all(), "last_heard_at", step)
    keep_time_left(Session.objects.all(), "expire_date", step, timedelta(seconds=settings.SESSION_COOKIE_AGE))
    pull_in(Tablet.objects.all(), "code_expires_at", CODE_LIFE)
    pull_in(Invitation.objects.filter(emailed=True), "expires_at", EMAILED_LINK_LIFE)
    pull_in(Person.objects.all(), "reset_asked_at")
    for limit in LIMITS:
        pull_in(Tally.objects.filter(limit=limit.name), "resets_at", limit.window)
