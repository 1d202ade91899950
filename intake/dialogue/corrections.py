"""Answers that staff enter, correct or put back. They meet the same checks and the same screen."""

from dataclasses import replace

from intake.dialogue.effects import RaiseFlag
from intake.dialogue.escalation import concern_of, flag_worrying_words, raise_declared_alert, raise_emergency
from intake.dialogue.events import Enter, Restore
from intake.dialogue.parsers.answers import read_answer
from intake.dialogue.progress import ask_consent_again, keep, move_on, put
from intake.dialogue.prompts import shown_value
from intake.dialogue.route import for_someone_else, route
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState, Entry
from intake.dialogue.turn import DialogueTurn
from language.screening import Screening


def enter(turn: DialogueTurn, event: Enter) -> None:
    before = replace(turn)
    for key, (entry, screening) in event.entries.items():
        _enter(turn, turn.script.question(key), entry, screening, event.name)
    # A respelled name is still the same signer.
    if for_someone_else(turn) != for_someone_else(before) and before.answer_to("consent").items:
        ask_consent_again(turn)
    if turn.state.finished and before.state.answers:
        # There is no tablet to ask what has only now come to apply, so staff must.
        applied = {question.key for question in route(before)}
        for question in route(turn):
            if question.key not in applied and question.key not in turn.state.answers:
                put(turn, question.key, AnswerState("not_asked", doubt="recheck"))
    _keep_or_move_question(turn)


def _enter(
    turn: DialogueTurn, question: Question, entry: Entry, screening: Screening | None, name: str
) -> None:
    concern = concern_of(entry, screening or Screening(), question.key)
    answer = read_answer(question, entry, turn.world.today, private=concern.private).answer
    assert answer, "The site refuses what cannot be read."
    if old := turn.state.answers.get(question.key):
        answer = replace(answer, words=old.words)
    _tell_patient(turn, question, answer, name)
    keep(turn, question, answer)
    if not screening:
        turn.flags.append(RaiseFlag(question.key, "not_screened"))
    elif screening.emergency == "alert":
        raise_emergency(turn, concern)
    elif screening.emergency == "ask":
        flag_worrying_words(turn, concern)
    raise_declared_alert(turn, question, answer, by=name)


def restore(turn: DialogueTurn, event: Restore) -> None:
    for key, answer in event.answers.items():
        question = turn.script.question(key)
        current = turn.state.answers.get(key)
        if answer and current:
            answer = replace(answer, private_words=current.private_words)
        if not (answer and current and answer.digest == current.digest):
            _tell_patient(turn, question, answer or AnswerState("not_asked"), event.name)
            raise_declared_alert(turn, question, answer or AnswerState("not_asked"), by=event.name)
        put(turn, key, answer)
    _keep_or_move_question(turn)


def _tell_patient(turn: DialogueTurn, question: Question, answer: AnswerState, name: str) -> None:
    if question.is_asked:
        value = shown_value(turn, question, answer).rstrip(".")
        turn.say("staff_corrected", name=name, label=turn.word(question.label), value=value)


def _keep_or_move_question(turn: DialogueTurn) -> None:
    """The patient keeps the question that they are at, if it still applies."""
    state = turn.state
    if not turn.under_way:
        return
    at_phone = state.needs_callback_number and state.asking == turn.script.key_of["phone"]
    if state.doubt or not (at_phone or state.asking in {question.key for question in route(turn)}):
        move_on(turn)
