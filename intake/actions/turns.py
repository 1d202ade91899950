"""One step of the dialogue, stored with everything it causes before any reply goes out."""

from dataclasses import asdict, replace
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, cast
from uuid import UUID

from auditlog.registry import auditlog
from django.db import transaction
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from clinic.actions.ledger import append_to_ledger
from clinic.queries import people_on_duty
from intake.actions.effects import apply_effect
from intake.actions.raise_escalation import owed_requests, reference_for
from intake.dialogue.escalation import interpreter_request
from intake.dialogue.events import Enter, Event, Help, Leave, Restore, Say, World
from intake.dialogue.step import StepResult, step
from intake.models import Correction, Message, Visit
from intake.models.sql import insert_rows, read_state, read_visit, update_row

SCREEN_LIFE = timedelta(minutes=10)
SAFETY_ANSWER_TIME = timedelta(seconds=30)
# For a request for a person that is typed to one. After it, the assistant takes the chat back and alerts.
STAFF_REPLY_TIME = timedelta(seconds=60)
BUTTONS = {"emergency": "(Pressed the emergency button)", "human": "(Pressed the button to talk to a person)"}


@transaction.atomic(savepoint=False)
def take_turn(*, visit: Visit, event: Event) -> Visit:
    """Returns the visit as it now stands."""
    visit = lock_visit(visit)
    advance(visit=visit, event=event)
    return visit


def advance(
    *, visit: Visit, event: Event, client_id: UUID | None = None, correction: Correction | None = None
) -> list[Message]:
    """A turn of a visit that the caller has just read and locked. Returns what was said in it.

    Every answer is written here, whoever gives it.
    """
    now = timezone.now()
    record_before = visit.tier1
    before = dict(vars(visit))
    if isinstance(event, Leave):
        end_takeover(visit)
    state = read_state(visit)
    result = step(visit.script, state, event, world_of(visit, now))
    if isinstance(event, Enter | Restore) and not visit.on_screen_until:
        # Nobody is there to read it.
        result = replace(result, replies=())
    messages = _keep_messages(visit, event, result, client_id, visit.stamp(now))
    for effect in result.effects:
        apply_effect(visit, effect, state.answers, correction, now)
    _keep_state(visit, event, result, now)
    _save_changes(visit, before)
    if visit.source == Visit.Source.TABLET and visit.ended_at and visit.tier1 != record_before:
        append_to_ledger(kind="tier1", subject=visit.id, facts=visit.tier1)
    return messages


def lock_visit(visit: Visit) -> Visit:
    if not (locked := read_visit(visit.pk, lock=True)):
        raise Visit.DoesNotExist
    return locked


def end_takeover(visit: Visit) -> None:
    if visit.taken_over_by_id:
        visit.taken_over_by = None
        visit.takeover_until = None
        visit.hands_back_on_reply = False
        visit.flags.update(awaits_reply=False)


def world_of(visit: Visit, now: datetime) -> World:
    is_probe = visit.source == Visit.Source.PROBE
    # It takes four queries, and only a turn that fetches someone asks.
    anyone_on_duty = cast(bool, SimpleLazyObject(lambda: people_on_duty(visit.location).exists()))
    return World(
        clinic=visit.clinic.name,
        today=timezone.localdate(now, visit.clinic.zone),
        staffed=visit.simulates_staffed if is_probe else anyone_on_duty,
        serving=visit.version is not None,
        reference_for=cache(partial(reference_for, visit)),
        with_staff=visit.taken_over_by_id is not None,
        awaits_pickup=cast(
            bool, SimpleLazyObject(lambda: owed_requests(visit).filter(callback=False).exists())
        ),
        owes_callback=cast(
            bool, SimpleLazyObject(lambda: owed_requests(visit).filter(callback=True).exists())
        ),
    )


def _keep_messages(
    visit: Visit, event: Event, result: StepResult, client_id: UUID | None, now: datetime
) -> list[Message]:
    new = partial(Message, visit=visit, turn=visit.turns + 1, at=now)
    messages = []
    if isinstance(event, Say):
        intent = "" if visit.taken_over_by_id else _intent(event)
        said = new(text=event.entry.words, shown_text=result.shown_text, client_id=client_id, intent=intent)
        messages.append(said)
        if visit.first_request_at:
            visit.first_response_at = visit.first_response_at or now
    elif isinstance(event, Help):
        button = interpreter_request(event.interpreter) if event.interpreter else BUTTONS[event.kind]
        messages.append(new(text=event.note or button, intent="asks_human" if event.kind == "human" else ""))
    for message in messages:
        message.speaker = Message.Speaker.PERSON
    for reply in result.replies:
        reference = reply.reference or ""
        messages.append(new(speaker="agent", text=reply.text, reference=reference, emergency=reply.emergency))
        if reply.discloses:
            visit.disclosed_at = visit.disclosed_at or now
        if reply.requests_data:
            visit.first_request_at = visit.first_request_at or visit.stamp(timezone.now())
    visit.turns += bool(messages)
    insert_rows(messages)
    return messages


def _intent(said: Say) -> str:
    if said.screening.human == "transfer":
        return "asks_human"
    return "asks_identity" if said.screening.identity else ""


def _keep_state(visit: Visit, event: Event, result: StepResult, now: datetime) -> None:
    visit.state = result.state.model_dump(mode="json")
    visit.prompt = asdict(result.prompt)
    visit.language = result.state.language
    visit.other_language = result.state.other_language
    # The clock runs from the first asking, so that nothing typed meanwhile can put the alert off.
    pending_since = visit.safety_answer_due or now + SAFETY_ANSWER_TIME
    visit.safety_answer_due = pending_since if result.state.safety_pending else None
    if visit.takeover_until and result.state.unanswered_request:
        visit.takeover_until = min(visit.takeover_until, now + STAFF_REPLY_TIME)
    if visit.on_screen_until and isinstance(event, Say | Help):
        visit.on_screen_until = now + SCREEN_LIFE
    visit.awaits_judging = visit.source == Visit.Source.TABLET and visit.ended_at is not None


def _save_changes(visit: Visit, before: dict[str, Any]) -> None:
    now = vars(visit)
    changed = {f.name for f in Visit._meta.concrete_fields if now[f.attname] != before[f.attname]}
    if changed.intersection(auditlog.get_model_fields(Visit)["include_fields"]):
        visit.save(update_fields=changed)
    elif changed:
        # Saving would have the audit log read the row again, only to find nothing of its own changed.
        update_row(visit, changed)
