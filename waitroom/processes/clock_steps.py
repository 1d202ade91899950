"""What a step of the system clock does to each app's stored deadlines. A new deadline belongs here."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from clinic.actions.duty import PRESENCE_LIFE
from clinic.actions.password_resets import EMAILED_LINK_LIFE
from clinic.actions.rate_limits import LIMITS
from clinic.actions.tablets import CODE_LIFE
from clinic.auth.logoff import ACTIVE_AT
from clinic.database.clock import CLOCK, keep_time_left, pull_in
from clinic.models import DeskPresence, Invitation, Location, Person, RateLimitCounter, Tablet
from clinic.queries import current_clinic
from evals.models import Recording, Run, Schedule
from intake.actions.escalations import next_reminder
from intake.actions.raise_escalation import PICKUP_TIME, callback_time
from intake.actions.takeover import TAKEOVER_LIFE
from intake.actions.turns import SAFETY_ANSWER_TIME, SCREEN_LIFE
from intake.models import Escalation, Visit
from intake.queries import UNRESOLVED
from staffdesk.actions import handover, pager_messages
from staffdesk.actions.ladder import RESTS, recheck_ladder
from staffdesk.models import Delivery, Fault, Heartbeat, LadderPlace, PagerMessage


def correct_intake(step: timedelta) -> None:
    """A corrected clock ends nothing early, and puts nothing off."""
    visits = Visit.objects.all()
    keep_time_left(visits, "safety_answer_due", step, SAFETY_ANSWER_TIME)
    keep_time_left(visits, "takeover_until", step, TAKEOVER_LIFE)
    keep_time_left(visits, "on_screen_until", step, SCREEN_LIFE)
    keep_time_left(Escalation.objects.all(), "pickup_due", step, PICKUP_TIME)
    unresolved = Escalation.objects.filter(status__in=UNRESOLVED)
    now = timezone.now()
    for location in Location.objects.all():
        pull_in(
            unresolved.filter(visit__location=location), "callback_due", callback_time(location, now) - now
        )
    for alert in unresolved.exclude(reminder_due=None):
        pull_in(unresolved.filter(pk=alert.pk), "reminder_due", next_reminder(alert) - now)


def correct_clinic(step: timedelta) -> None:
    """A corrected clock lengthens no lockout, link or code, and takes no desk off duty."""
    keep_time_left(DeskPresence.objects.all(), "expires_at", step, PRESENCE_LIFE)
    keep_time_left(Tablet.objects.all(), "last_seen_at", step)
    keep_time_left(Session.objects.all(), "expire_date", step, timedelta(seconds=settings.SESSION_COOKIE_AGE))
    pull_in(Tablet.objects.all(), "code_expires_at", CODE_LIFE)
    pull_in(Invitation.objects.filter(emailed=True), "expires_at", EMAILED_LINK_LIFE)
    pull_in(Person.objects.all(), "reset_asked_at")
    for limit in LIMITS:
        pull_in(RateLimitCounter.objects.filter(limit=limit.name), "resets_at", limit.window)


def correct_staffdesk(step: timedelta) -> None:
    """After a step forward the ladder may climb early, which is the safe way to be wrong."""
    places = LadderPlace.objects.filter(escalation__status__in=UNRESOLVED)
    pull_in(places, "began_at")
    for kind, rests in RESTS.items():
        pull_in(places.filter(began_at=None, escalation__kind=kind), "next_due", timedelta(minutes=rests[0]))
    recheck_ladder()
    for rows, claim_life in (
        (PagerMessage.objects, pager_messages.CLAIM_LIFE),
        (Delivery.objects, handover.CLAIM_LIFE),
    ):
        pull_in(rows.filter(attempts=0), "due_at")
        keep_time_left(rows.exclude(attempts=0), "due_at", step, claim_life)
    keep_time_left(PagerMessage.objects.exclude(due_at=None), "created_at", step)
    for field in ("created_at", "sent_at"):
        pull_in(PagerMessage.objects.all(), field)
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


def correct_evals(step: timedelta) -> None:
    """A corrected clock makes no worker look dead, and skips no scheduled run."""
    keep_time_left(Run.objects.filter(status=Run.Status.RUNNING), "heartbeat_at", step)
    keep_time_left(Recording.objects.filter(status=Recording.Status.WAITING), "worked_at", step)
    if clinic := current_clinic():
        for schedule in Schedule.objects.all():
            if due := schedule.due_after(timezone.now(), clinic.zone):
                Schedule.objects.filter(pk=schedule.pk, next_due__gt=due).update(next_due=due)


CORRECTIONS = (correct_intake, correct_clinic, correct_staffdesk, correct_evals)


def notice_clock_steps() -> None:
    """For the web and paging processes, which act on deadlines."""
    CLOCK.start(CORRECTIONS)
