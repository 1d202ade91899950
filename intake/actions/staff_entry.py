"""The same intake, entered by staff for a patient who would rather not use the assistant."""

from collections.abc import Mapping
from datetime import date

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.models import Location, Person
from clinic.queries import clinic_today, locations_of
from intake.actions.corrections import readable, screen_for_staff
from intake.actions.turns import take_turn
from intake.dialogue.events import Enter, Leave
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry
from intake.models import ScriptVersion, Visit


def enter_visit(
    *,
    location: Location,
    version: ScriptVersion | None,
    entries: Mapping[str, Entry],
    by: Person,
) -> Visit:
    """`entries` go by question key."""
    script = version.script if version else default_script()
    questions = [question for question in script.questions if question.key in entries]
    answers = {question.role: readable(script, question, entries[question.key]) for question in questions}
    born = answers["date_of_birth"].value if "date_of_birth" in answers else ""
    age_days = (clinic_today() - date.fromisoformat(born)).days if born else None
    screened = {
        q.key: (entries[q.key], screen_for_staff(script, q, entries[q.key], age_days)) for q in questions
    }
    with acting(by, *FRONT_DESK):
        if location not in locations_of(by):
            raise Refused(f"You do not work at {location}.")
        visit = Visit.objects.create(
            source=Visit.Source.STAFF,
            entered_by=by,
            location=location,
            version=version,
            started_at=timezone.now(),
        )
        take_turn(visit=visit, event=Enter(by.first_name, screened))
        return take_turn(visit=visit, event=Leave("completed"))
