from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK, Role
from clinic.exceptions import Refused
from clinic.models import Location, Person
from clinic.queries import locations_of
from intake.actions.drills import raise_drill
from intake.models import Escalation
from staffdesk.actions.ladder import climb_at_once
from staffdesk.models import Drill

MAY_DRILL = (*FRONT_DESK, Role.COMPLIANCE, Role.ADMIN)


def start_drill(*, location: Location, by: Person, sends_pages: bool = True) -> Drill:
    """The drill is complete when someone acknowledges its escalation."""
    with acting(by, *MAY_DRILL):
        if not locations_of(by).filter(pk=location.pk).exists():
            raise Refused(f"You do not work at {location}, so you cannot start a drill there.")
        Location.objects.select_for_update(no_key=True).get(pk=location.pk)
        if Drill.objects.filter(location=location, escalation__status=Escalation.Status.OPEN).exists():
            raise Refused(f"A drill is already ringing at {location}. Someone must acknowledge it first.")
        escalation = raise_drill(location=location)
        if sends_pages:
            climb_at_once(escalation)
        return Drill.objects.create(
            escalation=escalation,
            location=location,
            started_by=by,
            started_at=escalation.raised_at,
            sends_pages=sends_pages,
        )
