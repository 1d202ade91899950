"""A save knows what it saw: each form carries the values that its page was drawn from.

`{% guard %}` puts them in the form. A view that edits something asks `can_save`, and a button's view calls
`require_current`. Saves to one address take turns (see submissions.py), so no other comes between the check
and the write.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cryptography.fernet import InvalidToken
from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

from clinic.auth.credentials import decrypt, encrypt
from clinic.exceptions import Refused

GUARD = "guard"
STALE = "Nothing was saved, because this changed after you opened the page."


@dataclass(frozen=True)
class Conflict:
    """Something that was saved while the form was open."""

    label: str
    saved: str
    # None if they did not change it.
    yours: str | None = None


def guard_for(request: HttpRequest) -> str:
    """It differs each time, so it also tells one drawing of a form from the next."""
    return encrypt(json.dumps(getattr(request, "revision", {})), salt=GUARD)


def note_revision(request: HttpRequest, values: Mapping[str, Any]) -> dict[str, str]:
    """For a page whose buttons post to a view that calls `require_current` with the same values."""
    revision = {key: _comparable(value) for key, value in values.items()}
    request.revision = getattr(request, "revision", {}) | revision  # type: ignore[attr-defined]
    return revision


def require_current(request: HttpRequest, values: Mapping[str, Any]) -> None:
    """The keys name what changed, so they are labels. The page that they return to shows how it stands."""
    seen = _seen(request)
    if changed := [key for key, now in note_revision(request, values).items() if seen.get(key, "") != now]:
        raise Refused(f"{STALE} Look at it again. What changed: {', '.join(changed)}.")


def can_save(request: HttpRequest, form: forms.BaseForm, shown: Mapping[str, Any] | None = None) -> bool:
    return is_current(request, form, shown) and form.is_valid()


def is_current(request: HttpRequest, form: forms.BaseForm, shown: Mapping[str, Any] | None = None) -> bool:
    """Whether it was posted from a page that had `form.initial` and `shown`, which goes by label.

    If not, the form gets an error and its `conflicts`. It keeps what was typed, and takes on the changes
    to fields that were left alone, so that saving again loses nobody's work.
    """
    shown = shown or {}
    initial = {key: _as_drawn(form, key, value) for key, value in form.initial.items()}
    now = note_revision(request, {**initial, **shown})
    if not form.is_bound:
        return False
    seen = _seen(request)
    changed = [key for key in {**now, **form.fields} if seen.get(key, "") != now.get(key, "")]
    typed = {key: _comparable(_as_drawn(form, key, form[key].data)) for key in changed if key in form.fields}
    changed = [key for key in changed if key not in typed or typed[key] != now.get(key, "")]
    if not changed:
        return True
    merged = request.POST.copy()
    conflicts = []
    for key in changed:
        if key in shown:
            conflicts.append(Conflict(key, str(shown[key] or "")))
        elif key in typed:
            conflicts.append(_merge(form[key], merged, edited=typed[key] != seen.get(key, "")))
    form.data, form.conflicts = merged, conflicts  # type: ignore[attr-defined]
    form.full_clean()
    form.add_error(None, f"{STALE} Check it as it is now, then try again.")
    return False


def _merge(field: forms.BoundField, merged: QueryDict, *, edited: bool) -> Conflict:
    saved = field.field.prepare_value(field.initial)
    label = getattr(field.field, "full_label", field.label)
    conflict = Conflict(str(label), _in_words(field, saved), _in_words(field, field.data) if edited else None)
    if not edited:
        merged.setlist(field.html_name, saved if isinstance(saved, list) else [saved])
    return conflict


def _seen(request: HttpRequest) -> dict[str, str]:
    try:
        return json.loads(decrypt(request.POST.get(GUARD, ""), salt=GUARD))
    except (InvalidToken, ValueError):
        return {}


def _as_drawn(form: forms.BaseForm, name: str, value: Any) -> Any:
    """As the browser would send it back untouched."""
    field = form.fields.get(name)
    if not field or isinstance(value, bool):
        return value
    return field.widget.format_value(field.prepare_value(value))


def _comparable(value: Any) -> str:
    if isinstance(value, list | tuple | QuerySet):
        return "\n".join(sorted(map(_comparable, value)))
    if isinstance(value, Model):
        return str(value.pk)
    return "" if value is None or value is False else str(value).replace("\r\n", "\n").strip()


def _in_words(field: forms.BoundField, value: Any) -> str:
    if isinstance(field.field, forms.BooleanField):
        return "Yes" if value else "No"
    drawn = field.field.widget.format_value(value) or ""
    if isinstance(field.field, forms.ChoiceField):
        return ", ".join(str(label) for choice, label in field.field.choices if str(choice) in drawn)  # type: ignore[union-attr, misc]
    return str(drawn)
