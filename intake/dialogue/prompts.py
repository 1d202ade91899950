"""Whatever is waiting for an answer: its wording, its buttons and its control. Also answers shown back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from hashlib import sha256

from babel.dates import format_date, get_month_names

from intake.dialogue.effects import Box, Choice, Control, Prompt, Reply, SummaryRow
from intake.dialogue.languages import language_name, locale_of
from intake.dialogue.route import for_someone_else, previous_key, route
from intake.dialogue.script import Field, Part, Question, Wording
from intake.dialogue.state import AnswerState, Held, Item
from intake.dialogue.turn import DialogueTurn

CHANGE = "change:"
TABLETS_LANGUAGE = "language:this"
_KEYBOARDS = {"date": "date", "phone": "tel"}


def waiting_question(turn: DialogueTurn) -> Reply | None:
    state = turn.state
    if state.safety:
        return Reply(turn.phrase(safety_question_key(turn, state.safety)))
    if state.offer:
        return Reply(turn.phrase("offer_person"))
    if not turn.checking_in:
        return None
    if not (question := turn.question):
        return Reply(turn.phrase("review"))
    if state.doubt:
        blanks = state.doubt.blanks | {"choices": either(turn, [choice.label for choice in choices(turn)])}
        return Reply(turn.phrase(state.doubt.phrase, **blanks), requests_data=True)
    if state.needs_callback_number and question.role == "phone":
        return Reply(turn.phrase("callback_question"), requests_data=True)
    return Reply(question_text(turn, question), requests_data=True)


def safety_question_key(turn: DialogueTurn, concern: Held) -> str:
    key = f"safety_question_{concern.medical or concern.category}"
    return key if key in turn.script.phrases else "safety_question"


def question_text(turn: DialogueTurn, question: Question) -> str:
    return turn.word((for_someone_else(turn) and question.text_for_other) or question.text)


def prompt(turn: DialogueTurn) -> Prompt:
    state = turn.state
    questions = route(turn)
    # Check-your-answers is the last step.
    answered = sum(question.key in state.answers for question in questions) / (len(questions) + 1)
    done = 1.0 if state.finished else round(answered, 3)
    if aside := "safety" if state.safety else "offer" if state.offer else "":
        return Prompt("answer", aside, aside, choices=choices(turn), progress=done)
    if turn.world.with_staff and state.acknowledged:
        return staff_prompt(done)
    if state.finished or not state.serving:
        return Prompt("nothing", progress=done)
    if not state.acknowledged:
        return Prompt("acknowledge")
    back = bool(state.doubt or previous_key(turn, questions))
    if not (question := turn.question):
        seen = sha256("".join(state.answers[key].digest for key in sorted(state.answers)).encode())
        return Prompt(
            "answer", "review", f"review:{seen.hexdigest()[:12]}", choices(turn), summary(turn), back, done
        )
    answer = state.answers.get(question.key)
    control = None if state.doubt else control_for(question, answer, turn.word, state.language)
    if control and state.tried and state.tried.value:
        control = replace(control, rows=state.tried.rows, faulty_part=state.faulty_part)
    id = f"{question.key}:{'doubt' if state.doubt else answer.digest if answer else ''}"
    keyboard = "name" if question.role.endswith("name") else _KEYBOARDS.get(question.type, "text")
    return Prompt("answer", question.key, id, choices(turn), (), back, done, keyboard, control)


def staff_prompt(progress: float) -> Prompt:
    return Prompt("answer", "staff", "staff", progress=progress)


def choices(turn: DialogueTurn) -> tuple[Choice, ...]:
    state = turn.state
    question = turn.question
    if state.safety:
        return _in_both_languages(turn, "yes", "no", "not_sure")
    if state.offer:
        return _in_both_languages(turn, "yes", "no")
    if not question:
        return _buttons(turn, "confirm") if turn.checking_in else ()
    if state.doubt and state.doubt.phrase == "which_date":
        return tuple(
            Choice(key, shown_value(turn, question, day)) for key, day in state.doubt.answers.items()
        )
    if state.doubt:
        return _buttons(turn, *state.doubt.answers)
    options = () if question.repeats else _options(question, turn.word)
    if question.role == "language" and question.open and state.language in turn.script.added_languages:
        options = (Choice(TABLETS_LANGUAGE, turn.script.label("language", state.language)), *options)
    return options + _buttons(turn, *question.buttons, *["skip"] * question.optional)


def _buttons(turn: DialogueTurn, *values: str) -> tuple[Choice, ...]:
    return tuple(Choice(value, turn.phrase(f"button_{value}")) for value in values)


def _in_both_languages(turn: DialogueTurn, *values: str) -> tuple[Choice, ...]:
    own = turn.own_lines.get("buttons", {})
    return tuple(
        replace(one, label=" / ".join(dict.fromkeys((one.label, own.get(one.value, one.label)))))
        for one in _buttons(turn, *values)
    )


def _options(field: Field, word: Callable[[Wording], str]) -> tuple[Choice, ...]:
    return tuple(Choice(option.value, word(option.label)) for option in field.options)


def control_for(
    question: Question, answer: AnswerState | None, word: Callable[[Wording], str], language: str
) -> Control:
    """The boxes in which the question is answered, on the tablet and at the desk alike."""
    items = answer.items if answer and answer.status == "given" else ()
    if question.type == "date" and not question.repeats:
        order = _date_order(language)
        boxes = [Box(key, key, "number") for key in order]
        boxes[order.index("month")] = Box("month", "month", "choice", options=_months(language))
        days = [date.fromisoformat(item["text"]) for item in items]
        return Control("date", tuple(boxes), [{key: str(getattr(day, key)) for key in order} for day in days])
    if question.type == "choice" and question.repeats:
        box = Box("text", word(question.label), "choice", options=_options(question, word))
        return Control("options", (box,), [{"text": item["code"]} for item in items if "code" in item])
    if question.type == "choice":
        items = tuple(item for item in items if "code" not in item)
    parts = question.parts or (
        Part(key="text", label=question.label, suggest=question.suggest, type=_box_type(question)),
    )
    boxes = [Box(p.key, word(p.label), p.type, p.optional, p.suggest, _options(p, word)) for p in parts]
    kind = "rows" if question.repeats else "parts" if question.parts else "text"
    return Control(kind, tuple(boxes), [_in_boxes(item, parts) for item in items])


def _box_type(question: Question) -> str:
    return "text" if question.type == "choice" else question.type


def _in_boxes(item: Item, parts: Sequence[Part]) -> dict[str, str]:
    """Words that were kept whole go in the first box, for a person to divide."""
    return {part.key: item[part.key] for part in parts if part.key in item} or {parts[0].key: item["text"]}


@cache
def _date_order(language: str) -> list[str]:
    pattern = locale_of(language).date_formats["short"].pattern.lower()
    return sorted(("day", "month", "year"), key=lambda part: pattern.index(part[0]))


@cache
def _months(language: str) -> tuple[Choice, ...]:
    names = get_month_names("wide", "stand-alone", locale_of(language))
    return tuple(Choice(str(number), names[number]) for number in range(1, 13))


def summary(turn: DialogueTurn) -> tuple[SummaryRow, ...]:
    answers = turn.state.answers
    return tuple(
        SummaryRow(turn.word(q.label), shown_value(turn, q, answers[q.key], "\n"), CHANGE + q.key)
        for q in turn.script.questions
        if q.key in answers and q.is_asked
    )


def shown_value(turn: DialogueTurn, question: Question, answer: AnswerState, between: str = "; ") -> str:
    """In the patient's language."""
    if answer.items:
        return between.join(_shown_item(turn, question, item) for item in answer.items)
    if answer.status == "given":
        return turn.phrase("stand_in")
    return turn.phrase(f"status_{'not_understood' if answer.status == 'not_asked' else answer.status}")


def _shown_item(turn: DialogueTurn, question: Question, item: Item) -> str:
    if question.type == "date":
        return format_date(date.fromisoformat(item["text"]), "long", locale=locale_of(turn.state.language))
    if "language" in item:
        return language_name(item["language"], turn.state.language).capitalize()
    option = next((option for option in question.options if option.value == item.get("code")), None)
    return turn.word(option.label) if option else item["text"]


def either(turn: DialogueTurn, labels: Sequence[str]) -> str:
    return f" {turn.phrase('or')} ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))
