"""Deadlines are rows, so they outlast a restart and do not depend on the tablet's own timers."""

import logging
from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clinic.database.clock import CLOCK
from clinic.exceptions import OUTAGE
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.raise_escalation import promise_callback
from intake.actions.takeover import return_to_assistant
from intake.actions.turns import take_turn
from intake.actions.visits import clear_screen
from intake.dialogue.events import Event, NobodyPickedUp, Paused, SafetyTimeout
from intake.models import Escalation, Visit
from intake.queries import current_pause

logger = logging.getLogger(__name__)


def meet_deadlines() -> None:
    now = timezone.now()
    _each(Visit.objects.filter(safety_answer_due__lte=now), lambda visit: _push(visit, SafetyTimeout()))
    unanswered = Escalation.objects.filter(pickup_due__lte=now).order_by()
    # While a person has the chat, it is not true that nobody has picked up.
    _each(Visit.objects.filter(pk__in=unanswered.values("visit"), taken_over_by=None), _turn_into_callback)
    _each(Visit.objects.filter(takeover_until__lte=now), return_to_assistant)
    end_paused_visits()
    _each(Visit.objects.filter(on_screen_until__lte=now), _abandon)


def end_paused_visits() -> None:
    """A chat that a person has joined goes on until they hand it back. Late words are still screened."""
    if current_pause():
        on_screen = Visit.objects.filter(on_screen_until__gt=timezone.now(), source=Visit.Source.TABLET)
        serving = on_screen.filter(end_reason="", version__isnull=False, taken_over_by=None)
        _each(serving, lambda visit: _push(visit, Paused()))


def _each(due: QuerySet[Visit], handle: Callable[[Visit], None]) -> None:
    """The visit is what every write locks first, so this job cannot deadlock with a patient or a desk."""
    for pk in due.order_by().values_list("pk", flat=True)[:50]:
        try:
            with transaction.atomic():
                if row := due.select_for_update(skip_locked=True).filter(pk=pk).first():
                    handle(row)
        except OUTAGE:
            # The next row would wait as long, on the thread that calls for help need.
            raise
        except Exception as error:
            # One bad row must not hold up another patient's alert.
            logger.error("The deadline of visit %s failed: %s", pk, type(error).__name__)


def _abandon(visit: Visit) -> None:
    """The other deadlines do little harm if met early. This one makes the patient start again."""
    if CLOCK.is_settled():
        clear_screen(visit=visit, reason="abandoned")


def _turn_into_callback(visit: Visit) -> None:
    for escalation in visit.escalations.filter(pickup_due__lte=timezone.now()):
        promise_callback(escalation, timezone.now())
        escalation.pickup_due = None
        escalation.save()
        wake_after_commit(DESKS)
        if visit.on_screen_until:
            _push(visit, NobodyPickedUp())


def _push(visit: Visit, event: Event) -> None:
    take_turn(visit=visit, event=event)
    if visit.tablet:
        wake_after_commit(visit.tablet.group)
