from django import forms

from compliance.forms.fields import ReleasingForm, deadline_field, long_text

# So that a report's first page holds them.
LONGEST = 500


class SignatureForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


class DecisionForm(ReleasingForm, SignatureForm):
    reason = long_text("Your reason", longest=LONGEST)
    field_order = ["reason", "release"]
    typed: tuple[str, ...] = ("reason",)


class ConditionsForm(DecisionForm):
    conditions = long_text("The conditions", longest=LONGEST)
    ends_on = deadline_field("The last day that the approval holds", required=True)
    field_order = ["reason", "conditions", "ends_on", "release"]
    typed = ("reason", "conditions")


class SubmissionForm(SignatureForm):
    reviewer = forms.CharField(label="Who is reviewing it", max_length=200)
    field_order = ["reviewer"]


class ReasonForm(forms.Form):
    reason = long_text("Why")
