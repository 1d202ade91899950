"""A visit's time on the tablet's screen, from its beginning until the screen is cleared."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from clinic.auth.credentials import digest_of, keyed_digest, new_token
from clinic.models import Location, Tablet
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.turns import SCREEN_LIFE, take_turn
from intake.auth import Caller, Probe
from intake.dialogue.events import Leave
from intake.dialogue.screening import SCREEN
from intake.dialogue.state import State
from intake.models import Visit
from intake.models.sql import update_row
from intake.queries import current_pause, is_waiting_for_help, live_version

RECONNECTION_TIME = timedelta(minutes=2)
RENEWAL_LEAD = timedelta(seconds=30)


@transaction.atomic(savepoint=False)
def begin_visit(*, caller: Caller, language: str, by_press: bool = False) -> tuple[Visit, str]:
    """Returns the visit and the secret that resumes it. Whatever was on that tablet ends.

    It is in English if its script lacks the language, as after a rollback that the tablet has yet to hear of.
    """
    now = timezone.now()
    visit = Visit(started_at=now, on_screen_until=now + SCREEN_LIFE)
    secret = secret_of_press(visit) if by_press else new_token()
    visit.resume_digest = digest_of(secret)
    if isinstance(caller, Probe):
        visit.source = Visit.Source.PROBE
        visit.location = Location.objects.earliest("id")
        visit.version_id = caller.version_id
        visit.simulates_staffed = caller.staffed
    else:
        # An admin may have moved it since its socket opened.
        caller.location_id = Tablet.objects.select_for_update().get(pk=caller.pk).location_id
        for earlier in caller.visit_set.exclude(on_screen_until=None):
            clear_screen(visit=earlier, reason="replaced")
        visit.source = Visit.Source.TABLET
        visit.tablet = caller
        visit.location = caller.location
        serving = SCREEN.ready and not current_pause() and not visit.clinic.restored_from
        visit.version = live_version() if serving else None
    state = State(language=language) if language in visit.script.languages else State(other_language=language)
    visit.language = state.language
    visit.state = state.model_dump(mode="json")
    visit.save(force_insert=True)
    return visit, secret


def secret_of_press(visit: Visit) -> str:
    """It can be given again, since a tablet that lost the reply to its press has no other way back in."""
    return keyed_digest(f"resume {visit.pk}")


@transaction.atomic(savepoint=False)
def clear_screen(*, visit: Visit, reason: str) -> None:
    """Ends the visit if it has not ended. An unanswered safety question becomes an alert."""
    visit = take_turn(visit=visit, event=Leave(reason))
    visit.on_screen_until = None
    visit.resume_digest = ""
    update_row(visit, ["on_screen_until", "resume_digest"])
    if visit.tablet_id:
        wake_after_commit(Tablet(pk=visit.tablet_id).group)
        wake_after_commit(DESKS)


def resume_visit(*, caller: Caller, secret: str) -> Visit | None:
    own = Visit.objects.filter(tablet=caller if isinstance(caller, Tablet) else None)
    visit = own.filter(on_screen_until__gt=timezone.now(), resume_digest=digest_of(secret)).first()
    if visit:
        keep_on_screen(visit=visit)
    return visit


def keep_on_screen(*, visit: Visit) -> None:
    now = timezone.now()
    # Even an update that matches no row takes SQLite's write lock.
    if visit.on_screen_until and visit.on_screen_until < now + SCREEN_LIFE / 2:
        Visit.objects.filter(pk=visit.pk).exclude(on_screen_until=None).update(
            on_screen_until=now + SCREEN_LIFE
        )


@transaction.atomic
def keep_all_on_screen(*, visit_ids: Collection[UUID]) -> None:
    """Renews those that `keep_on_screen` soon would. It leaves any that awaits reconnection."""
    now = timezone.now()
    due = now + SCREEN_LIFE / 2
    soon = Visit.objects.filter(on_screen_until__range=(due, due + RENEWAL_LEAD)).order_by()
    free = soon.filter(pk__in=visit_ids).select_for_update(skip_locked=True)
    Visit.objects.filter(pk__in=free.values("pk")).update(on_screen_until=now + SCREEN_LIFE)


def await_reconnection(*, visit_id: UUID) -> None:
    deadline = timezone.now() + RECONNECTION_TIME
    # A tablet may lock its screen in the hands of someone who is waiting for help.
    if not is_waiting_for_help(visit_id):
        Visit.objects.filter(pk=visit_id, on_screen_until__gt=deadline).update(on_screen_until=deadline)


def mark_in_chart(*, visit: Visit, in_chart: bool = True) -> None:
    Visit.objects.filter(pk=visit.pk).update(in_chart=in_chart)


def mark_judged(*, visit: Visit) -> None:
    """Does nothing if the visit has had another turn since it was read."""
    Visit.objects.filter(pk=visit.pk, turns=visit.turns).update(awaits_judging=False)
