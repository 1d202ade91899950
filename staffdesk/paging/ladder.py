"""The steps that apply to an alert. Built-in ones fill whatever the clinic's own leave out."""

from clinic.models import Location, Person
from clinic.queries import people_at
from clinic.roles import FRONT_DESK, Role
from intake.models import Escalation
from staffdesk.models import Contact, Step

# An auditor may be an outsider, so is never rung.
ALL_STAFF = (*FRONT_DESK, Role.COMPLIANCE, Role.ADMIN)
# Seconds until all staff are told, and until every contact is.
BUILT_IN: dict[str, tuple[int, int]] = {
    Escalation.Kind.EMERGENCY: (30, 90),
    Escalation.Kind.HUMAN: (300, 900),
}


class Ladder:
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
