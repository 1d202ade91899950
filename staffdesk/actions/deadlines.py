from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from clinic.clock import keep_time_left, pull_in
from intake.queries import UNRESOLVED
from staffdesk.actions import charting, pages
from staffdesk.actions.climbing import RESTS, look_at_ladder_again
from staffdesk.logoff import ACTIVE_AT
from staffdesk.models import Delivery, Fault, Heartbeat, LadderPlace, Page


def correct_deadlines(step: timedelta) -> None:
    """After a step forward the ladder may climb early, which is the safe way to be wrong."""
    places = LadderPlace.objects.filter(escalation__status__in=UNRESOLVED)
    pull_in(places, "began_at")
    for kind, rests in RESTS.items():
        pull_in(places.filter(began_at=None, escalation__kind=kind), "next_due", timedelta(minutes=rests[0]))
    look_at_ladder_again()
    for rows, claim_life in ((Page.objects, pages.CLAIM_LIFE), (Delivery.objects, charting.CLAIM_LIFE)):
        pull_in(rows.filter(attempts=0), "due_at")
        keep_time_left(rows.exclude(attempts=0), "due_at", step, claim_life)
    keep_time_left(Page.objects.exclude(due_at=None), "created_at", step)
    for field in ("created_at", "sent_at"):
        pull_in(Page.objects.all(), field)
    keep_time_left(Heartbeat.objects.all(), "at", step)
    keep_time_left(Fault.objects.filter(raised_at=None), "noticed_at", step)
    _correct_idle_clocks(step.total_seconds())


def _correct_idle_clocks(step: float) -> None:
    """A step forward logs nobody off, and a step back keeps nobody signed in."""
    now = timezone.now().timestamp()
    for row in Session.objects.all():
        session = row.get_decoded()
        active_at = session.get(ACTIVE_AT, now)
        if active_at > now + 1 or (step > 0 and active_at < now - step + 1):
            session[ACTIVE_AT] = min(now, active_at + step)
            Session.objects.filter(pk=row.pk).update(session_data=SessionStore().encode(session))
