"""Taking a message as the answer to the waiting question. What is in doubt is asked about, then flagged."""

from dataclasses import replace

from intake.dialogue.checks import leaves_a_gap
from intake.dialogue.escalation import raise_declared_alert
from intake.dialogue.parsers.answers import read_answer
from intake.dialogue.parsers.lists import respelling
from intake.dialogue.parsers.result import Parsed
from intake.dialogue.parsers.vocabulary import has, opens, yes_or_no
from intake.dialogue.progress import ask_consent_again, keep, move_on, pass_to_staff, signer
from intake.dialogue.prompts import choices, either, shown_value
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState, Doubt, Entry
from intake.dialogue.turn import DialogueTurn
from language.lexicon import exact_names


def take_answer(turn: DialogueTurn, question: Question, entry: Entry, *, doubt: str = "") -> None:
    """With a `doubt`, the answer is flagged for that reason and nothing more is asked."""
    if turn.state.doubt and _resolve_doubt(turn, question, turn.state.doubt, entry):
        return
    reading = read_answer(question, entry, turn.world.today, private=turn.private)
    if doubt and reading.answer and not turn.private:
        reading = replace(reading, answer=replace(reading.answer, doubt=doubt), dates=())
    answer = reading.answer
    old = turn.state.answers.get(question.key)
    if answer and old and old.status != "not_asked" and turn.private and not answer.items:
        answer = replace(old, private_words=answer.private_words)
        reading = Parsed(answer)
    listed = old.items if old and old.status == "given" and question.is_list else ()
    typed = not (entry.value or entry.choice)
    if answer and listed and typed and answer.status != "given":
        # "No" may mean "no change", so only a button empties a list.
        reading = Parsed(problem="hint_list")
    elif answer and leaves_a_gap(question, answer):
        reading = replace(reading, problem="needed")

    if reading.problem and not (doubt or _is_last_try(turn, entry)):
        _ask_again(turn, question, entry, reading)
    elif not reading.answer:
        _leave_for_staff(turn, question, entry)
    elif listed and typed:
        _add_or_replace(turn, question, reading.answer, listed)
    elif unsure := _doubt_about(turn, question, reading, typed):
        _ask_about(turn, question, reading.answer, unsure)
    else:
        _note_unused(turn, question, reading.answer, filled=bool(entry.value))
        settle(turn, question, reading.answer, read_back=typed)


def settle(turn: DialogueTurn, question: Question, answer: AnswerState, *, read_back: bool) -> None:
    old = turn.state.answers.get(question.key)
    signed_by = signer(turn)
    for_callback = question.role == "phone" and turn.state.needs_callback_number
    shown = shown_value(turn, question, answer).rstrip(".")
    changed = old and old.status != "not_asked" and old.digest != answer.digest
    if for_callback:
        turn.change(needs_callback_number=False, callback_number="")
        turn.say("callback_confirmed" if answer.items else "callback_impossible", phone=answer.value)
    elif changed and question.role != "consent" and not turn.state.doubt:
        turn.say("corrected", label=turn.word(question.label), value=shown)
    elif read_back and answer.items and (question.type not in ("text", "choice") or question.repeats):
        turn.say("read_back", value=shown)
    keep(turn, question, answer)
    if signer(turn) != signed_by:
        ask_consent_again(turn)
    raise_declared_alert(turn, question, answer)
    move_on(turn)


def _is_last_try(turn: DialogueTurn, entry: Entry) -> bool:
    """Boxes say which part is at fault, so they get one more try, unless they are sent again as they were."""
    state = turn.state
    return state.misses > (1 if entry.value and not (state.tried and state.tried.rows == entry.rows) else 0)


def _ask_again(turn: DialogueTurn, question: Question, entry: Entry, reading: Parsed) -> None:
    tried = None if turn.private else entry
    turn.change(misses=turn.state.misses + 1, tried=tried, faulty_part=reading.part)
    labels = {part.key: turn.word(part.label) for part in question.parts}
    offered = [choice.label for choice in choices(turn)] or [""]
    if reading.problem.startswith("hint_") and not entry.value:
        turn.say("not_understood")
    turn.say(reading.problem, label=labels.get(reading.part, ""), choices=either(turn, offered))


