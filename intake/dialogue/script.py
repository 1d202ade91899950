"""A script: every question the assistant asks and every word it can say.

A question is shaped like an item of a FHIR Questionnaire. Code recognises one by its role, never by its key.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from intake.dialogue.languages import BUILT_IN, built_in_labels, language_name
from intake.dialogue.validation import PLACEHOLDER, problems
from language.files import read_data
from language.lexicon import NameList

# Text by language code.
Wording = dict[str, str]
PartType = Literal["text", "number", "date", "phone", "choice"]
Role = Literal[
    "",
    "name",
    "who",
    "red_flags",
    "respondent_name",
    "date_of_birth",
    "sex",
    "reason",
    "allergies",
    "allergy_reactions",
    "medications",
    "conditions",
    "phone",
    "address",
    "language",
    "interpreter",
    "insurance",
    "insurance_plan",
    "member_id",
    "emergency_contact",
    "consent",
    "questions_for_staff",
]


class ScriptError(ValueError):
    """A script cannot be used. The message has one line for each problem."""


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Option(_Strict):
    value: str
    label: Wording
    # How a chart codes it.
    system: str = ""
    code: str = ""


class Condition(_Strict):
    """Each entry of `one_of` and `none_of` is an option's value or an answer's status."""

    question: str
    one_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    # Holds only while some row of that answer is without this part.
    lacks: str = ""


class Field(_Strict):
    key: str
    label: Wording
    optional: bool = False
    options: tuple[Option, ...] = ()
    suggest: NameList | None = None


class Part(Field):
    type: PartType = "text"
    # What stands before it when the parts are written on one line.
    separator: str = ", "


class Question(Field):
    type: PartType | Literal["group"]
    role: Role = ""
    text: Wording
    # Replaces `text` when someone answers for the patient.
    text_for_other: Wording | None = None
    why: Wording
    enabled: bool = True
    parts: tuple[Part, ...] = ()
    # Rows that can be added and removed or, for a choice, several options.
    repeats: bool = False
    # A choice that also takes the patient's own words.
    open: bool = False
    buttons: tuple[Literal["none", "not_sure"], ...] = ()
    # All must hold.
    when: tuple[Condition, ...] = ()
    ages: tuple[int, int] | None = None
    # The options' values and the statuses that raise an emergency, and its category.
    alert_when: tuple[str, ...] = ()
    alert_category: str = "other"

    @property
    def is_asked(self) -> bool:
        return self.enabled and self.role != "questions_for_staff"

    @property
    def is_list(self) -> bool:
        return self.repeats and self.type != "choice"

    @property
    def names(self) -> NameList | None:
        """The list that its rows are named from."""
        return self.parts[0].suggest if self.parts else self.suggest


class Translation(NamedTuple):
    code: str
    name: str
    reviewer: str
    outdated: int

    @property
    def status(self) -> str:
        if self.outdated:
            return f"Out of date in {self.outdated} line{'s' * (self.outdated > 1)} whose English changed"
        return f"Reviewed by {self.reviewer}" if self.reviewer else "Machine-written, and not yet reviewed"


class Script(_Strict):
    languages: tuple[str, ...]
    questions: tuple[Question, ...]
    phrases: dict[str, Wording]
    # Imported translations of data/labels.yaml, which stand in front of the built-in ones.
    labels: dict[str, Wording] = {}
    triggers: tuple[str, ...] = ()
    # By language code. A translation counts as machine-written until it has an entry.
    reviewed_by: dict[str, str] = {}
    # For each added language, the pieces of wording whose English has changed since they were translated.
    outdated: dict[str, tuple[str, ...]] = {}

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        if found := list(problems(self.model_dump())):
            raise ValueError("\n".join(found))
        return self

    @cached_property
    def by_key(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions}

    @cached_property
    def key_of(self) -> dict[Role, str]:
        return {question.role: question.key for question in self.questions if question.role}

    def question(self, key: str) -> Question:
        return self.by_key[key]

    def label(self, key: str, language: str, **values: str) -> str:
        """One that is newer than the clinic's translation is given in English."""
        wording = built_in_labels()[key] | self.labels.get(key, {})
        return PLACEHOLDER.sub(lambda match: values[match[1]], wording.get(language, wording["en"]))

    @property
    def added_languages(self) -> list[str]:
        return [code for code in self.languages if code not in BUILT_IN]

    @property
    def translations(self) -> list[Translation]:
        return [
            Translation(
                code, language_name(code), self.reviewed_by.get(code, ""), len(self.outdated.get(code, ()))
            )
            for code in self.languages
            if code != "en"
        ]


def load_script(data: Mapping[str, Any]) -> Script:
    try:
        return Script.model_validate(data)
    except ValidationError as error:
        raise ScriptError("\n".join(_describe(detail) for detail in error.errors())) from None


def _describe(detail: Mapping[str, Any]) -> str:
    if detail["type"] == "value_error":
        return str(detail["ctx"]["error"])
    return f"{'.'.join(map(str, detail['loc'])) or 'script'}: {detail['msg']}."


@cache
def default_script() -> Script:
    return load_script(read_data("intake/dialogue/data/script.yaml"))
