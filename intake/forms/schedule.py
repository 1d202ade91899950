from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.utils.formats import date_format, time_format

from clinic.models import Location
from clinic.web.uploads import FileField
from intake.actions.cross_checks import day_of
from intake.models import Appointment, Visit
from intake.schedule.rows import ImportQuestion
from intake.schedule.sheets import FIELDS, MAX_BYTES, MAX_ROWS, BadSchedule, Columns, Grid, read_grid

SALT = "schedule rows"
ANSWER = "answer_"
DAY_FIRST = {"": None, "month": False, "day": True}


class DayForm(forms.Form):
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, *args: Any, locations: QuerySet[Location], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"location": forms.ModelChoiceField(locations, empty_label=None), **self.fields}


class ScheduleUploadForm(DayForm):
    """The location and the day are those of the page that it was opened from."""

    file = FileField(
        label="The EHR's export",
        max_mb=MAX_BYTES / 1_000_000,
        advice="Export fewer days.",
        help_text=f"CSV or xlsx, up to {MAX_BYTES // 1_000_000} MB and {MAX_ROWS:,} rows.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("location", "day"):
            self.fields[name].widget = forms.HiddenInput()
            self.fields[name].required = False

    def clean_file(self) -> Grid:
        try:
            return read_grid(self.cleaned_data["file"].read(MAX_BYTES + 1))
        except BadSchedule as error:
            raise forms.ValidationError(str(error)) from None


class MappingForm(DayForm):
    """It carries the file's rows with it, so that nothing is stored until the import is confirmed."""

    grid = forms.CharField(widget=forms.HiddenInput)
    keep_missing = forms.BooleanField(
        label="Keep them booked: this file is only part of the list", required=False
    )
    order = forms.ChoiceField(
        label="Dates are written",
        required=False,
        choices=[("", "Work it out from the file"), ("month", "Month first"), ("day", "Day first")],
    )

    def __init__(self, *args: Any, headings: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["day"].label = "Day, if the file has no dates"
        self.fields["location"].label = "Location, if the file names none"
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

    def choice_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name != "keep_missing"]


class QuestionsForm(forms.Form):
    """What the file leaves in doubt. A remembered answer is shown, and can be changed."""

    def __init__(self, questions: Mapping[str, ImportQuestion], answers: Mapping[str, str]) -> None:
        super().__init__({ANSWER + key: answer for key, answer in answers.items()})
        for key, question in questions.items():
            self.fields[ANSWER + key] = forms.ChoiceField(
                label=question.text,
                choices=question.choices,
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one."),
            )


class AppointmentField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Appointment) -> str:
        facts = [
            obj.time and time_format(obj.time),
            obj.patient_name,
            obj.date_of_birth and f"born {date_format(obj.date_of_birth)}",
            obj.record_number and f"record {obj.record_number}",
            obj.provider,
            not obj.is_booked and "cancelled or removed",
            getattr(obj, "is_taken", False) and "another visit has it",
        ]
        return " · ".join(str(fact) for fact in facts if fact)


class MatchForm(forms.Form):
    appointment = AppointmentField(
        Appointment.objects.none(),
        required=False,
        blank=True,
        empty_label="None of these",
        widget=forms.RadioSelect,
    )

    is_sure = forms.BooleanField(
        label="It is theirs, though the date of birth differs or another visit has it", required=False
    )

    def __init__(self, data: Any, *, visit: Visit) -> None:
        super().__init__(data, initial={"appointment": visit.appointment_id})
        self.visit = visit
        others = Visit.objects.filter(appointment=OuterRef("pk")).exclude(pk=visit.pk)
        # Those with the same date of birth come first.
        same = Case(When(date_of_birth=visit.date_of_birth, then=0), default=1)
        that_day = visit.location.appointments.filter(day=day_of(visit)).annotate(is_taken=Exists(others))
        self.fields["appointment"].queryset = that_day.order_by(same, "time", "id")  # type: ignore[attr-defined]

    def clean_is_sure(self) -> bool:
        picked = self.cleaned_data.get("appointment")
        is_sure = self.cleaned_data["is_sure"]
        if not picked or is_sure or picked.pk == self.visit.appointment_id:
            return is_sure
        if picked.is_taken:
            raise forms.ValidationError("Another visit has that appointment. Tick this if both are theirs.")
        if picked.date_of_birth not in (None, self.visit.date_of_birth):
            raise forms.ValidationError("The dates of birth differ. Tick this if it is theirs all the same.")
        return is_sure


def seal(grid: Grid) -> str:
    return signing.dumps(list(grid.items()), salt=SALT, compress=True)


def unseal(sealed: str) -> Grid:
    return dict(signing.loads(sealed, salt=SALT))
