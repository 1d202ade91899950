"""Which questions apply to this patient, and in what order."""

from datetime import date

from intake.dialogue.script import Condition, Question
from intake.dialogue.turn import DialogueTurn


def age_in_years(turn: DialogueTurn) -> int | None:
    if not (written := turn.answer_to("date_of_birth").value):
        return None
    born = date.fromisoformat(written)
    today = turn.world.today
    return today.year - born.year - ((today.month, today.day) < (born.month, born.day))


def for_someone_else(turn: DialogueTurn) -> bool:
    return turn.answer_to("who").codes not in ([], ["self"])


def applies(turn: DialogueTurn, question: Question) -> bool:
    if question.ages and (age := age_in_years(turn)) is not None:
        youngest, oldest = question.ages
        if not youngest <= age <= oldest:
            return False
    return all(_holds(turn, condition) for condition in question.when)


def _holds(turn: DialogueTurn, condition: Condition) -> bool:
    answer = turn.state.answers.get(condition.question)
    other = turn.script.question(condition.question)
    said = {*answer.codes, answer.status} if answer else set()
    if other.role == "language" and not answer:
        # Where the script does not ask, the language on the tablet stands in for the answer.
        said = {option.value for option in other.options if option.code == turn.state.language}
    if condition.lacks and not (answer and any(condition.lacks not in item for item in answer.items)):
        return False
    wanted = not condition.one_of or not said.isdisjoint(condition.one_of)
    return wanted and said.isdisjoint(condition.none_of)


def route(turn: DialogueTurn) -> list[Question]:
    return [question for question in turn.script.questions if question.is_asked and applies(turn, question)]


def next_key(turn: DialogueTurn) -> str:
    """Empty when only check-your-answers is left."""
    if turn.state.needs_callback_number:
        return turn.script.key_of["phone"]
    answers = turn.state.answers
    return next((q.key for q in route(turn) if q.key not in answers or answers[q.key].doubt == "recheck"), "")


def previous_key(turn: DialogueTurn, questions: list[Question]) -> str:
    keys = [question.key for question in questions]
    asking = turn.state.asking
    earlier = keys[: keys.index(asking)] if asking in keys else keys
    return next((key for key in reversed(earlier) if key in turn.state.answers), "")
