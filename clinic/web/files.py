"""The one field for uploads."""

from typing import Any

from django import forms
from django.core.files import File
from django.core.files.uploadedfile import UploadedFile

from clinic.web.kept_files import ExpiredFile


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FileField(forms.FileField):
    def __init__(self, *, max_mb: float, advice: str = "", **options: Any) -> None:
        super().__init__(max_length=240, **options)
        self.max_mb, self.advice = max_mb, advice

    def to_python(self, data: File | None) -> Any:
        if isinstance(data, ExpiredFile):
            raise forms.ValidationError(f"{data.name} is no longer kept. Choose it again.")
        if data and (data.size or 0) > self.max_mb * 1_000_000:
            raise forms.ValidationError(f"{data.name} is over {self.max_mb:g} MB. {self.advice}".strip())
        if data and not data.size and not self.allow_empty_file:
            raise forms.ValidationError(f"{data.name} is empty.")
        return super().to_python(data)

    def accepts(self, file: UploadedFile) -> bool:
        try:
            return bool(self.to_python(file))
        except forms.ValidationError:
            return False


class FilesField(FileField):
    widget = _SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> Any:
        return [FileField.clean(self, file, initial) for file in data or [None] * self.required]
