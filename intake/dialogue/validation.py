"""What an edited script must keep. The default script is the reference for roles and placeholders."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from intake.dialogue.languages import CODE, built_in_labels, language_name
from language.files import read_data
from language.screening import CATEGORIES

Data = dict[str, Any]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
# Both are roles.
ALWAYS_ASKED = ("name", "date_of_birth", "reason", "red_flags")
ALWAYS_PRESENT = (*ALWAYS_ASKED, "medications", "allergies", "insurance", "phone", "questions_for_staff")
STATUSES = {"given", "none", "not_sure", "skipped", "not_understood"}
# A prompt that is not one of the script's questions goes by one of these.
RESERVED_KEYS = ("safety", "offer", "review", "staff")
LONGEST_WORDING = 2000


def wordings_of(question: Data) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each piece of a question's wording: a name for it, what to call it, and its text by language."""
    yield "text", "Question", question["text"]
    if question["text_for_other"]:
        yield "text_for_other", "Question, when someone answers for the patient", question["text_for_other"]
    yield "why", "Why we ask", question["why"]
    yield "label", "Short name", question["label"]
    for part in question["parts"]:
        yield f"part-{part['key']}", f'Box "{part["key"]}"', part["label"]
    for field in (question, *question["parts"]):
        for option in field["options"]:
            yield f"option-{field['key']}-{option['value']}", f'Button "{option["value"]}"', option["label"]


def wordings(script: Data) -> Iterator[tuple[str, str, dict[str, str]]]:
    """As `wordings_of`, for every question and then every phrase."""
    for question in script["questions"]:
        for name, label, wording in wordings_of(question):
            yield f"question-{question['key']}-{name}", label, wording
    for key, wording in script["phrases"].items():
        yield f"phrase-{key}", key.replace("_", " ").capitalize(), wording


def problems(script: Data) -> Iterator[str]:
    questions = script["questions"]
    languages = script["languages"]
    if "en" not in languages:
        yield "A script needs English, in which staff read the answers."
    if odd := [code for code in languages if not re.fullmatch(CODE, code)]:
        yield f'"{odd[0]}" is not a language code.'
        return
    yield from _key_problems(questions)
    earlier: dict[str, Data] = {}
    for question in questions:
        yield from _question_problems(question)
        yield from _role_problems(question)
        yield from _branch_problems(question, earlier)
        for name, _, wording in wordings_of(question):
            yield from _wording_problems(
                f'the {name} of the question "{question["key"]}"', wording, languages
            )
        earlier[question["key"]] = question
    yield from _phrase_problems(script["phrases"], languages)
    for key, wording in script["labels"].items():
        needed = frozenset(PLACEHOLDER.findall(built_in_labels().get(key, {}).get("en", "")))
        yield from _wording_problems(f'the label "{key}"', wording, list(wording), needed, allowed=())
    if not all(trigger.strip() for trigger in script["triggers"]):
        yield "A trigger phrase is empty."


def _key_problems(questions: list[Data]) -> Iterator[str]:
    roles = Counter(question["role"] for question in questions if question["role"])
    yield from (f'The question "{role}" is missing.' for role in ALWAYS_PRESENT if role not in roles)
    yield from (f'{count} questions have the role "{role}".' for role, count in roles.items() if count > 1)
    for key, count in Counter(question["key"] for question in questions).items():
        if count > 1:
            yield f'The question "{key}" appears {count} times.'
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", key):
            yield f'The question key "{key}" may hold only 60 lower-case letters, digits and underscores.'
        if key in RESERVED_KEYS:
            yield f'The question key "{key}" is one that the tablet uses itself.'


