"""A staff member joining a chat under their own name, writing in it, and handing it back."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.realtime.wakeups import wake_after_commit
from intake.actions.escalations import take_ownership
from intake.actions.turns import end_takeover, lock_visit, take_turn
from intake.dialogue.events import Resume
from intake.dialogue.prompts import staff_prompt
from intake.dialogue.state import MAX_TEXT, TOO_LONG
from intake.models import Escalation, Message, Visit
from intake.queries import visits_for

TAKEOVER_LIFE = timedelta(minutes=5)


def why_no_chat(visit: Visit) -> str:
    """Empty if staff can write to this patient now."""
    if not (visit.tablet_id and visit.on_screen_until):
        return "This visit is no longer on a tablet, so speak to the patient in person or by phone."
    if not visit.version_id:
        return "This tablet is not taking typed messages, so go to the patient."
    return ""


def take_over(*, visit: Visit, by: Person) -> Visit:
    """Joining also acknowledges the patient's request for a person. An emergency needs its own press."""
    with acting(by, *FRONT_DESK):
        visit = lock_chat(visit, by)
        visit.hands_back_on_reply = False
        join(visit, by)
        visit.save()
        _take_requests(visit, by)
    return visit


def _take_requests(visit: Visit, by: Person) -> None:
    for request in visit.escalations.filter(kind=Escalation.Kind.HUMAN, status=Escalation.Status.OPEN):
        take_ownership(request, by)


def write_to_patient(*, visit: Visit, text: str, by: Person) -> None:
    """It answers any request for a person."""
    if not text.strip():
        raise Refused("Type a message first.")
    if len(text) > MAX_TEXT:
        raise Refused(TOO_LONG)
    with acting(by, *FRONT_DESK):
        visit = lock_chat(visit, by)
        if visit.taken_over_by != by:
            raise Refused("The assistant has this chat. Join it before you write.")
        visit.hands_back_on_reply = False
        visit.state["unanswered_request"] = None
        post(visit, text.strip(), by)
        _take_requests(visit, by)


def hand_back(*, visit: Visit, by: Person) -> None:
    """Anyone at the desk may, since whoever joined may have been called away."""
    with acting(by, *FRONT_DESK):
        return_to_assistant(lock_visit(visits_for(by).get(pk=visit.pk)))


def chats_of(person: Person) -> QuerySet[Visit]:
    return Visit.objects.filter(taken_over_by=person).order_by()


def hand_back_chats(*, of: Person) -> None:
    """They have signed out, or have no page open, so they cannot be reading."""
    for visit in chats_of(of).only("id"):
        with transaction.atomic():
            if (visit := lock_visit(visit)).taken_over_by_id == of.pk:
                return_to_assistant(visit)


def return_to_assistant(visit: Visit) -> None:
    if person := visit.taken_over_by:
        post(visit, visit.script.label("staff_left", visit.language, name=person.first_name), person)
        end_takeover(visit)
        visit.save()
        take_turn(visit=visit, event=Resume(introduced=True))


def lock_chat(visit: Visit, by: Person) -> Visit:
    visit = lock_visit(visits_for(by).get(pk=visit.pk))
    if reason := why_no_chat(visit):
        raise Refused(reason)
    if visit.taken_over_by not in (None, by):
        raise Refused(f"{visit.taken_over_by} is already in this chat.")
    return visit


def join(visit: Visit, by: Person) -> None:
    if visit.taken_over_by:
        return
    visit.taken_over_by = by
    visit.state["offer"] = None
    # The disclosure and the safety question keep their buttons.
    if visit.state["acknowledged"] and not visit.safety_answer_due:
        visit.prompt = asdict(staff_prompt(visit.prompt["progress"]))
    post(visit, visit.script.label("staff_joined", visit.language, name=by.first_name), by)


def post(visit: Visit, text: str, by: Person) -> None:
    now = timezone.now()
    visit.turns = visit.turns + 1
    visit.takeover_until = now + TAKEOVER_LIFE
    said = {"speaker": Message.Speaker.STAFF, "author": by, "text": text}
    visit.messages.create(turn=visit.turns, at=visit.stamp(now), **said)
    visit.save()
    if visit.tablet:
        wake_after_commit(visit.tablet.group)


@receiver(user_logged_out)
def leave_chats(user: Person | None, **details: Any) -> None:
    if user:
        hand_back_chats(of=user)
