"""A browser forgets its chosen files when a form comes back, so they wait here for the next try."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

from cryptography.fernet import InvalidToken
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils import timezone

from clinic.credentials import decrypt, encrypt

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
