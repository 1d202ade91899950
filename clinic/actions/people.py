from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.actions.passwords import store_password
from clinic.actions.rate_limits import PASSWORDS, forget_subject
from clinic.actions.sessions import end_sessions
from clinic.actions.tokens import revoke_all_api_tokens
from clinic.auth.credentials import digest_of, new_token
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Invitation, Location, Person
from clinic.queries import needs_two_steps, open_invitation
from clinic.realtime.wakeups import DESKS, wake_after_commit

INVITATION_LIFE = timedelta(days=7)
RESET_LIFE = timedelta(days=1)
EDITABLE = ["name", "username", "email", "roles", "is_active"]


def save_person(*, person: Person, locations: Iterable[Location] = (), by: Person) -> Person:
    with acting(by, Role.ADMIN):
        # Locking everyone stops two admins from each removing the other.
        stored = {other.pk: other for other in Person.objects.select_for_update().order_by("pk")}
        if before := stored.get(person.pk):
            _keep_an_admin(before, person, stored.values())
            person.save(update_fields=EDITABLE)
            _withdraw_access(before, person)
        else:
            person.set_unusable_password()
            person.save()
        person.locations.set(locations)
        wake_after_commit(DESKS)
    return person


def invite_person(*, person: Person, by: Person) -> str:
    """Returns the token of a link that lets them choose a password. Any earlier link stops working."""
    with acting(by, Role.ADMIN):
        if not person.is_active:
            raise Refused(f"{person} is not allowed to sign in, so a link would not work.")
        person.invitations.all().delete()
        is_reset = person.has_usable_password()
        return issue_link(person, life=RESET_LIFE if is_reset else INVITATION_LIFE, by=by)


def issue_link(person: Person, *, life: timedelta, by: Person | None = None, emailed: bool = False) -> str:
    token = new_token()
    Invitation.objects.create(
        person=person,
        issued_by=by,
        emailed=emailed,
        digest=digest_of(token),
        expires_at=timezone.now() + life,
    )
    return token


def accept_invitation(*, token: str, password: str) -> Person:
    hashed = make_password(password)
    with transaction.atomic():
        link = open_invitation(token)
        if not link or not link.person or not Invitation.objects.select_for_update().filter(pk=link.pk):
            raise Refused("This link has been used or has expired. Ask an admin for a new one.")
        person = link.person
        if link.issued_by and person.has_usable_password():
            text = f"Your password was reset with a link from {link.issued_by}."
            text += " If that was not you, tell your compliance officer."
            notify(key=f"reset.{link.pk}", people=[person], text=text)
        store_password(hashed=hashed, by=person)
        revoke_all_api_tokens(person=person)
        forget_subject(person.username, [PASSWORDS])
    return person


def _keep_an_admin(before: Person, person: Person, everyone: Iterable[Person]) -> None:
    others = [other for other in everyone if other != person and other.has_usable_password()]
    if before.holds(Role.ADMIN) and not any(one.holds(Role.ADMIN) for one in (person, *others)):
        raise Refused("The clinic needs an admin who can sign in. Make someone else an admin first.")


def _withdraw_access(before: Person, person: Person) -> None:
    """What is ended here stays ended, even if the change is undone."""
    if before.is_active and not person.is_active:
        end_sessions(person)
        revoke_all_api_tokens(person=person)
        person.invitations.all().delete()
    elif needs_two_steps(person) and not needs_two_steps(before) and not before.has_authenticator:
        # Their sessions and tokens were got with a password alone.
        end_sessions(person)
        revoke_all_api_tokens(person=person)
    # Whoever made a link may have kept it, and an old mailbox may have a new owner.
    stale = Q(issued_by=person) if before.holds(Role.ADMIN) and not person.holds(Role.ADMIN) else Q(pk=None)
    if before.email != person.email:
        stale |= Q(person=person, emailed=True)
    Invitation.objects.filter(stale).delete()
