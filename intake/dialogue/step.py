"""The dialogue's one entry point: an event goes in; words, a prompt and effects come out."""

from collections.abc import Iterator
from dataclasses import dataclass

from intake.dialogue import events
from intake.dialogue.checks import flags_of
from intake.dialogue.corrections import enter, restore
from intake.dialogue.effects import Effect, Prompt, Reply, ScreenContext, StoreAnswer, WithdrawFlag
from intake.dialogue.escalation import (
    SILENT,
    disclosure,
    fetch_interpreter,
    fetch_person,
    nobody_picked_up,
    number_to_call,
    pass_on_request,
)
from intake.dialogue.flags import SAFETY_REASONS
from intake.dialogue.messages import (
    alert,
    handle_late_message,
    handle_message,
    keep_unanswered_words,
    press_emergency,
)
from intake.dialogue.progress import go_back, move_on
from intake.dialogue.prompts import prompt, safety_question_key, waiting_question
from intake.dialogue.script import Role, Script
from intake.dialogue.state import State
from intake.dialogue.turn import DialogueTurn
from language.screening import Question

SCREENED_AS: dict[Role, Question] = {
    "name": "name",
    "respondent_name": "name",
    "reason": "reason",
    "medications": "medications",
    "allergies": "allergies",
    "allergy_reactions": "reaction",
    "conditions": "history",
    "insurance": "insurance",
    "insurance_plan": "insurance",
    "member_id": "insurance",
    "emergency_contact": "emergency_contact",
}


@dataclass(frozen=True)
class StepResult:
    state: State
    replies: tuple[Reply, ...]
    prompt: Prompt
    effects: tuple[Effect, ...]
    # What the tablet may show as the patient's own bubble. Empty unless a message was read.
    shown_text: str = ""


def screen_context(script: Script, state: State, age_days: int | None) -> ScreenContext | None:
    """None when there is no way to read text, which must then be dropped unread."""
    if not (state.acknowledged and state.serving):
        return None
    aside = state.safety or state.offer or state.finished or not state.asking
    question = "other" if aside else SCREENED_AS.get(script.question(state.asking).role, "other")
    return ScreenContext(state.language, question, age_days, script.triggers)


def step(script: Script, state: State, event: events.Event, world: events.World) -> StepResult:
    if isinstance(event, events.Say) and not screen_context(script, state, None):
        event = events.EarlyText()
    turn = DialogueTurn(script, world, state)
    turn.change(serving=world.serving)
    _handle(turn, event)
    if turn.state.safety and not world.serving:
        # No answer to the safety question could be read now.
        alert(turn)
    if not isinstance(event, events.StaffComing | events.StaffWillCall | events.Leave) and (
        turn.replies or not isinstance(event, events.SafetyTimeout | events.Enter | events.Restore)
    ):
        _close(turn)
    # Start begins another patient's record, so the old answers are left as they are.
    changes = () if isinstance(event, events.Start) else _changes(DialogueTurn(script, world, state), turn)
    effects: tuple[Effect, ...] = (
        *turn.escalations,
        *turn.decisions,
        *turn.callback_notes,
        *changes,
        *turn.flags,
        *filter(None, [turn.ending]),
    )
    return StepResult(turn.state, tuple(turn.replies), prompt(turn), effects, turn.shown_text)


def _handle(turn: DialogueTurn, event: events.Event) -> None:
    state = turn.state
    match event:
        case events.Start():
            _start(turn)
        case events.Acknowledge() if (
            state.disclosed and state.serving and not (state.acknowledged or state.finished)
        ):
            turn.change(acknowledged=True)
            move_on(turn)
        case events.EarlyText() if not state.acknowledged and state.serving and not state.finished:
            _disclose(turn)
            turn.say("early_text")
        case events.LateSay():
            handle_late_message(turn, event)
        case events.Say():
            handle_message(turn, event)
        case events.Enter():
            enter(turn, event)
        case events.Restore():
            restore(turn, event)
        case events.Help("emergency", note):
            turn.change(began_with_emergency=state.began_with_emergency or not state.disclosed)
            press_emergency(turn, note)
        case events.Help(_, note, interpreter) if interpreter:
            fetch_interpreter(turn, interpreter, note)
        case events.Help(_, note):
            fetch_person(turn, note)
        case events.Resume(introduced=True):
            turn.say("identity")
            pass_on_request(turn)
        case events.Back() if turn.checking_in and not state.safety:
            turn.change(offer=None)
            if not state.offer:
                go_back(turn)
        case events.SwitchLanguage(language) if language in turn.script.languages:
            turn.change(language=language)
        case events.SafetyTimeout() if state.safety:
            alert(turn)
        case events.StaffComing(name, kind):
            turn.say("staff_coming_emergency" if kind == "emergency" else "staff_coming", name=name)
            turn.say_in_their_language("staff_coming")
        case events.StaffWillCall() if phone := number_to_call(turn):
            turn.say("callback_confirmed", phone=phone)
        case events.NobodyPickedUp():
            nobody_picked_up(turn)
        case events.Paused():
            _end(turn, "not_serving")
            turn.say("not_serving")
        case events.Leave(reason):
            _end(turn, reason or "left")


def _end(turn: DialogueTurn, reason: str) -> None:
    if turn.state.safety:
        alert(turn)
    pass_on_request(turn)
    keep_unanswered_words(turn)
    turn.finish(reason)


def _start(turn: DialogueTurn) -> None:
    if turn.state.safety:
        alert(turn)
    if turn.state.acknowledged:
        turn.finish("restarted")
    # Whoever reads the next screen may be another patient.
    turn.replies.clear()
    wanted = "" if turn.state.disclosed else turn.state.other_language
    turn.state = State(language=turn.state.language, other_language=wanted, serving=turn.state.serving)
    _disclose(turn)


def _disclose(turn: DialogueTurn) -> None:
    turn.replies.append(Reply(disclosure(turn), discloses=True))
    turn.change(disclosed=True)


def _close(turn: DialogueTurn) -> None:
    """Ends the turn with whatever is waiting, so that the patient always knows what to do next."""
    state = turn.state
    if question := waiting_question(turn):
        if any(reply.emergency for reply in turn.replies) and not turn.world.with_staff:
            turn.say("carry_on")
        _lead_up_to_question(turn)
        turn.replies.append(question)
    elif turn.replies or (turn.world.with_staff and state.acknowledged):
        return
    elif not state.disclosed or not (state.acknowledged or state.finished):
        _disclose(turn)
    else:
        turn.say("already_finished" if state.finished else "not_serving")


def _lead_up_to_question(turn: DialogueTurn) -> None:
    safety = turn.state.safety
    # They may well answer no, and never reach the instructions for an emergency.
    if safety and safety.crisis_line and (safety.category != SILENT or safety.medical):
        turn.say("crisis_line")
        turn.say_in_their_language("crisis_line")
    if safety or turn.state.offer:
        turn.say_in_their_language(safety_question_key(turn, safety) if safety else "offer_person")


def _changes(before: DialogueTurn, after: DialogueTurn) -> Iterator[Effect]:
    old = before.state.answers
    new = after.state.answers
    if old == new:
        return
    yield from (StoreAnswer(key, new.get(key)) for key in old | new if old.get(key) != new.get(key))
    had = flags_of(before)
    has = flags_of(after)
    yield from (WithdrawFlag(flag) for flag in had if flag not in has and flag.reason not in SAFETY_REASONS)
    yield from (flag for flag in has if flag not in had)
