"""Moving alerts up the ladder until they are resolved. Several processes may do it at once."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from clinic.exceptions import OUTAGE
from clinic.mail import NO_MAIL, has_mail_server
from clinic.queries import next_open
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.models import Escalation
from intake.queries import NO_PATIENT
from staffdesk.actions.pager_messages import call_off, give_up, queue_page
from staffdesk.models import LadderPlace, PagerMessage, Step
from staffdesk.paging.messages import alert_words
from staffdesk.paging.routes import Ladder, all_staff_at
from staffdesk.queries import ringing_alerts

logger = logging.getLogger(__name__)
# Minutes from the top of each round to the start of the next. The last is kept to for ever.
RESTS: dict[str, tuple[int, ...]] = {
    Escalation.Kind.EMERGENCY: (*[5] * 12, 60),
    Escalation.Kind.HUMAN: (60, 60, 240, 1440),
}
# The opening hours may be corrected meanwhile.
HOURS_RECHECK = timedelta(minutes=15)
BATCH = 20


def climb_ladder() -> None:
    now = timezone.now()
    due = list(_due(now).order_by("kind", "id").values_list("pk", flat=True)[:BATCH])
    if not due:
        return
    ladder = Ladder()
    for pk in due:
        try:
            _advance_if_still_due(pk, ladder, now)
        except OUTAGE:
            raise
        except Exception:
            # One bad row must not hold up another patient's alert.
            logger.exception("Alert %s could not climb the ladder.", pk)


@transaction.atomic
def _advance_if_still_due(pk: int, ladder: Ladder, now: datetime) -> None:
    is_ours = Escalation.objects.select_for_update(skip_locked=True).filter(pk=pk).exists()
    if is_ours and (alert := _due(now).select_related("visit__location").filter(pk=pk).first()):
        _advance(alert, ladder.steps_for(alert.visit.location_id, alert.kind), now)


def climb_at_once(drill: Escalation) -> None:
    """A drill is answered in seconds, and must still show that every step reaches someone."""
    for step in Ladder().steps_for(drill.visit.location_id, drill.kind):
        if not drill.climbs.filter(name=str(step)).exists():
            _climb(drill, step, 1, timezone.now())


def recheck_ladder() -> None:
    """For when its steps have changed under alerts that are climbing."""
    climbing = LadderPlace.objects.filter(escalation__in=ringing_alerts(), began_at__isnull=False)
    climbing.update(next_due=timezone.now())


def _due(now: datetime) -> QuerySet[Escalation]:
    came_back = Q(reminder_due__isnull=False) & (
        Q(place__reminder_due=None)
        | Q(place__reminder_due__lt=F("reminder_due"))
        | Q(place__reminder_due__gt=F("reminder_due"))
    )
    due = Q(place=None) | Q(place__next_due__lte=now) | came_back
    return ringing_alerts().filter(due).exclude(visit__source__in=NO_PATIENT)


def _advance(alert: Escalation, steps: list[Step], now: datetime) -> None:
    place = LadderPlace.objects.filter(pk=alert.pk).first() or LadderPlace(alert.pk, next_due=alert.raised_at)
    if alert.reminder_due and place.reminder_due != alert.reminder_due:
        place.began_at = None
        place.next_due = alert.reminder_due
        place.reminder_due = alert.reminder_due
    if not place.began_at:
        place.next_due = _start_of_round(alert, place, steps, now)
        if place.next_due > now:
            return place.save()
        place.began_at = place.next_due
        place.round += 1
        call_off(PagerMessage.objects.filter(climb__escalation=alert, climb__round__lt=place.round))
    climbed = set(alert.climbs.filter(round=place.round).values_list("name", flat=True))
    for step in steps:
        place.next_due = place.began_at + timedelta(seconds=step.after_seconds)
        if place.next_due > now:
            return place.save()
        if str(step) not in climbed:
            climbed.add(str(step))
            _climb(alert, step, place.round, now)
    rests = RESTS[alert.kind]
    place.began_at = None
    place.next_due = now + timedelta(minutes=rests[min(place.round, len(rests)) - 1])
    place.save()


def _start_of_round(alert: Escalation, place: LadderPlace, steps: list[Step], now: datetime) -> datetime:
    """A request waits for opening time, but for its first round of the clinic's own steps."""
    if alert.kind == Escalation.Kind.HUMAN and (place.round or not steps[0].pk):
        opening = next_open(alert.visit.location, now)
        if opening > now:
            return min(opening, now + HOURS_RECHECK)
    return min(place.next_due, now)


def _climb(alert: Escalation, step: Step, round: int, now: datetime) -> None:
    climb = alert.climbs.create(round=round, name=str(step), all_staff=step.contact is None, at=now)
    wake_after_commit(DESKS)
    words = alert_words(alert, now)
    key = f"climb.{climb.pk}"
    if step.contact:
        queue_page(key=key, to=step.contact, words=words, climb=climb)
        return
    staff = [person for person in all_staff_at(alert.visit.location) if person.email]
    if staff and has_mail_server():
        for person in staff:
            queue_page(key=f"{key}.{person.pk}", to=person, words=words, climb=climb)
    else:
        unsent = climb.pages.create(key=key, recipient=step.audience, title=words[0], body=words[1])
        give_up(unsent, NO_MAIL if staff else "Nobody at this location has an email address.")
