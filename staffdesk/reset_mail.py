"""Emails a link to whoever forgot their password. It is no stored page, because the link is a secret."""

import logging

from django.conf import settings

from clinic.actions.recovery import claim_reset_requests, issue_emailed_link, refer_to_admins
from clinic.models import Clinic, Person
from staffdesk.models import DeskSettings
from staffdesk.paging.routes import route_to
from staffdesk.paging.transport import NotSent

logger = logging.getLogger(__name__)


def answer_reset_requests() -> None:
    for person in claim_reset_requests():
        try:
            _email_link(person)
        except Exception as error:
            if not isinstance(error, NotSent):
                logger.exception("A password reset could not be emailed.")
            refer_to_admins(person=person)


def _email_link(person: Person) -> None:
    route = route_to(person, DeskSettings.current())
    if not (site := settings.SITE_URL or person.site_address):
        raise NotSent("The site's address is not known.")
    body = (
        f"Someone asked to reset the Waitroom password of {person.username}. "
        f"To choose a new one, open this link. It works once, for an hour.\n\n"
        f"{site}{issue_emailed_link(person=person)}\n\n"
        "If that was not you, do nothing: your password has not changed."
    )
    route.send(f"Reset your password at {Clinic.objects.get().name}", body)
