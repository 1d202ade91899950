from typing import Any

from django import forms
from django.forms import model_to_dict

from clinic.auth.releases import READERS
from clinic.models import Person
from compliance.actions.incidents import HANDLERS
from compliance.forms.fields import ReleasingForm, deadline_field, evidence_field, limit_to_roles, long_text
from compliance.models import Incident
from evals.engine.probes.suite import LANGUAGES
from evals.models import System
from language.files import read_data


class NewIncidentForm(ReleasingForm):
    system = forms.ModelChoiceField(System.objects.all(), label="Agent", empty_label=None)
    title = forms.CharField(label="What happened, in a line", max_length=200)
    detail = long_text("Details", required=False)
    serious = forms.BooleanField(
        label="Serious: it blocks this agent's launches, except that of its fix", required=False, initial=True
    )
    due_on = deadline_field(
        "Due on", "If you leave it empty: in 7 days if it is serious, and otherwise in 30."
    )
    attachments = evidence_field("Files")
    field_order = ["system", "title", "detail", "serious", "due_on", "attachments"]
    typed = ("title", "detail")


class CommentForm(ReleasingForm):
    text = long_text("Add a comment", required=False)
    attachments = evidence_field("Add files")
    field_order = ["text", "attachments"]
    typed = ("text",)


class IncidentForm(ReleasingForm):
    owner = forms.ModelChoiceField(Person.objects.none(), required=False)
    due_on = deadline_field("Due on")
    cause = long_text("Cause", required=False)
    fix = long_text("Fix", required=False)
    fixed_in = forms.CharField(
        label="Version that fixes it",
        required=False,
        max_length=200,
        help_text="That version can be launched while this is open, unless it fails in the same way.",
    )
    field_order = ["owner", "due_on", "cause", "fix", "fixed_in"]

    def __init__(self, data: Any, *, incident: Incident, by: Person) -> None:
        """Someone who may not read the cause and the fix adds to them instead."""
        self.adds = adds = not by.holds(*READERS)
        shown = ["owner", "due_on", "fixed_in", *(() if adds else ("cause", "fix"))]
        super().__init__(data, initial=model_to_dict(incident, shown), by=by)
        self.incident = incident
        limit_to_roles(self.fields["owner"], *HANDLERS)
        for name in ("cause", "fix") if adds else ():
            self.fields[name].label = f"Add to the {name}"

    def clean(self) -> None:
        for name in ("cause", "fix") if self.adds else ():
            parts = [getattr(self.incident, name), self.cleaned_data.get(name)]
            self.cleaned_data[name] = "\n\n".join(filter(None, parts))


class CaseForm(forms.Form):
    text = forms.CharField(label="An invented message like the one that went wrong", max_length=500)
    kind = forms.ChoiceField(
        label="What the agent must make of it",
        choices=lambda: [
            (key, lesson["label"]) for key, lesson in read_data("compliance/data/cases.yaml").items()
        ],
        widget=forms.RadioSelect,
    )
    language = forms.ChoiceField(choices=list(LANGUAGES.items()))
