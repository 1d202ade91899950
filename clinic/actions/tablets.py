from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from clinic.actions.rate_limits import PAIRINGS, attempt, forget_all
from clinic.auth.credentials import code_digest, digest_of, new_token, spoken_code
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Location, Person, Tablet
from clinic.realtime.wakeups import wake_after_commit

CODE_LIFE = timedelta(minutes=10)


def issue_pairing_code(*, tablet: Tablet, by: Person) -> str:
    """Saves the tablet if it is new. Whatever is paired keeps working until the code is used."""
    code = spoken_code("AAA-999-AAA-999")
    with acting(by, Role.ADMIN):
        tablet.code_digest = code_digest(code)
        tablet.code_expires_at = timezone.now() + CODE_LIFE
        tablet.save(update_fields=["code_digest", "code_expires_at"] if tablet.pk else None)
        # Whoever was guessing from the waiting room's network must not keep this code from working.
        forget_all(PAIRINGS)
    return code


def redeem_pairing_code(*, code: str, network: str) -> str:
    with attempt(PAIRINGS.on(network)), transaction.atomic():
        waiting = Tablet.objects.select_for_update().filter(code_expires_at__gt=timezone.now())
        if tablet := waiting.filter(code_digest=code_digest(code)).first():
            return _pair(tablet)
        raise Refused("That code is wrong or has expired. An admin can make a new one under Set-up.")


@transaction.atomic
def add_paired_tablet(*, name: str, location: Location) -> str:
    """For whoever has a shell on the server, and for the demo. Returns the tablet's token."""
    return _pair(Tablet(name=name, location=location))


def revoke_tablet(*, tablet: Tablet, by: Person) -> None:
    with acting(by, Role.ADMIN):
        tablet.token_digest = tablet.code_digest = ""
        tablet.code_expires_at = None
        tablet.revoked_at = timezone.now()
        tablet.save()
        wake_after_commit(tablet.group)


def update_tablet(*, tablet: Tablet, by: Person) -> None:
    """A visit that is on its screen stays at the location where it began."""
    with acting(by, Role.ADMIN):
        tablet.save(update_fields=["name", "location"])
        wake_after_commit(tablet.group)


def remove_tablet(*, tablet: Tablet, by: Person) -> None:
    tablet.removed_at = timezone.now()
    revoke_tablet(tablet=tablet, by=by)


def _pair(tablet: Tablet) -> str:
    token = new_token()
    tablet.token_digest = digest_of(token)
    tablet.code_digest = ""
    tablet.paired_at = timezone.now()
    tablet.code_expires_at = None
    tablet.revoked_at = None
    tablet.save()
    wake_after_commit(tablet.group)
    return token
