"""Keeping answers, whoever gave them, and moving between questions."""

from dataclasses import replace
from hashlib import sha256

from intake.dialogue.effects import RaiseFlag
from intake.dialogue.prompts import shown_value
from intake.dialogue.route import applies, for_someone_else, next_key, previous_key, route
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState
from intake.dialogue.turn import DialogueTurn


def keep(turn: DialogueTurn, question: Question, answer: AnswerState) -> None:
    """Stores an answer. Those that rested on the old one are asked again, or taken out and said to be."""
    before = replace(turn)
    old = turn.state.answers.get(question.key)
    if old and old.private_words:
        lines = f"{old.private_words}\n{answer.private_words}".strip().splitlines()
        answer = replace(answer, private_words="\n".join(dict.fromkeys(lines)))
    if question.role == "consent" and answer.codes == ["agree"]:
        answer = replace(answer, items=({"code": "agree", "text": _signature(turn, question)},))
    put(turn, question.key, answer)
    changed = old is not None and old.digest != answer.digest
    for other in turn.script.questions:
        if not (earlier := turn.state.answers.get(other.key)) or not (other.when or other.ages):
            continue
        if applies(before, other) and not applies(turn, other):
            put(turn, other.key, None)
            if earlier.items:
                turn.say("removed", label=turn.word(other.label), value=shown_value(turn, other, earlier))
        elif changed and _rests_on(other, question) and applies(turn, other):
            put(turn, other.key, replace(earlier, doubt="recheck"))


def put(turn: DialogueTurn, key: str, answer: AnswerState | None) -> None:
    answers = turn.state.answers | {key: answer}
    turn.change(answers={key: answer for key, answer in answers.items() if answer})


def _rests_on(question: Question, other: Question) -> bool:
    return any(condition.question == other.key for condition in question.when)


def signer(turn: DialogueTurn) -> str:
    return turn.answer_to("respondent_name" if for_someone_else(turn) else "name").value


def _signature(turn: DialogueTurn, question: Question) -> str:
    # The version comes from the words shown, so an edited notice can never keep an old version.
    language = turn.state.language
    version = sha256(question.text.get(language, question.text["en"]).encode()).hexdigest()[:8]
    return f"Agreed by {signer(turn) or 'a person who gave no name'}; notice {language}-{version}"


def ask_consent_again(turn: DialogueTurn) -> None:
    if (consent := turn.answer_to("consent")).codes == ["agree"]:
        put(turn, turn.script.key_of["consent"], replace(consent, doubt="recheck"))


def pass_to_staff(turn: DialogueTurn, words: str, reason: str) -> None:
    """For words that answer no question. Private ones are already in a flag, and go nowhere else."""
    if turn.private:
        return
    key = turn.script.key_of["questions_for_staff"]
    notes = turn.answer_to("questions_for_staff")
    if {"text": words} not in notes.items:
        put(turn, key, replace(notes, status="given", items=(*notes.items, {"text": words})))
    turn.flags.append(RaiseFlag(key, reason, words))


def open_question(turn: DialogueTurn, key: str) -> None:
    turn.change(asking=key, misses=0, alerts=0, asides=0, tried=None, faulty_part="", doubt=None)


def move_on(turn: DialogueTurn) -> None:
    open_question(turn, next_key(turn))


def go_back(turn: DialogueTurn) -> None:
    if key := turn.state.asking if turn.state.doubt else previous_key(turn, route(turn)):
        open_question(turn, key)
    else:
        turn.say("no_way_back")
