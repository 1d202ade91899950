"""Every check of a password, so that each one counts towards lockout.

An account has one count for strangers, and one for the browsers of each member of staff. Every wrong password
adds to the strangers' count, but only its own count stops a known browser. So nobody outside can lock the
desk's computer out.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password

from clinic.actions.lockout import report_failure
from clinic.actions.rate_limits import PASSWORDS, SIGN_INS, TooMany, attempt
from clinic.auth.permissions import acting, record_account_event
from clinic.auth.roles import EVERYONE
from clinic.exceptions import Refused
from clinic.models import Person


def check_credentials(*, username: str, password: str, network: str, voucher: Person | None) -> Person:
    """An unknown username gets the same answers as a real one, lockout included."""
    with attempt(SIGN_INS.on(voucher.pk if voucher else network)), _guessing(username, voucher):
        person = authenticate(username=username, password=password)
        if not isinstance(person, Person):
            raise Refused("That username and password do not match. Both are case-sensitive.")
    return person


def confirm_password(*, person: Person, password: str, otherwise: str = "") -> None:
    """For someone who is signed in. Call it outside any transaction, which would roll the count back."""
    with _guessing(person.username, voucher=person):
        if not person.check_password(password):
            raise Refused(f"That is not your password. {otherwise}".strip())


def change_password(*, password: str, by: Person) -> None:
    """It ends their other sessions, because each is bound to the old one."""
    store_password(hashed=make_password(password), by=by)


def store_password(*, hashed: str, by: Person) -> None:
    """Hash outside any transaction: it can take a second, and on SQLite a call for help would wait for it."""
    with acting(by, *EVERYONE):
        by.password = hashed
        by.reset_asked_at = None
        by.save(update_fields=["password", "reset_asked_at"])
        by.invitations.all().delete()
        record_account_event(by, "chose a new password", by=by)


@contextmanager
def _guessing(username: str, voucher: Person | None) -> Iterator[None]:
    strangers = PASSWORDS.on(username)
    own = PASSWORDS.on(username, voucher.pk) if voucher else strangers
    with attempt(own):
        try:
            yield
        except Refused:
            if voucher:
                with suppress(TooMany):
                    strangers.count()
            if person := Person.objects.filter(username=username).first():
                report_failure(person, "password", locked=own.is_reached())
            raise
    own.clear()
    strangers.clear()
