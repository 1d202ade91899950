"""The field for uploads. A browser forgets its files when a form is refused, so they are kept for a while."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from io import BytesIO
from typing import Any
from uuid import uuid4

from cryptography.fernet import InvalidToken
from django import forms
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils import timezone

from clinic.auth.credentials import decrypt, encrypt

FOLDER = "kept"
# A form's field "logs" comes back with a ticked box "kept-logs" for each of its files.
PREFIX = "kept-"
LIFE = timedelta(hours=2)


class KeptFile(UploadedFile):
    ticket = ""
    is_wanted_again = False


class ExpiredFile(KeptFile):
    """Its form must not go on without it."""


def keep(file: UploadedFile) -> str:
    """Returns the ticket that brings it back."""
    if isinstance(file, KeptFile):
        file.is_wanted_again = True
        return file.ticket
    file.seek(0)
    # Read through a wrapper, since the storage would move a large upload from under its request.
    path = default_storage.save(f"{FOLDER}/{uuid4().hex}", UploadedFile(file.file))
    return encrypt(json.dumps([path, file.name]), salt=FOLDER)


@contextmanager
def with_kept_files(request: HttpRequest) -> Iterator[None]:
    """Adds them to `request.FILES`. A file that is chosen again replaces the kept one of the same name."""
    kept: dict[str, KeptFile] = {}
    with ExitStack() as opened:
        for key, tickets in request.POST.lists():
            field = key.removeprefix(PREFIX)
            for ticket in reversed(tickets) if key != field else ():
                with suppress(InvalidToken, ValueError):
                    path, name = json.loads(decrypt(ticket, salt=FOLDER))
                    chosen = request.FILES.getlist(field)
                    kept[path] = _open(path, name, ticket, opened)
                    if name not in [file.name for file in chosen if not isinstance(file, KeptFile)]:
                        # A field that takes one file takes the last, so one that is newly chosen wins.
                        request.FILES.setlist(field, [kept[path], *chosen])
        yield
    for path, file in kept.items():
        if not file.is_wanted_again:
            default_storage.delete(path)


def remove_old_kept_files() -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(FOLDER)[1]:
            if default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - LIFE:
                default_storage.delete(f"{FOLDER}/{name}")


def _open(path: str, name: str, ticket: str, opened: ExitStack) -> KeptFile:
    try:
        stored = opened.enter_context(default_storage.open(path))
    except FileNotFoundError:
        return ExpiredFile(BytesIO(), name, size=0)
    file = KeptFile(stored.file, name, size=stored.size)
    file.ticket = ticket
    return file


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FileField(forms.FileField):
    def __init__(self, *, max_mb: float, advice: str = "", **options: Any) -> None:
        super().__init__(max_length=240, **options)
        self.max_mb = max_mb
        self.advice = advice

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
