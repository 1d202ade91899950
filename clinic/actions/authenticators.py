"""Two-step sign-in: an authenticator app, and recovery codes for when it is lost."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.lockout import report_failure
from clinic.actions.notices import notify
from clinic.actions.rate_limits import CODES, CODES_IN_A_DAY, attempt
from clinic.actions.sessions import end_sessions
from clinic.actions.tokens import revoke_all_api_tokens
from clinic.auth import totp
from clinic.auth.credentials import code_digest, decrypt, encrypt, spoken_code
from clinic.auth.permissions import acting, record_account_event
from clinic.auth.roles import EVERYONE, Role
from clinic.exceptions import Refused
from clinic.models import Authenticator, Person
from clinic.queries import needs_two_steps

RECOVERY_CODES = 8


def add_authenticator(*, key: str, code: str, by: Person) -> list[str]:
    """Replaces any earlier one, and ends the sessions opened without it. Returns their recovery codes."""
    step = totp.step_of(code, key, timezone.now())
    if step is None:
        raise Refused("That is not the app's code. If it keeps failing, check the time on your phone.")
    codes = [spoken_code("AAA-999-AAA-999") for _ in range(RECOVERY_CODES)]
    with acting(by, *EVERYONE):
        end_sessions(by)
        Authenticator.objects.filter(person=by).delete()
        digests = [code_digest(code) for code in codes]
        Authenticator.objects.create(
            person=by, encrypted_key=encrypt(key), last_step=step, recovery_digests=digests
        )
    return codes


def check_code(*, person: Person, code: str) -> None:
    """Takes the app's code or a recovery code. Neither works twice."""
    recent = CODES.on(person.username)
    daily = CODES_IN_A_DAY.on(person.username)
    with attempt(daily, recent):
        if not _use_code(person, code):
            report_failure(person, "code", locked=recent.is_reached() or daily.is_reached())
            raise Refused("That code is wrong, or has been used. Wait for the app's next one.")
    recent.clear()


def remove_own_authenticator(*, by: Person) -> None:
    with acting(by, *EVERYONE):
        if needs_two_steps(by):
            raise Refused("Your roles need two-step sign-in, so it cannot be turned off.")
        Authenticator.objects.filter(person=by).delete()


def reset_authenticator(*, person: Person, by: Person) -> None:
    """For a lost phone, which may also hold a session or a token."""
    with acting(by, Role.ADMIN):
        if person == by:
            raise Refused(
                "Replace your own authenticator on your account page, which asks for your password."
            )
        discard_authenticator(person, by_whom=by.name)


def discard_authenticator(person: Person, *, by_whom: str) -> None:
    end_sessions(person)
    revoke_all_api_tokens(person=person)
    Authenticator.objects.filter(person=person).delete()
    notify(
        key=f"two-step.{person.pk}.{person.session_epoch}",
        people=[person],
        text=f"{by_whom} reset your two-step sign-in. If you did not ask for that, tell compliance.",
    )


@transaction.atomic
def _use_code(person: Person, code: str) -> bool:
    device = Authenticator.objects.select_for_update().filter(person=person).first()
    if not device:
        return False
    if code_digest(code) in device.recovery_digests:
        device.recovery_digests.remove(code_digest(code))
        left = len(device.recovery_digests)
        record_account_event(person, "used a recovery code", by=person)
        text = f"You used a recovery code, which leaves {left}. If your phone is lost, set up a new one."
        notify(key=f"recovery.{device.pk}.{left}", people=[person], text=text, link=reverse("account"))
    elif (
        step := totp.step_of(code, decrypt(device.encrypted_key), timezone.now())
    ) and step > device.last_step:
        device.last_step = step
    else:
        return False
    device.save()
    return True