def _question_problems(question: Data) -> Iterator[str]:
    name = f'The question "{question["key"]}"'
    for field in (question, *question["parts"]):
        if field["type"] == "choice" and len(_values(field)) < 2:
            yield f"{name} needs at least two choices."
    keys = [part["key"] for part in question["parts"]]
    if (question["type"] == "group") != bool(keys):
        yield f"{name} must have parts if it is a group, and none otherwise."
    if len({*keys, "text", "code"}) != len(keys) + 2:
        yield f'{name} needs a different key for each part, other than "text" and "code".'
    for value in sorted({*question["alert_when"]} - STATUSES - _values(question)):
        yield f'{name} alerts on the answer "{value}", which it does not have.'
    if question["alert_category"] not in CATEGORIES:
        yield f'{name} alerts in the unknown category "{question["alert_category"]}".'


def _role_problems(question: Data) -> Iterator[str]:
    role = question["role"]
    name = f'The question "{question["key"]}"'
    if not role:
        return
    if role in ALWAYS_ASKED and not question["enabled"]:
        yield f"{name} cannot be turned off."
    if role in ALWAYS_ASKED and (question["optional"] or question["when"] or question["ages"]):
        yield f"{name} is asked of everyone, so it cannot be optional or depend on another answer."
    original = next(
        other
        for other in read_data("intake/dialogue/data/script.yaml")["questions"]
        if other.get("role") == role
    )
    if _shape(question) != _shape(original):
        yield f'{name} must keep the type "{original["type"]}", with the same parts and rows.'
    if role == "red_flags" and (_values(question) != {"yes", "no"} or "yes" not in question["alert_when"]):
        yield f'{name} must have the choices "yes" and "no", and alert on "yes".'


def _shape(question: Data) -> tuple[str, bool, list[str]]:
    return question["type"], question.get("repeats", False), [p["key"] for p in question.get("parts", ())]


def _values(field: Data) -> set[str]:
    return {option["value"] for option in field["options"]}


def _branch_problems(question: Data, earlier: dict[str, Data]) -> Iterator[str]:
    name = f'The question "{question["key"]}"'
    if question["ages"] and not any(other["role"] == "date_of_birth" for other in earlier.values()):
        yield f"{name} depends on age, so it must come after the date of birth."
    for when in question["when"]:
        if not (other := earlier.get(when["question"])):
            yield f'{name} depends on "{when["question"]}", so it must come after it.'
            continue
        known = STATUSES | _values(other) | {part["key"] for part in other["parts"]} | {""}
        for value in sorted({*when["one_of"], *when["none_of"], when["lacks"]} - known):
            yield f'{name} depends on the answer "{value}", which "{when["question"]}" does not have.'


def _phrase_problems(phrases: Data, languages: list[str]) -> Iterator[str]:
    originals = read_data("intake/dialogue/data/script.yaml")["phrases"]
    yield from (f'The phrase "{key}" is missing.' for key in originals if key not in phrases)
    for key, wording in phrases.items():
        if key in originals:
            needed = frozenset(PLACEHOLDER.findall(originals[key]["en"]))
            yield from _wording_problems(f'the phrase "{key}"', wording, languages, needed)
        else:
            yield f'The phrase "{key}" is not one that the assistant uses.'


def _wording_problems(
    what: str,
    wording: Data,
    languages: list[str],
    needed: frozenset[str] = frozenset(),
    allowed: tuple[str, ...] = ("clinic",),
) -> Iterator[str]:
    for code in languages:
        text = wording.get(code, "").strip()
        name = f"The {language_name(code)} wording of {what}"
        used = set(PLACEHOLDER.findall(text))
        if not text:
            yield f"{name} is empty."
            continue
        if len(text) > LONGEST_WORDING:
            yield f"{name} is longer than {LONGEST_WORDING:,} characters."
        if re.search(r"[{}]", PLACEHOLDER.sub("", text)):
            yield f"{name} has a brace that is not part of a placeholder."
        yield from (f"{name} must contain {{{missing}}}." for missing in sorted(needed - used))
        yield from (
            f"{name} has the unknown placeholder {{{x}}}." for x in sorted(used - needed - {*allowed})
        )
