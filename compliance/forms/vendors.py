from typing import Any

from django import forms

from compliance.forms.fields import ReleasingForm, day_field, deadline_field, evidence_field
from compliance.models import VendorRecord


class VendorForm(ReleasingForm, forms.ModelForm):
    signed_on = day_field("The agreement was signed on")
    renews_on = day_field("It is due for renewal on")
    attachments = evidence_field("Add documents, such as the agreement")

    class Meta:
        model = VendorRecord
        fields = [
            *("company", "purpose", "locations", "contact_name", "contact_email", "contact_phone"),
            *("agreement", "signed_on", "renews_on"),
        ]
        widgets = {"locations": forms.CheckboxSelectMultiple, "agreement": forms.RadioSelect}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.order_fields([name for name in self.fields if name != "release"])

    def clean(self) -> None:
        super().clean()
        signed_on = self.cleaned_data.get("signed_on")
        renews_on = self.cleaned_data.get("renews_on")
        if signed_on and renews_on and renews_on < signed_on:
            self.add_error("renews_on", "That is before it was signed.")
        if signed_on and self.cleaned_data.get("agreement") == VendorRecord.Agreement.MISSING:
            self.add_error(
                "agreement", "You gave the day that it was signed. Choose Signed, or clear that day."
            )


class LetterForm(forms.Form):
    retest_on = deadline_field("The day of the retest", required=True)