def _leave_for_staff(turn: DialogueTurn, question: Question, entry: Entry) -> None:
    """An earlier answer stays, since the patient may only have come back to look at it."""
    tries = (turn.state.tried, None if turn.private else entry)
    words = " / ".join(dict.fromkeys(tried.words for tried in tries if tried))
    if (old := turn.state.answers.get(question.key)) and old.status not in ("not_understood", "not_asked"):
        pass_to_staff(turn, words, "left_out")
        keep(turn, question, replace(old, doubt="unconfirmed"))
    else:
        keep(turn, question, AnswerState("not_understood", words=words, doubt="not_understood"))
    turn.say("moving_on")
    if question.role == "phone" and turn.state.needs_callback_number:
        turn.change(needs_callback_number=False)
        turn.say("callback_impossible")
    move_on(turn)
    turn.change(person_mentioned=True)


def _note_unused(
    turn: DialogueTurn, question: Question, answer: AnswerState, *, filled: bool = False
) -> None:
    """A first try that was asked about may have been meant for another question: "also latex"."""
    tried = turn.state.tried
    if not tried or tried.words == answer.words or (tried.value and (filled or not question.is_list)):
        return
    # No option can hold "I had a miscarriage last week".
    is_sentence = question.type == "choice" and len(tried.text.split()) > 3
    if tried.value or question.alert_when or is_sentence or may_matter(tried.text):
        pass_to_staff(turn, tried.words, "left_out")


def may_matter(words: str) -> bool:
    return opens("correction", words) or is_clinical(words)


def is_clinical(words: str) -> bool:
    return has("clinical", words) or bool(exact_names(words, "allergens"))


def _doubt_about(turn: DialogueTurn, question: Question, reading: Parsed, typed: bool) -> Doubt | None:
    if turn.private or not typed or turn.state.misses > 1 or not reading.answer:
        return None
    if reading.dates:
        days = list(reading.dates if turn.state.language == "en" else reversed(reading.dates))
        answers = {day: AnswerState(items=({"text": day},), words=reading.answer.words) for day in days}
        return Doubt(phrase="which_date", answers=answers)
    if question.is_list and question.names and (found := respelling(reading.answer, question.names)):
        word, suggestion, respelled = found
        answers = {"yes": respelled, "no": reading.answer}
        return Doubt(phrase="did_you_mean", answers=answers, blanks={"typed": word, "suggestion": suggestion})
    return None


def _add_or_replace(
    turn: DialogueTurn, question: Question, answer: AnswerState, listed: tuple[dict[str, str], ...]
) -> None:
    known = {item["text"] for item in listed}
    added = replace(answer, items=(*listed, *(item for item in answer.items if item["text"] not in known)))
    if turn.private or turn.state.misses > 1 or known <= {item["text"] for item in answer.items}:
        settle(turn, question, added, read_back=True)
    else:
        doubt = Doubt(phrase="add_or_replace", answers={"add": added, "replace": answer})
        _ask_about(turn, question, added, doubt)


def _ask_about(turn: DialogueTurn, question: Question, meanwhile: AnswerState, doubt: Doubt) -> None:
    """The answer is stored first, so that nothing is lost if the patient never replies."""
    _note_unused(turn, question, meanwhile)
    if doubt.phrase == "which_date" and (old := turn.state.answers.get(question.key)) and old.items:
        meanwhile = old
    keep(turn, question, replace(meanwhile, doubt=meanwhile.doubt or "unconfirmed"))
    turn.change(doubt=doubt, misses=turn.state.misses + 1, tried=None)


def _resolve_doubt(turn: DialogueTurn, question: Question, doubt: Doubt, entry: Entry) -> bool:
    """False if the message is a new try at the question itself."""
    said = entry.choice or yes_or_no(entry.text)
    if said in doubt.answers:
        settle(turn, question, doubt.answers[said], read_back=True)
    elif said == "no" and doubt.phrase == "which_date" and turn.state.misses < 2:
        turn.change(doubt=None)
        turn.say("hint_date")
    elif said:
        turn.say("moving_on")
        move_on(turn)
    else:
        turn.change(doubt=None)
        return False
    return True
