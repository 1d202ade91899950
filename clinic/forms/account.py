"""Signing in, and looking after one's own account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password

from clinic.models import Person


def current_password(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


class UsernameForm(forms.Form):
    username = UsernameField(max_length=150, widget=forms.TextInput({"autofocus": True}))


class SignInForm(UsernameForm):
    password = current_password("Password")


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=40,
        help_text="The six digits that your authenticator app shows, or one of your recovery codes.",
        widget=forms.TextInput({"autocomplete": "one-time-code", "autofocus": True}),
    )


class EnrolmentForm(forms.Form):
    code = forms.CharField(
        label="Code from the app",
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class ConfirmForm(forms.Form):
    """Someone who walks up to an open session must not be able to make it their own."""

    current = current_password("Your password")


class ReplacementForm(ConfirmForm, EnrolmentForm):
    pass


class TokenForm(ConfirmForm):
    name = forms.CharField(label="What it is for", max_length=60, help_text="Such as “Waiting-room display”.")

    field_order = ["name"]


class SetPasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        help_text="At least 10 characters. A few unrelated words make a good one.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    repeated = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def __init__(self, *args: Any, owner: Person | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner

    def clean_password(self) -> str:
        owner = self.owner or Person(username=self.data.get("username", ""), name=self.data.get("name", ""))
        validate_password(self.cleaned_data["password"], owner)
        return self.cleaned_data["password"]

    def clean_repeated(self) -> None:
        if self.cleaned_data["repeated"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class NewPasswordForm(ConfirmForm, SetPasswordForm):
    field_order = ["current"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].label = "New password"
        self.fields["repeated"].label = "New password again"
