"""Flags that follow from the answers. Comparing them before and after a step says which to raise."""

from collections.abc import Iterator

from intake.dialogue.effects import RaiseFlag
from intake.dialogue.parsers.contacts import is_in_use, is_medicare_id
from intake.dialogue.parsers.lists import ingredients, is_recognised
from intake.dialogue.route import age_in_years
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState
from intake.dialogue.turn import DialogueTurn
from intake.dialogue.validation import ALWAYS_ASKED
from language.lexicon import related_to

ADULT = 18
OLDEST_LIKELY = 105


def flags_of(turn: DialogueTurn) -> list[RaiseFlag]:
    return [
        RaiseFlag(key, reason, detail)
        for key, answer in turn.state.answers.items()
        for reason, detail in _flags_on(turn, turn.script.question(key), answer)
    ]


def leaves_a_gap(question: Question, answer: AnswerState) -> bool:
    if question.role in ALWAYS_ASKED and question.role != "red_flags":
        return answer.status in ("none", "not_sure", "skipped")
    return answer.status == "skipped" and not question.optional


def _flags_on(turn: DialogueTurn, question: Question, answer: AnswerState) -> Iterator[tuple[str, str]]:
    if answer.doubt:
        yield answer.doubt, "" if answer.doubt == "recheck" else answer.value or answer.words
    if leaves_a_gap(question, answer):
        yield "missing", ""
    if question.type == "phone" and not all(is_in_use(item["text"]) for item in answer.items):
        yield "implausible", f"{answer.value} is not a number in use."
    match question.role:
        case "date_of_birth" if (age := age_in_years(turn)) is not None:
            if age > OLDEST_LIKELY:
                yield "implausible", f"The patient would be {age}."
            if age < ADULT and turn.answer_to("who").codes == ["self"]:
                yield "minor_alone", f"Born {answer.value}, so aged {age}."
        case "respondent_name" if answer.value and answer.value == turn.answer_to("name").value:
            yield "implausible", "The patient and the person answering have the same name."
        case "red_flags" if answer.status in ("skipped", "not_understood"):
            yield "red_flags_unanswered", ""
        case "allergies" if unknown := _unrecognised(question, answer):
            yield "unrecognised_allergen", unknown
        case "medications":
            if unknown := _unrecognised(question, answer):
                yield "unrecognised_medicine", unknown
            if both := _taken_despite_allergy(answer, turn.answer_to("allergies")):
                yield "medicine_is_allergy", both
            names = [item["name"].lower() for item in answer.items if "name" in item]
            if twice := {name for name in names if names.count(name) > 1}:
                yield "implausible", f"Listed more than once: {', '.join(sorted(twice))}."
        case "address" if any(item.get("zip", "").isalpha() for item in answer.items):
            yield "implausible", "The ZIP code has no digits."
        case "member_id" if turn.answer_to("insurance").codes == ["medicare"]:
            if answer.value and not is_medicare_id(answer.value):
                yield "bad_medicare_id", answer.value
        case "interpreter" if answer.codes == ["yes"]:
            yield "interpreter_needed", turn.answer_to("language").value
        case "consent" if answer.codes != ["agree"]:
            yield "consent_not_given", ""


def _unrecognised(question: Question, answer: AnswerState) -> str:
    if answer.status != "given" or answer.doubt == "unclear" or not question.names:
        return ""
    names = (item.get("name", item["text"]) for item in answer.items)
    return "; ".join(name for name in names if not is_recognised(name, question.names))


def _taken_despite_allergy(medicines: AnswerState, allergies: AnswerState) -> str:
    avoid = related_to({name for item in allergies.items for name in ingredients(item["text"])})
    clashes = (item["text"] for item in medicines.items if avoid and avoid & ingredients(item["text"]))
    return "; ".join(clashes)
