import re
from typing import Any

from auditlog.registry import auditlog
from django import forms
from django.contrib.contenttypes.models import ContentType

from clinic.models import Person
from clinic.web.pages import refusals_on
from compliance.actions.incidents import HANDLERS
from compliance.evidence.periods import Period
from compliance.forms.fields import NO_PATIENTS, ContentsField, day_field, limit_to_roles
from compliance.models import Policy
from compliance.presenters.audit_log import ACTIONS
from evals.models import System

RECORD_HELP = "A visit's ID or Reference ID, or the ID of a vendor's call."


class PolicyForm(forms.ModelForm):
    # Longer than the model's, for spaces and dashes.
    npi = forms.CharField(
        label="The clinic's NPI", max_length=20, required=False, help_text="Level 2 evidence must name it."
    )

    class Meta:
        model = Policy
        fields = ["text_days", "npi", "incident_owner"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        limit_to_roles(self.fields["incident_owner"], *HANDLERS)

    def clean_npi(self) -> str:
        npi = re.sub(r"[\s-]", "", self.cleaned_data["npi"])
        if npi and not (re.fullmatch(r"[12][0-9]{9}", npi) and _passes_luhn("80840" + npi)):
            raise forms.ValidationError(
                "That is not an NPI. It has ten digits, the last of which checks the rest."
            )
        return npi


class HoldForm(forms.Form):
    record = forms.CharField(label="Visit or call", required=False, max_length=200, help_text=RECORD_HELP)
    first_day = day_field("Or everything from")
    last_day = day_field("Up to and including")
    reason = forms.CharField(label="Why", max_length=300, help_text=NO_PATIENTS)


class _KindField(forms.ModelChoiceField):
    def label_from_instance(self, obj: ContentType) -> str:
        return obj.name.capitalize()


class AuditSearchForm(forms.Form):
    record = forms.CharField(
        label="Visit ID, Reference ID, call ID or “call 12”", required=False, max_length=200
    )
    person = forms.ModelChoiceField(Person.objects.all(), required=False, empty_label="Anyone")
    action = forms.TypedChoiceField(
        choices=[("", "Anything"), *ACTIONS.items()], coerce=int, empty_value=None, required=False
    )
    kind = _KindField(ContentType.objects.none(), label="Kind of record", required=False, empty_label="Any")
    first_day = day_field("From")
    last_day = day_field("To")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        logged = [kind.pk for kind in ContentType.objects.get_for_models(*auditlog.get_models()).values()]
        self.fields["kind"].queryset = ContentType.objects.filter(pk__in=logged).order_by("model")  # type: ignore[attr-defined]


class PeriodForm(forms.Form):
    first_day = day_field("From", required=True)
    last_day = day_field("To", required=True)
    agent = forms.ModelChoiceField(
        System.objects.all(), to_field_name="slug", required=False, empty_label="Every agent"
    )

    def clean(self) -> None:
        if not self.errors:
            given = self.cleaned_data
            with refusals_on(self):
                self.period = Period(given["first_day"], given["last_day"], given["agent"])


class CheckpointsForm(forms.Form):
    checkpoints = ContentsField(label="Checkpoints that you kept elsewhere", most=50, max_mb=0.01)


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0
