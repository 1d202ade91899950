"""Reading an entry as the answer to a question of any type.

A value is what was picked, or the words whole. Words are left out only when the whole message is a known
phrase, such as "not that I know of", or opens with one, such as "my name is".
"""

import re
import unicodedata
from dataclasses import replace
from datetime import date
from functools import cache

from babel import Locale

from intake.dialogue.parsers.contacts import lone_phone, phone_in
from intake.dialogue.parsers.dates import date_from_parts, dates_meant
from intake.dialogue.parsers.lists import read_list
from intake.dialogue.parsers.private import known_rows
from intake.dialogue.parsers.result import Parsed, given
from intake.dialogue.parsers.vocabulary import has, is_only, opens, without_lead_in, yes_or_no
from intake.dialogue.script import Field, Part, Question
from intake.dialogue.state import AnswerState, Entry, Item, Status
from language.folding import ascii_digits, plain, tidy

MOST_WORDS_IN_A_NAME = 7
STATUS_BUTTONS: dict[str, Status] = {"none": "none", "not_sure": "not_sure", "skip": "skipped"}


def read_answer(question: Question, entry: Entry, today: date, *, private: bool = False) -> Parsed:
    if entry.choice in {option.value for option in question.options}:
        reading = Parsed(picked(question, [entry.choice]))
    elif entry.choice in STATUS_BUTTONS:
        reading = Parsed(AnswerState(STATUS_BUTTONS[entry.choice]))
    elif entry.rows:
        reading = _read_boxes(question, entry.rows, today)
    else:
        reading = _read_text(question, entry.text, today)
    if private:
        return _without_private_words(question, entry, reading, today)
    return replace(reading, answer=reading.answer and replace(reading.answer, words=entry.words))


def picked(field: Field, values: list[str]) -> AnswerState:
    options = (option for option in field.options if option.value in values)
    return AnswerState(items=tuple({"code": option.value, "text": option.label["en"]} for option in options))


def option_meant(question: Question, text: str) -> str | None:
    """The option that the whole message names, by its label or in one of the usual other ways."""
    said = {plain(text), plain(without_lead_in("before_a_choice", text))} - {""}
    for option in question.options:
        if said & {plain(label) for label in option.label.values()}:
            return option.value
    for option in question.options:
        if any(is_only(f"{question.role}_{option.value}", words) for words in said):
            return option.value
    values = {option.value for option in question.options}
    # Here a needless alert is better than a second question.
    if "yes" in question.alert_when and opens("yes", text) and not has("negation", text):
        return "yes"
    return plainly if (plainly := yes_or_no(text)) in values else None


def _without_private_words(question: Question, entry: Entry, reading: Parsed, today: date) -> Parsed:
    """Keeps only what cannot hold anything else: an option, a date, a number or known names."""
    items = reading.answer.items if reading.answer else ()
    if question.is_list and question.names:
        # Typed text is searched whole, so that a "not" keeps its reach.
        first = question.parts[0].key if question.parts else "text"
        rows = known_rows(entry.rows or [{"text": entry.text}], first, question.names)
        answer = _read_boxes(question, rows, today).answer if rows else None
        items = answer.items if answer else ()
    elif question.type not in ("phone", "date", "number"):
        items = tuple(item for item in items if "code" in item)
    return Parsed(AnswerState(items=items, private_words=entry.words))


def _read_boxes(question: Question, rows: list[dict[str, str]], today: date) -> Parsed:
    if question.type == "date" and "text" not in rows[0]:
        days = [date_from_parts(row, today, birth=question.role == "date_of_birth") for row in rows]
        if None in days or (len(days) > 1 and not question.repeats):
            return Parsed(problem="check_date")
        return given(*({"text": str(day)} for day in days))
    keys = {part.key for part in question.parts} or {"text"}
    if len(rows) == 1 and rows[0].keys() == {"text"} and not question.repeats:
        return _read_text(question, rows[0]["text"], today)
    if any(row.keys() - keys - {"text"} for row in rows) or (len(rows) > 1 and not question.repeats):
        return Parsed(problem="not_understood")
    readings = [_read_row(question, row, today, alone=len(rows) == 1) for row in rows]
    if unread := next((reading for reading in readings if not reading.answer), None):
        return unread
    answers = [reading.answer for reading in readings if reading.answer]
    items = tuple({item["text"]: item for answer in answers for item in answer.items}.values())
    whole = AnswerState(answers[0].status, items, doubt=max(answer.doubt for answer in answers))
    return replace(max(readings, key=lambda reading: reading.problem), answer=whole)


def _read_row(question: Question, row: dict[str, str], today: date, *, alone: bool) -> Parsed:
    if question.type == "choice":
        answer = picked(question, [row["text"]])
        return Parsed(answer) if answer.items else Parsed(problem="not_understood")
    first = question.parts[0].key if question.parts else "text"
    if "text" in row or (question.names and row.keys() == {first}):
        # One box may be given a whole list, or "none".
        text = " ".join(row.values())
        return _read_text(question, text, today) if alone else _read_words(question, text, today)
    item: Item = {}
    line = ""
    for part in question.parts:
        if part.key in row:
            if not (value := _read_part(part, tidy(row[part.key]), today)):
                return Parsed(problem=f"hint_{part.type}", part=part.key)
            item[part.key] = value.get("code", value["text"])
            line += (part.separator if line else "") + value["text"]
    item["text"] = line
    if missing := next((part.key for part in question.parts if not (part.optional or part.key in row)), ""):
        return given(item, doubt="unconfirmed", problem="missing_part", part=missing)
    return given(item, doubt="unclear" if question.names and has("negation", row[first]) else "")


