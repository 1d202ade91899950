"""How each recipient is reached, and whether that is known to work."""

from collections.abc import Iterable
from contextlib import suppress

from cryptography.fernet import InvalidToken
from django.db.models import Max, Q

from clinic.credentials import decrypt
from clinic.models import Location, Person
from intake.models import Escalation
from staffdesk.models import Contact, DeskSettings, Page
from staffdesk.paging.ladder import Ladder, all_staff_at
from staffdesk.paging.transport import Route, Unreachable

NO_MAIL = "No mail server is set up."
Recipient = Contact | Person


def route_to(recipient: Recipient | None, settings: DeskSettings) -> Route:
    try:
        if isinstance(recipient, Contact):
            address = decrypt(recipient.address)
            if not recipient.by_email:
                return Route(address)
        else:
            address = recipient.email if recipient and recipient.is_active else ""
        if not settings.mail_url:
            raise Unreachable(NO_MAIL)
        if not address:
            raise Unreachable("They have no email address.")
        return Route(address, decrypt(settings.mail_url))
    except InvalidToken:
        raise Unreachable("The address was saved under another secret key. Enter it again.") from None


def routes_to(recipients: Iterable[Recipient]) -> list[Route]:
    """Leaves out those who have none."""
    settings, routes = DeskSettings.current(), []
    for recipient in recipients:
        with suppress(Unreachable):
            routes.append(route_to(recipient, settings))
    return routes


def delivered_page(location: Location) -> Page | None:
    """The latest that reached someone on this location's ladder, at an address that has not failed since."""
    steps = Ladder().steps_for(location.pk, Escalation.Kind.EMERGENCY)
    routes = routes_to([*all_staff_at(location), *(step.contact for step in steps if step.contact)])
    tried = Page.objects.filter(
        Q(status=Page.Status.SENT) | ~Q(problem=""), route__in=[r.digest for r in routes]
    )
    latest = tried.order_by().values("route").annotate(latest=Max("id")).values("latest")
    return Page.objects.filter(pk__in=latest, status=Page.Status.SENT).first()


def locations_that_page_nobody() -> list[Location]:
    """Of those with a tablet."""
    in_use = Location.objects.filter(tablets__token_digest__gt="").distinct()
    return [location for location in in_use if not delivered_page(location)]
