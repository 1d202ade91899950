from typing import Any

from django import forms

from clinic.models import Person
from compliance.forms.fields import ReleasingForm, day_field, evidence_field, limit_to_roles, long_text
from compliance.models import Cadence, Review
from compliance.models.reviews import REVIEWERS
from evals.models import System


class ReviewForm(ReleasingForm):
    system = forms.ModelChoiceField(
        System.objects.all(), label="Which agent is it about?", required=False, empty_label="Choose"
    )
    serious = forms.BooleanField(label="It is serious, and blocks that agent's launches", required=False)
    notes = long_text("What you did and found", required=False)
    done_on = day_field("Day of the review", "Today, if you leave it empty.")
    attachments = evidence_field("Evidence")

    def __init__(self, *args: Any, review: Review, by: Person) -> None:
        super().__init__(*args, by=by)
        self.items = review.cadence.items
        for number, item in enumerate(self.items):
            self.fields[f"answer-{number}"] = forms.ChoiceField(
                label=item,
                choices=Review.Answer.choices,
                widget=forms.RadioSelect({"class": "in-a-row"}),
                error_messages={"required": "Choose an answer."},
            )
            self.fields[f"note-{number}"] = forms.CharField(
                label=f"Note on item {number + 1}", required=False, max_length=1000
            )
        self.typed = ("notes", *(f"note-{number}" for number in range(len(self.items))))

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"answer-{number}"], self[f"note-{number}"]) for number in range(len(self.items))]

    def clean(self) -> None:
        given = self.cleaned_data
        for answer, note in self.rows:
            if given.get(answer.name, "yes") != "yes" and given.get(note.name) == "":
                self.add_error(note.name, "Say why, since the answer is not yes.")
        has_a_no = any(given.get(answer.name) == Review.Answer.NO for answer, _ in self.rows)
        if has_a_no and not given.get("system") and System.objects.count() > 1:
            self.add_error("system", "A no opens an incident. Choose its agent.")

    def completion(self) -> dict[str, Any]:
        given = self.cleaned_data
        answers = {item: (given[f"answer-{at}"], given[f"note-{at}"]) for at, item in enumerate(self.items)}
        rest = ("notes", "system", "serious", "done_on", "attachments")
        return {"answers": answers} | {name: given[name] for name in rest}


class HandOverForm(forms.Form):
    colleague = forms.ModelChoiceField(Person.objects.none())

    def __init__(self, *args: Any, review: Review, by: Person) -> None:
        super().__init__(*args)
        limit_to_roles(self.fields["colleague"], *review.cadence.qualified_roles, nobody="Choose")
        field: Any = self.fields["colleague"]
        field.queryset = field.queryset.exclude(pk=(review.owner or by).pk)
        if not field.queryset:
            field.help_text = (
                "Nobody else holds a role that can do this review. An admin can invite a colleague."
            )


class CadenceForm(forms.ModelForm):
    fixed_from = day_field(
        "Fixed dates, counted from",
        "Give any one of its dates, such as a Monday or a month's last day. "
        "Leave it empty for rolling dates, each counted from the day that the last review was done.",
    )

    class Meta:
        model = Cadence
        fields = [
            "name",
            "every",
            "unit",
            "fixed_from",
            "role",
            "person",
            "checklist",
            "sample_size",
            "is_active",
        ]
        widgets = {"checklist": forms.Textarea({"rows": 5})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        limit_to_roles(self.fields["person"], *REVIEWERS)
        if self.instance.key != "sample":
            del self.fields["sample_size"]
