"""A restore brings back the people, sign-ins, tokens and tablets that were revoked after its backup."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.sessions.models import Session
from django.db import transaction

from clinic.actions.ledger import append_to_ledger
from clinic.actions.people import save_person
from clinic.actions.tablets import revoke_tablet
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import ApiToken, Clinic, Invitation, Person, Tablet
from clinic.queries import lock_clinic

WAITING = "This site was restored from a backup. An admin must sign in and confirm who still has access."


@transaction.atomic
def note_restore(*, made_at: datetime, keep_access: bool) -> None:
    append_to_ledger(kind="restore", subject=made_at.isoformat(), facts={"access_kept": keep_access})
    if not keep_access:
        Clinic.objects.update(restored_from=made_at)
        Session.objects.all().delete()
        Invitation.objects.all().delete()
        Tablet.objects.update(code_digest="", code_expires_at=None)


def confirm_access(
    *, people: Collection[Person], tokens: Collection[ApiToken], tablets: Collection[Tablet], by: Person
) -> None:
    """Whoever and whatever is not named loses its access."""
    with acting(by, Role.ADMIN):
        clinic = lock_clinic()
        if not clinic.restored_from:
            raise Refused(
                "Another admin has already confirmed access. Make any further changes under Set-up."
            )
        leavers = [one for one in Person.objects.filter(is_active=True) if one != by and one not in people]
        for person in leavers:
            person.is_active = False
            save_person(person=person, locations=list(person.locations.all()), by=by)
        revoked = ApiToken.objects.exclude(pk__in=[token.pk for token in tokens]).delete()[0]
        lost = [tablet for tablet in Tablet.objects.exclude(token_digest="") if tablet not in tablets]
        for tablet in lost:
            revoke_tablet(tablet=tablet, by=by)
        facts = {
            "by": by.username,
            "people": [one.username for one in leavers],
            "tokens": revoked,
            "tablets": len(lost),
        }
        append_to_ledger(kind="access_confirmed", subject=clinic.restored_from.isoformat(), facts=facts)
        clinic.restored_from = None
        clinic.save()
