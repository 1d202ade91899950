"""Calls for help that arrive twice, or after their screen was cleared. Each is stored once."""

from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone

from clinic.auth.credentials import digest_of
from clinic.models import Tablet
from clinic.queries import clinic_today
from intake.actions.raise_escalation import add_words
from intake.actions.turns import advance, lock_visit, take_turn, world_of
from intake.actions.visits import clear_screen, secret_of_press
from intake.dialogue.effects import Escalate, ScreenContext
from intake.dialogue.events import Help, HelpKind, LateSay
from intake.dialogue.state import State
from intake.dialogue.step import screen_context, step
from intake.models import Escalation, Press, Visit
from intake.models.sql import read_state, turn_that_took

PRESSED_OFFLINE = "(Pressed while the tablet was offline. Its screen has since been cleared.)"
TYPED_OFFLINE = "(Typed while the tablet was offline. Its screen has since been cleared.)"


def find_press(tablet: Tablet, id: UUID) -> Press | None:
    """It locks the tablet, since a socket that has died may still be storing the same press."""
    Tablet.objects.select_for_update().get(pk=tablet.pk)
    return Press.objects.filter(pk=_key(tablet, id)).first()


def note_press(*, tablet: Tablet, id: UUID, visit_id: UUID, turn: int) -> None:
    Press.objects.create(pk=_key(tablet, id), visit_id=visit_id, turn=turn)


def _key(tablet: Tablet, id: UUID) -> UUID:
    return uuid5(id, str(tablet.pk))


def visit_to_rejoin(tablet: Tablet, earlier: Press | None) -> Visit | None:
    """For a press on the welcome screen: the visit that it began, or one that still awaits staff."""
    visit = tablet.visit_set.exclude(on_screen_until=None).first()
    if not visit or visit.resume_digest != digest_of(secret_of_press(visit)):
        return None
    visit = lock_visit(visit)
    if visit.state["acknowledged"] or not visit.on_screen_until:
        return None
    if earlier:
        return visit if earlier.visit_id == visit.pk else None
    answered = visit.escalations.exclude(status=Escalation.Status.OPEN).exists()
    return None if answered or visit.taken_over_by_id else visit


def raise_late_help(
    *, tablet: Tablet, id: UUID, visit_id: UUID | None, kind: HelpKind, interpreter: str = ""
) -> None:
    """For a press that could not be sent until its screen had been cleared. It shows on no tablet."""
    if find_press(tablet, id):
        return
    visit = tablet.visit_set.filter(pk=visit_id).first() if visit_id else None
    visit = visit or Visit.objects.create(
        source=Visit.Source.TABLET, tablet=tablet, location=tablet.location, started_at=timezone.now()
    )
    visit = take_turn(visit=visit, event=Help(kind, PRESSED_OFFLINE, interpreter))
    note_press(tablet=tablet, id=id, visit_id=visit.pk, turn=visit.turns)
    clear_screen(visit=visit, reason="patient_left")


def late_screen_context(*, tablet: Tablet, visit_id: UUID) -> ScreenContext | None:
    """None unless the visit is this tablet's and got past its disclosure."""
    if not (visit := tablet.visit_set.filter(pk=visit_id, text_removed_at=None).first()):
        return None
    # It is screened as an answer to the question that the visit stopped at.
    state = State.model_validate(visit.state | {"finished": False})
    return screen_context(visit.script, state, visit.age_in_days(clinic_today()))


@transaction.atomic
def raise_late_words(*, visit_id: UUID, id: UUID, said: LateSay) -> None:
    """Words that call for no help are dropped, as the rest of the cleared screen was."""
    visit = lock_visit(Visit(pk=visit_id))
    effects = step(visit.script, read_state(visit), said, world_of(visit, timezone.now())).effects
    if any(isinstance(effect, Escalate) for effect in effects) and not turn_that_took(visit, id):
        advance(visit=visit, event=said, client_id=id)
        for alert in visit.escalations.filter(status=Escalation.Status.OPEN):
            add_words(alert, TYPED_OFFLINE)
            alert.save()
        clear_screen(visit=visit, reason="patient_left")
