"""Putting a flagged question to the patient again."""

from uuid import UUID

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.models import Person
from intake.actions.flags import raise_flag
from intake.actions.takeover import join, lock_chat, post, return_to_assistant, why_no_chat
from intake.actions.turns import lock_visit, world_of
from intake.dialogue.prompts import question_text
from intake.dialogue.turn import DialogueTurn
from intake.models import Flag, Visit
from intake.models.sql import read_state
from intake.queries import flags_for

# Whoever is beside the patient must not learn that these were noticed.
ASKED_IN_PRIVATE = ("worrying_words", "answered_with_alert")


def can_ask_on_tablet(flag: Flag) -> bool:
    visit = flag.visit
    if why_no_chat(visit) or flag.private or flag.reason in ASKED_IN_PRIVATE or visit.safety_answer_due:
        return False
    return visit.script.question(flag.question).role not in ("questions_for_staff", "consent", "red_flags")


def ask_patient(*, flag: Flag, by: Person) -> Flag:
    """Asks on the tablet where it can. Otherwise it notes who is asking in person or by phone."""
    with acting(by, *FRONT_DESK):
        lock_visit(flag.visit)
        current = flags_for(by).filter(pk=flag.pk, settled_at=None).first()
        if not current:
            raise Refused("This flag has been dealt with, or the patient has changed the answer.")
        current.asked_by = by
        current.asked_at = timezone.now()
        if can_ask_on_tablet(current) and not current.awaits_reply:
            _ask_on_tablet(lock_chat(current.visit, by), current, by)
        current.save()
    return current


def take_reply(*, visit: Visit, client_id: UUID | None) -> Visit:
    """Files a message under the flag that staff asked about. Returns the visit as it now stands.

    Without a `client_id` the message was no reply, but it may have ended a safety question that one drew.
    """
    flag = visit.flags.filter(awaits_reply=True).first()
    if flag and client_id:
        flag.reply = visit.messages.get(client_id=client_id)
        flag.awaits_reply = False
        flag.save()
        if flag.settled_at:
            private = flag.reply.shown_text != flag.reply.text
            raise_flag(
                visit=visit,
                question=flag.question,
                reason="late_reply",
                detail=flag.reply.text,
                private=private,
            )
    if visit.hands_back_on_reply and not (visit.safety_answer_due or (flag and flag.awaits_reply)):
        return_to_assistant(visit)
    return lock_visit(visit)


def _ask_on_tablet(visit: Visit, flag: Flag, by: Person) -> None:
    visit.hands_back_on_reply |= visit.taken_over_by is None
    join(visit, by)
    turn = DialogueTurn(visit.script, world_of(visit, timezone.now()), read_state(visit))
    question = question_text(turn, visit.script.question(flag.question))
    post(visit, visit.script.label("staff_asks", visit.language, question=question), by)
    visit.flags.update(awaits_reply=False)
    flag.awaits_reply = True