def _read_part(part: Part, text: str, today: date) -> Item | None:
    text = ascii_digits(text)
    match part.type:
        case "choice":
            return next(iter(picked(part, [text]).items), None)
        case "date":
            days = dates_meant(text, today, birth=False)
            return {"text": str(days[0])} if len(days) == 1 else None
        case "phone":
            found = phone_in(text)
            return {"text": found[0]} if found and not found[1] else None
        case "number":
            # "1,500" is fifteen hundred to some and one and a half to others.
            return {"text": text} if re.fullmatch(r"-?(?:[0-9]+\.?|[0-9]*\.[0-9]+)", text) else None
    return {"text": text}


def _read_text(question: Question, text: str, today: date) -> Parsed:
    if option := option_meant(question, text):
        return Parsed(picked(question, [option]))
    if is_only("skip", text):
        return Parsed(AnswerState("skipped"))
    if is_only("not_sure", text):
        return Parsed(AnswerState("not_sure"))
    if question.role == "allergies" and is_only("no_drug_allergies", text):
        return Parsed(AnswerState("none", ({"text": tidy(text)},)))
    can_be_none = "none" in question.buttons or (question.type != "choice" and question.role != "reason")
    if can_be_none and any(is_only(name, text) for name in ("no", "none", f"{question.role}_none")):
        return Parsed(AnswerState("none"))
    return _read_words(question, text, today)


def _read_words(question: Question, text: str, today: date) -> Parsed:
    if question.is_list and question.type in ("text", "group"):
        return read_list(question, text)
    text = tidy(text)
    match question.type:
        case "date":
            days = [str(day) for day in dates_meant(text, today, birth=question.role == "date_of_birth")]
            if len(days) > 1:
                return Parsed(AnswerState("not_understood", doubt="unconfirmed"), dates=tuple(days))
            return given({"text": days[0]}) if days else Parsed(problem="hint_date")
        case "phone":
            if not (found := phone_in(text)):
                return Parsed(problem="hint_phone")
            number, rest = found
            return given(
                {"text": number}, doubt="unclear" if rest and not is_only("beside_a_phone", rest) else ""
            )
        case "number":
            item = _read_part(Part(key="text", label={}, type="number"), text, today)
            return given(item) if item else Parsed(problem="hint_number")
        case "choice" if not question.open:
            return Parsed(problem="hint_choice")
    return _read_free_text(question, text)


def _read_free_text(question: Question, text: str) -> Parsed:
    whole = {"text": text}
    if not plain(text) or is_only("yes", text) or is_only("assent", text):
        return Parsed(problem="hint_choice" if question.options else "not_understood")
    if question.role in ("name", "respondent_name"):
        return _read_name(text)
    if question.role == "address" and lone_phone(text):
        return Parsed(problem="not_understood")
    if question.role == "language" and (code := _language_codes().get(plain(text))):
        return given({"text": Locale("en").languages[code], "language": code})
    # "Sorry, it's 1986" and "I'm allergic to latex too" are likely meant for an earlier question.
    clinical = question.role in ("reason", "allergy_reactions") or not question.role
    elsewhere = has("another_answer" if clinical else "clinical", text) and question.role != "reason"
    if opens("correction", text) or elsewhere:
        return given(whole, doubt="unclear", problem="" if question.role == "reason" else "use_go_back")
    if question.role != "reason" and is_only("refers_back", text):
        return given(whole, doubt="unclear", problem="no_earlier_answers")
    doubt = "unclear" if not clinical and (has("negation", text) or has("refers_back", text)) else ""
    if question.role == "member_id":
        written = without_lead_in("before_an_id", text)
        chatty = has("not_in_an_id", written) or re.search(r"[^\W\d]{5,} |[,;]", f"{written} ")
        fits = re.search(r"\d", written) and not chatty
        return given({"text": written.upper()}, doubt=doubt) if fits else given(whole, doubt="unclear")
    if phone := next((part for part in question.parts if part.type == "phone"), None):
        if not (found := phone_in(text)) or not found[1]:
            return given(whole, doubt="unconfirmed", problem="hint_contact")
        whole |= {question.parts[0].key: found[1], phone.key: found[0]}
    return given(whole, doubt=doubt)


def _read_name(text: str) -> Parsed:
    name = without_lead_in("before_a_name", text)
    words = name.split()
    # Chinese, Japanese and Korean names are written without a space.
    has_two = len(words) > 1 or unicodedata.east_asian_width(name[0]) == "W"
    odd = (
        re.search(r"[\d?!:;/()]|\w{4}\. | - ", name)
        or has("not_in_a_name", name)
        or opens("not_before_a_name", name)
    )
    # Among capitalised words, one in lower case is likely no part of the name: "Carol King speaking".
    stray = not name.islower() and any(word.islower() and not is_only("particles", word) for word in words)
    if odd or stray or not has_two or len(words) > MOST_WORDS_IN_A_NAME:
        return given({"text": text}, doubt="unclear", problem="hint_name")
    return given({"text": name})


@cache
def _language_codes() -> dict[str, str]:
    english = Locale("en").languages
    # Two-letter codes keep to the widely spoken languages, whose names are not also everyday words.
    return {
        plain(name): code
        for names in (Locale("es").languages, english)
        for code, name in names.items()
        if len(code) == 2 and code in english
    }
