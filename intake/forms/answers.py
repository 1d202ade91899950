"""The tablet's controls as form fields, for staff who enter or correct answers."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms.widgets import Script as ScriptTag
from pydantic import ValidationError

from clinic.exceptions import Refused
from clinic.models import Clinic, Location, Person
from intake.actions.corrections import correct_answer, is_unchanged, readable
from intake.dialogue.languages import built_in_labels
from intake.dialogue.prompts import control_for
from intake.dialogue.script import Question, Script
from intake.dialogue.state import TOO_LONG, AnswerState, Entry
from intake.models import Correction, Flag, Visit
from intake.models.sql import read_state
from intake.tablet.inbound import Given

NEEDED = ("name", "date_of_birth", "reason")
_CONTROL_LABELS = ("day", "month", "year", "choose", "optional", "add_row", "remove_row", "suggestions")
_BUTTONS = {"none": "None", "not_sure": "Not sure", "skip": "Skipped"}
_BUTTON_OF = {"none": "none", "not_sure": "not_sure", "skipped": "skip"}


class AnswerWidget(forms.Widget):
    """A script draws the control, and posts what the tablet would send. Anything else is typed text."""

    template_name = "components/answer.html"
    use_fieldset = True

    class Media:
        css = {"all": ["css/controls.css"]}
        js = [ScriptTag("js/desk/answers.js", type="module")]


class AnswerField(forms.Field):
    widget = AnswerWidget

    def __init__(
        self, script: Script, question: Question, answer: AnswerState | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.script = script
        self.question = question
        buttons = [*question.buttons, *["skip"] * bool(question.optional and answer)]
        options = () if question.repeats else question.options
        control = control_for(question, answer, lambda wording: wording["en"], "en")
        has_boxes = question.type != "choice" or question.open or question.repeats
        drawn = {
            "control": asdict(control) if has_boxes else None,
            "choices": [
                *({"value": option.value, "label": option.label["en"]} for option in options),
                *({"value": value, "label": _BUTTONS[value]} for value in buttons),
            ],
            "picked": answer and next(iter(answer.codes), _BUTTON_OF.get(answer.status)),
            "words": {key: built_in_labels()[key]["en"] for key in _CONTROL_LABELS},
        }
        self.widget.attrs["drawn"] = json.dumps(drawn)

    def to_python(self, value: str | None) -> Entry | None:
        if not (value := (value or "").strip()):
            return None
        is_option = value in {option.value for option in self.question.options}
        try:
            given = Given.model_validate_json(value) if value[0] == "{" else Given(text=value)
        except ValidationError:
            raise forms.ValidationError(TOO_LONG) from None
        entry = Entry(value, value) if is_option else given.entry
        try:
            readable(self.script, self.question, entry)
        except Refused as problem:
            raise forms.ValidationError(str(problem)) from None
        return entry


class EntryForm(forms.Form):
    def __init__(
        self, data: Mapping[str, Any] | None, *, script: Script, locations: QuerySet[Location]
    ) -> None:
        super().__init__(data)
        self.fields["at"] = forms.ModelChoiceField(locations, label="Location", empty_label=None)
        self.questions = [q for q in script.questions if q.is_asked]
        clinic = Clinic.objects.get().name
        for question in self.questions:
            self.fields[f"answer-{question.key}"] = AnswerField(
                script,
                question,
                label=question.label["en"],
                required=question.role in NEEDED,
                help_text=question.text["en"].replace("{clinic}", clinic),
            )

    @property
    def entries(self) -> dict[str, Entry]:
        given = {question.key: self.cleaned_data[f"answer-{question.key}"] for question in self.questions}
        return {key: entry for key, entry in given.items() if entry}


class CorrectionForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, *, visit: Visit, key: str) -> None:
        self.visit = visit
        self.question = visit.script.question(key)
        self.answer = read_state(visit).answers.get(key)
        super().__init__(data, initial={"digest": self.answer.digest if self.answer else ""})
        self.fields["value"] = AnswerField(
            visit.script,
            self.question,
            self.answer,
            label="Correct value",
            error_messages={"required": "Give an answer, or pick one of the options."},
        )
        self.fields["value"].widget.attrs["autofocus"] = True

    @property
    def changes_nothing(self) -> bool:
        entry = self.cleaned_data["value"]
        new = readable(self.visit.script, self.question, entry)
        return self.answer is not None and is_unchanged(self.question, self.answer, entry, new)

    def save(self, *, by: Person, flag: Flag | None = None) -> Correction | None:
        entry = self.cleaned_data["value"]
        return correct_answer(
            visit=self.visit,
            key=self.question.key,
            entry=entry,
            seen=self.initial["digest"],
            by=by,
            flag=flag,
        )
