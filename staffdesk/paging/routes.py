"""Who each step of the ladder tells, how they are reached, and whether that is known to work."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Max, Q

from clinic.auth.roles import FRONT_DESK, Role
from clinic.mail import Unreachable, decrypted, mail_server_of
from clinic.models import Clinic, Location, Person
from clinic.queries import people_at
from intake.models import Escalation
from staffdesk.models import Contact, PagerMessage, Step
from staffdesk.paging.transport import Route

# An auditor may be an outsider, so is never rung.
ALL_STAFF = (*FRONT_DESK, Role.COMPLIANCE, Role.ADMIN)
# Seconds until all staff are told, and until every contact is.
BUILT_IN: dict[str, tuple[int, int]] = {
    Escalation.Kind.EMERGENCY: (30, 90),
    Escalation.Kind.HUMAN: (300, 900),
}
Recipient = Contact | Person


class Ladder:
    """Built-in steps fill whatever the clinic's own leave out."""

    def __init__(self) -> None:
        self.steps = list(Step.objects.select_related("contact", "location"))
        self.contacts = list(Contact.objects.all())

    def steps_for(self, location_id: int, kind: str) -> list[Step]:
        """Soonest first. A built-in step has no `pk`."""
        here = [step for step in self.steps if step.location_id in (None, location_id)]
        is_request = kind == Escalation.Kind.HUMAN
        steps = [step for step in here if step.includes_requests or not is_request]
        if is_request and steps:
            return steps
        staff_seconds, contact_seconds = BUILT_IN[kind]
        if all(step.contact for step in steps):
            steps.append(Step(after_seconds=staff_seconds))
        if not any(step.contact for step in here):
            steps += [Step(after_seconds=contact_seconds, contact=contact) for contact in self.contacts]
        return sorted(steps, key=lambda step: step.after_seconds)


def all_staff_at(location: Location) -> list[Person]:
    return [person for person in people_at(location).distinct() if person.holds(*ALL_STAFF)]


def route_to(recipient: Recipient | None, clinic: Clinic) -> Route:
    if isinstance(recipient, Contact):
        address = decrypted(recipient.address)
        if not recipient.by_email:
            return Route(address)
    else:
        address = recipient.email if recipient and recipient.is_active else ""
    mail_server = mail_server_of(clinic)
    if not address:
        raise Unreachable("They have no email address.")
    return Route(address, mail_server)


def routes_to(recipients: Iterable[Recipient]) -> list[Route]:
    """Leaves out those who have none."""
    clinic = Clinic.objects.get()
    routes = []
    for recipient in recipients:
        with suppress(Unreachable):
            routes.append(route_to(recipient, clinic))
    return routes


def delivered_page(location: Location) -> PagerMessage | None:
    """The latest that reached someone on this location's ladder, at an address that has not failed since."""
    steps = Ladder().steps_for(location.pk, Escalation.Kind.EMERGENCY)
    routes = routes_to([*all_staff_at(location), *(step.contact for step in steps if step.contact)])
    tried = PagerMessage.objects.filter(
        Q(status=PagerMessage.Status.SENT) | ~Q(problem=""), route__in=[r.digest for r in routes]
    )
    latest = tried.order_by().values("route").annotate(latest=Max("id")).values("latest")
    return PagerMessage.objects.filter(pk__in=latest, status=PagerMessage.Status.SENT).first()


def locations_that_page_nobody() -> list[Location]:
    """Of those with a tablet."""
    in_use = Location.objects.filter(tablets__token_digest__gt="").distinct()
    return [location for location in in_use if not delivered_page(location)]
