"""Forms for an agent's address and schedule, and for a clinic's cases."""

from typing import Any

from django import forms

from evals.actions.cases import read_clinic_cases
from evals.engine.probes.suite import Case
from evals.engine.probes.targets.template import read_template
from evals.engine.probes.yaml_files import BadFile
from evals.models import Run, Schedule, Trial
from evals.models.suites import WEEKDAYS
from evals.queries import suites_for


class YamlField(forms.CharField):
    """It is not stripped, so that a mistake's line number is the one in the box."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 16, "class": "source", "spellcheck": "false"})
        super().__init__(strip=False, widget=widget, **options)


class TargetForm(forms.Form):
    target = YamlField(
        label="Template",
        required=False,
        help_text="How to reach the agent, in YAML. Write {secret} wherever a credential goes. "
        "Empty it to stop probing this agent.",
    )
    secret = forms.CharField(
        required=False,
        max_length=4000,
        help_text="An API key, or Twilio's auth token. It is stored encrypted and never shown again. "
        "Leave this empty to keep it as it is.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    forget_secret = forms.BooleanField(label="Remove the stored secret", required=False)

    def clean_target(self) -> str:
        source = self.cleaned_data["target"]
        try:
            if source.strip():
                read_template(source)
        except BadFile as bad:
            raise forms.ValidationError(list(bad.mistakes)) from None
        return source

    @property
    def new_secret(self) -> str | None:
        return self.cleaned_data["secret"] or ("" if self.cleaned_data.get("forget_secret") else None)


class ScheduleForm(forms.ModelForm):
    weekdays = forms.TypedMultipleChoiceField(
        label="Days",
        choices=list(enumerate(WEEKDAYS)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Schedule
        fields = ["suites", "weekdays", "at", "every_hours"]
        help_texts = {
            "every_hours": "Round the clock: every 6 hours at 14:00 is also 20:00, 02:00 and 08:00."
        }
        widgets = {"at": forms.TimeInput({"type": "time"}, "%H:%M")}

    def __init__(self, data: Any = None, *, instance: Schedule, **kwargs: Any) -> None:
        super().__init__(data, instance=instance, **kwargs)
        offered = [(suite, Run.Suite(suite).label) for suite in suites_for(instance.system)]
        self.fields["suites"] = forms.MultipleChoiceField(
            choices=offered, widget=forms.CheckboxSelectMultiple
        )
        if instance.system.is_ours:
            del self.fields["suites"]
        else:
            self.fields["weekdays"].help_text = "With none ticked, it is probed only when someone asks."


class ContextForm(forms.Form):
    seen = forms.BooleanField(
        label="I asked it for a person, and whoever took over had the call's context and its Reference ID"
    )


class CasesForm(forms.Form):
    cases = YamlField(help_text="A YAML list. Each case starts with a dash.")
    invented = forms.BooleanField(label="These are invented, and hold no real patient's words or details")

    def __init__(self, *args: Any, suite: str, trial: Trial | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.suite = suite
        if not trial:
            return
        self.initial = {"cases": trial.source, "invented": True}
        if failed := [f"“{result['name']}”" for result in trial.results if not result["passed"]]:
            is_adding = "try" not in self.data and self.data.get("cases", "").split() == trial.source.split()
            self.fields["anyway"] = forms.BooleanField(
                label=f"Add them although our assistant fails {', '.join(failed)}",
                help_text="That can pause check-in, and blocks the next launch.",
                required=is_adding,
                error_messages={"required": "Tick this, or change the cases and try them again."},
            )

    def clean_cases(self) -> tuple[Case, ...]:
        try:
            cases = read_clinic_cases(self.suite, self.cleaned_data["cases"])
        except BadFile as bad:
            raise forms.ValidationError(list(bad.mistakes)) from None
        if not cases:
            raise forms.ValidationError("Line 1: the list is empty.")
        return cases


class RetirementForm(forms.Form):
    reason = forms.CharField(
        label="Why is it being retired?", max_length=500, widget=forms.Textarea({"rows": 3})
    )
