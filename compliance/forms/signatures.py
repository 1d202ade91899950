from django import forms

from compliance.forms.fields import long_text


class SignatureForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


class RejectionForm(SignatureForm):
    reason = long_text("Why")
    field_order = ["reason"]


class SubmissionForm(SignatureForm):
    reviewer = forms.CharField(label="Who is reviewing it", max_length=200)
    field_order = ["reviewer"]


class ReasonForm(forms.Form):
    reason = long_text("Why")
