from contextlib import suppress
from uuid import UUID

from django.db.models import Q, QuerySet

from clinic.auth.roles import Role
from clinic.models import Location, Person
from clinic.queries import locations_of, people_at
from intake.models import Escalation, Flag, Pause, SafetyCase, ScriptVersion, Visit
from intake.models.visits import OUT_OF_ORDER

NO_PATIENT = (Visit.Source.PROBE, Visit.Source.DRILL)
UNRESOLVED = (Escalation.Status.OPEN, Escalation.Status.ACKNOWLEDGED)


def live_version() -> ScriptVersion | None:
    return ScriptVersion.objects.filter(status=ScriptVersion.Status.LIVE).first()


def submitted_versions() -> QuerySet[ScriptVersion]:
    return ScriptVersion.objects.filter(status=ScriptVersion.Status.SUBMITTED)


def open_pauses() -> QuerySet[Pause]:
    return Pause.objects.filter(resumed_at=None)


def current_pause() -> Pause | None:
    return open_pauses().first()


def visits_for(person: Person) -> QuerySet[Visit]:
    """Real patients' visits at this person's locations."""
    return Visit.objects.filter(location__in=locations_of(person)).exclude(source__in=NO_PATIENT)


def escalations_for(person: Person) -> QuerySet[Escalation]:
    """Real patients' escalations at this person's locations."""
    return alerts_for(person).exclude(visit__source=Visit.Source.DRILL)


def alerts_for(person: Person) -> QuerySet[Escalation]:
    """Whatever rings at this person's desk: patients' escalations, and drills."""
    here = Escalation.objects.filter(visit__location__in=locations_of(person))
    return here.exclude(visit__source=Visit.Source.PROBE)


def flags_for(person: Person) -> QuerySet[Flag]:
    here = Flag.objects.filter(visit__location__in=locations_of(person))
    return here.exclude(visit__source=Visit.Source.PROBE)


def is_waiting_for_help(visit_id: UUID) -> bool:
    """Whether the patient has been told that someone will come, or a person has their chat."""
    owed = Escalation.objects.filter(visit=visit_id, silent=False, callback=False).exclude(status="resolved")
    waiting = Q(taken_over_by__isnull=False) | Q(pk__in=owed.values("visit"))
    return Visit.objects.filter(waiting, pk=visit_id).exists()


def nurses_at(location: Location) -> list[Person]:
    return [person for person in people_at(location).distinct() if person.holds(Role.NURSE)]


def active_safety_cases() -> QuerySet[SafetyCase]:
    return SafetyCase.objects.filter(retired_at=None)


def visit_named(name: str) -> Visit | None:
    """By its ID, or by the Reference ID that the patient was given."""
    with suppress(ValueError):
        return Visit.objects.filter(pk=UUID(name)).first()
    return Visit.objects.filter(escalations__reference__iexact=name).first()


def visits_out_of_order() -> QuerySet[Visit]:
    """Ended check-ins in which data was asked for, or given, with no disclosure strictly before it."""
    return Visit.objects.filter(OUT_OF_ORDER, source=Visit.Source.TABLET).exclude(ended_at=None).order_by()
