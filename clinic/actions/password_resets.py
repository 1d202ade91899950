"""Ways back in for someone who has forgotten their password."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.authenticators import discard_authenticator
from clinic.actions.lockout import LOCKS
from clinic.actions.notices import notify
from clinic.actions.people import RESET_LIFE, issue_link
from clinic.actions.rate_limits import RESETS, RESETS_FROM_A_NETWORK, TooMany, forget_subject
from clinic.auth.permissions import record_account_event
from clinic.auth.roles import Role
from clinic.mail import NotSent, mail_server_of, send_email
from clinic.models import Clinic, Person
from clinic.realtime.wakeups import queue_after_commit

EMAILED_LINK_LIFE = timedelta(hours=1)
logger = logging.getLogger(__name__)


def ask_for_reset(*, username: str, network: str) -> None:
    """A worker answers it, so that neither the reply nor its timing shows whether the account exists."""
    RESETS_FROM_A_NETWORK.on(network).count()
    with suppress(TooMany):
        RESETS.on(username).count()
        Person.objects.filter(username=username, is_active=True).update(reset_asked_at=timezone.now())
        queue_after_commit("clinic.tasks.send_reset_links")


def claim_reset_requests() -> list[Person]:
    asking = Person.objects.filter(is_active=True).exclude(reset_asked_at=None)
    return [person for person in asking if asking.filter(pk=person.pk).update(reset_asked_at=None)]


def issue_emailed_link(*, person: Person) -> str:
    """Anyone can ask for one, so it leaves the person's other links working. Returns its path."""
    return reverse("join", args=[issue_link(person, life=EMAILED_LINK_LIFE, emailed=True)])


def refer_to_admins(*, person: Person) -> None:
    notify(
        key=f"forgot.{person.pk}.{timezone.now():%F}",
        roles=[Role.ADMIN],
        text=f"Someone asked to reset the password of {person}. Check that it was them before making a link.",
        link=reverse("person_access", args=[person.pk]),
    )


@transaction.atomic
def recover_account(*, person: Person, lost_authenticator: bool) -> str:
    """For whoever has a shell on the server. Returns the token of a link that sets a password."""
    forget_subject(person.username, LOCKS)
    record_account_event(person, "recovered from the command line", by=None)
    if lost_authenticator:
        discard_authenticator(person, by_whom="Someone at the server")
    person.invitations.all().delete()
    return issue_link(person, life=RESET_LIFE)


def answer_reset_requests() -> None:
    for person in claim_reset_requests():
        try:
            _email_link(person)
        except Exception as error:
            if not isinstance(error, NotSent):
                logger.exception("A password reset could not be emailed.")
            refer_to_admins(person=person)


def _email_link(person: Person) -> None:
    """It is no stored page, because the link is a secret."""
    clinic = Clinic.objects.get()
    mail_server = mail_server_of(clinic)
    if not person.email:
        raise NotSent("They have no email address.")
    if not (site := settings.SITE_URL or person.site_address):
        raise NotSent("The site's address is not known.")
    body = (
        f"Someone asked to reset the Waitroom password of {person.username}. "
        f"To choose a new one, open this link. It works once, for an hour.\n\n"
        f"{site}{issue_emailed_link(person=person)}\n\n"
        "If that was not you, do nothing: your password has not changed."
    )
    send_email(mail_server, person.email, f"Reset your password at {clinic.name}", body)
