from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from clinic.models import Person
from clinic.web.uploads import FilesField

NO_PATIENTS = "Leave out anything that could identify a patient."


def day_field(label: str, help_text: str = "") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, help_text=help_text, widget=widget)


def long_text(label: str, *, required: bool = True, rows: int = 3) -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(
        label=label, required=required, max_length=4000, help_text=NO_PATIENTS, widget=widget
    )


def limit_to_roles(field: Any, *roles: str) -> None:
    field.queryset = Person.objects.filter(pk__in=[p.pk for p in Person.objects.all() if p.holds(*roles)])
    field.empty_label = "Nobody in particular"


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
