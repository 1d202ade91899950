"""Only compliance calls these, once it has checked who may and what resuming takes."""

from django.db import transaction
from django.utils import timezone

from clinic.models import Person
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.deadlines import end_paused_visits
from intake.models import Pause


def begin_pause(*, reason: str, by: Person | None) -> Pause:
    wake_after_commit(DESKS)
    # After the commit, since a visit is locked before the clinic. `meet_deadlines` is its safety net.
    transaction.on_commit(end_paused_visits, robust=True)
    return Pause.objects.create(reason=reason, paused_by=by)


def end_pauses(*, reason: str, by: Person) -> None:
    for pause in Pause.objects.select_for_update().filter(resumed_at=None):
        pause.resumed_by = by
        pause.resumed_at = timezone.now()
        pause.resumed_because = reason
        pause.save()
    wake_after_commit(DESKS)
