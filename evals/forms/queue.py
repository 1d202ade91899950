"""The filters and the search of the review queue."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

from cryptography.fernet import InvalidToken
from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from clinic.auth.credentials import decrypt, encrypt
from clinic.models import Person
from evals.assistant import happened_elsewhere
from evals.engine.results import FAILING, TESTS
from evals.models import StoredCall, System, Upload, UploadedCall
from evals.models.systems import version_key
from evals.queries import review_queue, versions_of

SEALED = "find"
MOST_FOUND = 200


class QueueForm(forms.Form):
    """It is posted, and then lives in the address with its search encrypted, since that may be a name."""

    search = forms.CharField(label="Words, a call's ID or its file", required=False, max_length=200)
    agent = forms.ModelChoiceField(
        System.objects.all(), to_field_name="slug", required=False, empty_label="Any"
    )
    version = forms.CharField(required=False, max_length=100)
    why = forms.ChoiceField(
        label="Why it waits", required=False, choices=[("", "Any"), *StoredCall.Attention.choices]
    )
    test = forms.ChoiceField(
        label="Failed test",
        required=False,
        choices=[("", "Any"), *((key, f"{key} {name}") for key, name in TESTS.items())],
    )

    @classmethod
    def from_address(cls, query: QueryDict) -> "QueueForm":
        data = {name: query.get(name, "") for name in cls.base_fields} | {"search": ""}
        with suppress(InvalidToken, ValueError):
            data["search"] = decrypt(query.get(SEALED, ""), salt=SEALED)
        return cls(data)

    @property
    def address(self) -> dict[str, Any]:
        given = {name: value for name in self.fields if (value := self.data.get(name, "").strip()[:200])}
        if search := given.pop("search", ""):
            given[SEALED] = encrypt(search, salt=SEALED)
        return given

    def calls(self, reader: Person) -> QuerySet[StoredCall]:
        if not self.is_valid():
            return StoredCall.objects.none()
        wanted = self.cleaned_data
        calls = review_queue(wanted["why"])
        if wanted["agent"]:
            calls = calls.filter(system=wanted["agent"])
        if wanted["version"]:
            calls = calls.filter(_of_version(wanted["version"]))
        if wanted["test"]:
            calls = calls.filter(**{f"verdicts__{wanted['test']}__in": FAILING})
        return calls.filter(pk__in=_holding(wanted["search"], calls, reader)) if wanted["search"] else calls


def _of_version(typed: str) -> Q:
    key = version_key(typed)
    known = (one.label for system in System.objects.all() for one in versions_of(system))
    same = Q(system_version__in=[label for label in known if version_key(label) == key])
    return same | Q(script_version=key) if key.isdecimal() and len(key) < 10 else same


def _holding(words: str, calls: QuerySet[StoredCall], reader: Person) -> list[int]:
    """The database narrows it down by the stored JSON, where only plain letters are as they were said."""
    plain = [Q(content__icontains=run) for run in re.findall(r"[A-Za-z0-9 ]{2,}", words)]
    near = calls.filter(*plain).order_by()
    found = (
        call.pk
        for call in near.select_related("system").defer("result").iterator(MOST_FOUND)
        if any(words.casefold() in text.casefold() for text in _texts(call))
        and not happened_elsewhere(call, reader)
    )
    number = words.lower().removeprefix("call").strip(" #")
    numbered = [int(number)] if number.isdecimal() and len(number) < 18 else []
    files = UploadedCall.objects.filter(upload__in=Upload.objects.filter(name__icontains=words, calls=1))
    return [*numbered, *files.values_list("call", flat=True)[:MOST_FOUND], *islice(found, MOST_FOUND)]


def _texts(call: StoredCall) -> list[str]:
    return [call.external_id, *(turn["text"] for turn in call.content["turns"])]
