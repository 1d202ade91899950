"""Role checks for views and actions, and the audit log's record of who acted or looked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from auditlog.context import auditlog_value, set_actor
from auditlog.models import LogEntry
from auditlog.signals import accessed
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponseBase

from clinic.auth.roles import Role
from clinic.models import Person

View = Callable[..., HttpResponseBase]


class StaffRequest(HttpRequest):
    user: Person


def require(person: Person, *roles: Role) -> None:
    if not person.holds(*roles):
        raise PermissionDenied(f"This needs the {' or '.join(roles)} role.")


def require_self_or_admin(person: Person, *, by: Person) -> None:
    if person != by:
        require(by, Role.ADMIN)


def for_roles(*roles: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: StaffRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            require(request.user, *roles)
            return view(request, *args, **kwargs)

        guarded.roles = roles  # type: ignore[attr-defined]
        return guarded

    return decorate


@contextmanager
def acting(by: Person, *roles: Role) -> Iterator[None]:
    """One transaction, by a person who holds one of the roles, audited under their name."""
    require(by, *roles)
    with transaction.atomic(), _audited_as(by):
        yield


def record_opening(record: Model, *, by: Person) -> None:
    with _audited_as(by):
        accessed.send(type(record), instance=record)


def record_download(record: Model, what: str, *, by: Person | None) -> None:
    """For a file that is made from many records. `by` is None for the shell."""
    with _audited_as(by):
        LogEntry.objects.log_create(record, action=LogEntry.Action.ACCESS, changes={"download": ["", what]})


def record_account_event(person: Person, event: str, *, by: Person | None) -> None:
    """For what changes no audited field, such as a sign-in. `by` is None for a stranger or the shell."""
    with _audited_as(by):
        LogEntry.objects.log_create(person, action=LogEntry.Action.UPDATE, changes={"account": ["", event]})


@contextmanager
def _audited_as(person: Person | None) -> Iterator[None]:
    # Nested inside the middleware's own, set_actor would leak a signal receiver on every request.
    if context := auditlog_value.get(None):
        outer = context.get("actor")
        context["actor"] = person
        try:
            yield
        finally:
            context["actor"] = outer
        return
    restore = auditlog_value.set({})
    try:
        with set_actor(person):
            yield
    finally:
        auditlog_value.reset(restore)
