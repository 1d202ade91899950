from typing import Any

from django import forms
from django.core import signing
from django.db.models import QuerySet

from clinic.models import Location
from intake.schedule.columns import FIELDS, Columns
from intake.schedule.sheets import MAX_BYTES, MAX_ROWS, BadSchedule, Grid, read_grid

DAY_FIRST = {"": None, "month": False, "day": True}


class DayForm(forms.Form):
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, *args: Any, locations: QuerySet[Location], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"location": forms.ModelChoiceField(locations, empty_label=None), **self.fields}


class UploadForm(forms.Form):
    file = forms.FileField(
        label="The EHR's export",
        help_text=f"CSV or xlsx, up to {MAX_BYTES // 1_000_000} MB and {MAX_ROWS:,} rows.",
    )

    def clean_file(self) -> Grid:
        try:
            return read_grid(self.cleaned_data["file"].read(MAX_BYTES + 1))
        except BadSchedule as error:
            raise forms.ValidationError(str(error)) from None


class MappingForm(DayForm):
    """It carries the file's rows with it, so that nothing is stored until the import is confirmed."""

    grid = forms.CharField(widget=forms.HiddenInput)
    order = forms.ChoiceField(
        label="Dates are written",
        required=False,
        choices=[("", "Work it out from the file"), ("month", "Month first"), ("day", "Day first")],
    )

    def __init__(self, *args: Any, headings: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["day"].label = "Day, if the file has no dates"
        choices = [
            ("", "Not in this file"),
            *((at, name or f"Column {at + 1}") for at, name in enumerate(headings)),
        ]
        for name, about in FIELDS.items():
            self.fields[f"column_{name}"] = forms.TypedChoiceField(
                label=about["label"], choices=choices, coerce=int, empty_value=None, required=False
            )

    def columns(self) -> Columns:
        chosen = {name: self.cleaned_data[f"column_{name}"] for name in FIELDS}
        return {name: at for name, at in chosen.items() if at is not None}


def seal(grid: Grid) -> str:
    return signing.dumps(grid, salt=__name__, compress=True)


def unseal(sealed: str) -> Grid:
    return signing.loads(sealed, salt=__name__)
