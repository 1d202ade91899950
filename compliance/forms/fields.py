from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.auth.roles import Role
from clinic.models import Person
from clinic.queries import clinic_today
from clinic.web.uploads import FilesField
from compliance.actions.attachments import as_attachments

NO_PATIENTS = "Leave out anything that could identify a patient."


def day_field(label: str, help_text: str = "", *, required: bool = False) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(
        label=label, required=required, help_text=help_text, widget=widget, validators=[_check_year]
    )


def deadline_field(label: str, help_text: str = "", *, required: bool = False) -> forms.DateField:
    field = day_field(label, help_text, required=required)
    field.validators.append(_check_within_a_year)
    return field


def _check_within_a_year(day: date) -> None:
    if day > clinic_today() + timedelta(days=366):
        raise forms.ValidationError("Choose a day within a year from today.")


def _check_year(day: date) -> None:
    if not 2000 <= day.year < 2200:
        raise forms.ValidationError("Check the year.")


def long_text(label: str, *, required: bool = True, longest: int = 4000) -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(
        label=label, required=required, max_length=longest, help_text=NO_PATIENTS, widget=widget
    )


def evidence_field(label: str) -> "ContentsField":
    return ContentsField(label=label, most=5, max_mb=10, help_text="Up to five files of 10 MB each.")


def limit_to_roles(field: Any, *roles: str, nobody: str = "Nobody in particular") -> None:
    field.queryset = Person.objects.filter(pk__in=[p.pk for p in Person.objects.all() if p.holds(*roles)])
    field.empty_label = nobody


class ReleasingForm(forms.Form):
    """A compliance officer can release what they type or attach, without a trip to Release words."""

    release = forms.BooleanField(
        label="This names no patient. Release it to admins, auditors, reports and packages", required=False
    )
    # The names of the fields that hold such words.
    typed: tuple[str, ...] = ()

    def __init__(self, *args: Any, by: Person, **options: Any) -> None:
        super().__init__(*args, **options)
        self.by = by
        if not by.holds(Role.COMPLIANCE):
            del self.fields["release"]

    def release_if_ticked(self, *more: str) -> None:
        if self.cleaned_data.pop("release", False):
            files = as_attachments(self.cleaned_data.get("attachments", {}))
            texts = [
                *(self.cleaned_data[name] for name in self.typed),
                *(file.words for file in files),
                *more,
            ]
            release_words(digests={digest_of_words(text) for text in texts if text}, by=self.by)


class ContentsField(FilesField):
    """Cleans to a dictionary of names and contents."""

    def __init__(self, *, most: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most = most

    def clean(self, data: list[UploadedFile] | None, initial: Any = None) -> dict[str, bytes]:
        files = super().clean(data, initial)
        if len(files) > self.most:
            raise forms.ValidationError(f"Choose {self.most} files at most.")
        contents: dict[str, bytes] = {}
        for file in files:
            if file.name in contents:
                raise forms.ValidationError(f"Two files are called {file.name}. Rename one.")
            file.seek(0)
            contents[file.name] = file.read()
        return contents
