"""Who is locked out, telling people so, and letting them back in."""

from django.urls import reverse
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.actions.rate_limits import CODES, CODES_IN_A_DAY, PASSWORDS, forget_subject
from clinic.auth.credentials import keyed_digest
from clinic.auth.permissions import acting, record_account_event
from clinic.auth.roles import Role
from clinic.models import Person

LOCKS = (PASSWORDS, CODES, CODES_IN_A_DAY)


def locked_out() -> set[Person]:
    subjects = {tally.subject for limit in LOCKS for tally in limit.reached()}
    return {person for person in Person.objects.all() if keyed_digest(person.username) in subjects}


def report_failure(person: Person, what: str, *, locked: bool) -> None:
    record_account_event(person, f"wrong {what}{', and locked out' * locked}", by=None)
    if locked:
        key = f"locked.{person.pk}.{what}.{timezone.now():%F}"
        text = f"Your account was locked after too many wrong {what}s. If that was not you, tell an admin."
        notify(key=key, people=[person], text=text)
        text = f"{person} was locked out after too many wrong {what}s."
        notify(key=key, roles=[Role.ADMIN], text=text, link=reverse("person_access", args=[person.pk]))


def unlock(*, person: Person, by: Person) -> None:
    with acting(by, Role.ADMIN):
        forget_subject(person.username, LOCKS)
        record_account_event(person, "unlocked", by=by)
