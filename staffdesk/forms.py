"""The admin's forms. An address or a credential is never sent back to the browser, even after an error."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import EmailValidator, RegexValidator, URLValidator

from staffdesk.models import Contact, Step


def _secret(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(max_length=4000, widget=widget, **options)


class StepForm(forms.ModelForm):
    after_seconds = forms.IntegerField(
        min_value=0, max_value=3600, initial=30, label="Seconds without an acknowledgement"
    )
    contact = forms.ModelChoiceField(
        Contact.objects.all(),
        required=False,
        empty_label="All staff",
        label="Who to tell",
        help_text="All staff emails everyone who works at the location, and rings their screens.",
    )

    class Meta:
        model = Step
        fields = ["after_seconds", "contact", "location", "includes_requests"]
        labels = {"includes_requests": "For requests for a person too, not only emergencies"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["location"].empty_label = "Every location"  # type: ignore[attr-defined]


class ContactForm(forms.ModelForm):
    new_address = _secret(
        label="Address",
        help_text="An email address, or an Apprise URL for SMS, chat or a webhook, such as "
        "twilio://SID:TOKEN@FROM/TO, slack://A/B/C or jsons://host/path. It is never shown again.",
    )
    field_order = ["name", "new_address"]

    class Meta:
        model = Contact
        fields = ["name", "receives_faults"]
        labels = {"receives_faults": "Also tell them when the alarm system has a fault"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_address"].required = not self.instance.pk

    def clean_new_address(self) -> str:
        address = self.cleaned_data["new_address"]
        if address and "://" not in address:
            EmailValidator("Give a valid email address, or a URL. SMS needs one, such as twilio://.")(address)
        return address


class MailForm(forms.Form):
    host = forms.CharField(
        label="Mail server",
        max_length=200,
        validators=[RegexValidator(r"^[A-Za-z0-9.-]+\Z", "Give its name alone, such as smtp.example.org.")],
    )
    port = forms.IntegerField(min_value=1, max_value=65535, initial=587)
    security = forms.ChoiceField(choices={"starttls": "STARTTLS", "ssl": "TLS", "insecure": "None"})
    username = forms.CharField(required=False, max_length=200)
    password = _secret(required=False, strip=False)
    sender = forms.EmailField(label="Send from")

    def clean(self) -> None:
        given = self.cleaned_data
        if bool(given.get("username")) != bool(given.get("password")):
            self.add_error("password", "Give both a username and a password, or neither.")
        elif not (given.get("username", "") + given.get("password", "")).isascii():
            self.add_error(
                "password", "Email can sign in only with unaccented letters, digits and punctuation."
            )


class FhirForm(forms.Form):
    url = _secret(
        label="Base address", help_text="Where it takes transactions, such as https://ehr.example.org/fhir."
    )
    token = _secret(
        label="Bearer token",
        required=False,
        validators=[
            RegexValidator(r"^[!-~]+\Z", "A token has no spaces or accents. Leave out the word Bearer.")
        ],
    )
    record_number_system = forms.CharField(
        required=False,
        max_length=200,
        validators=[RegexValidator(r"^(https?://|urn:)\S+\Z", "It starts with http://, https:// or urn:.")],
        help_text="The FHIR system of the record numbers in your schedule. "
        "Without it, each visit adds a new patient.",
    )

    def clean_url(self) -> str:
        url = self.cleaned_data["url"]
        URLValidator(["http", "https"])(url)
        parts = urlsplit(url)
        if parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise forms.ValidationError("Patient data leaves this computer only over https://.")
        return url


class LogoffForm(forms.Form):
    minutes = forms.IntegerField(min_value=2, max_value=120, label="Minutes without a key or a click")
