from typing import Any

from django import forms
from django.forms import model_to_dict

from clinic.models import Person
from compliance.actions.incidents import HANDLERS
from compliance.forms.fields import limit_to_roles, long_text
from compliance.models import Incident
from evals.engine.probes.suite import LANGUAGES
from evals.models import System
from language.files import read_data


class NewIncidentForm(forms.Form):
    system = forms.ModelChoiceField(System.objects.all(), label="Agent", empty_label=None)
    title = forms.CharField(label="What happened, in a line", max_length=200)
    detail = long_text("Details", required=False)
    serious = forms.BooleanField(
        label="Serious: it blocks this agent's launches, except that of its fix", required=False, initial=True
    )


class IncidentForm(forms.Form):
    owner = forms.ModelChoiceField(Person.objects.none(), required=False)
    cause = long_text("Cause", required=False)
    fix = long_text("Fix", required=False)
    fixed_in = forms.CharField(
        label="Version that fixes it",
        required=False,
        max_length=200,
        help_text="That version can be launched while this incident is open.",
    )

    def __init__(self, data: Any, *, incident: Incident, adds: bool) -> None:
        """With `adds`, it is for someone who may not read the cause and the fix, and adds to them instead."""
        shown = ["owner", "fixed_in"] if adds else list(self.base_fields)
        super().__init__(data, initial=model_to_dict(incident, shown))
        self.incident = incident
        self.adds = adds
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
