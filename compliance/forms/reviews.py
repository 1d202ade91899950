from typing import Any

from django import forms

from compliance.forms.fields import ContentsField, day_field, limit_to_roles, long_text
from compliance.models import Cadence, Review
from compliance.models.reviews import REVIEWERS


class ReviewForm(forms.Form):
    checked = forms.MultipleChoiceField(label="Checklist", widget=forms.CheckboxSelectMultiple)
    notes = long_text("What you did and found", rows=4)
    done_on = day_field("Day of the review", "Today, if you leave it empty. The next one is counted from it.")
    attachments = ContentsField(
        label="Evidence", most=5, max_mb=10, help_text="Up to five files of 10 MB each."
    )

    def __init__(self, *args: Any, review: Review) -> None:
        super().__init__(*args)
        self.fields["checked"].choices = [(item, item) for item in review.cadence.items]  # type: ignore[attr-defined]


class CadenceForm(forms.ModelForm):
    class Meta:
        model = Cadence
        fields = ["name", "every", "unit", "role", "person", "checklist", "is_active"]
        widgets = {"checklist": forms.Textarea({"rows": 5})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        limit_to_roles(self.fields["person"], *REVIEWERS)
