from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.utils import timezone

from clinic.models import Location, Person
from clinic.queries import locations_of
from intake.models import Answer, Escalation, Flag
from intake.queries import UNRESOLVED, escalations_for
from staffdesk.models import Climb, Drill, Fault


def ringing_alerts() -> QuerySet[Escalation]:
    """Those that nobody has taken, or that were taken and left unresolved past their reminder."""
    unresolved = Escalation.objects.filter(status__in=UNRESOLVED)
    return unresolved.filter(Q(status=Escalation.Status.OPEN) | Q(reminder_due__lte=timezone.now()))


def latest_round() -> Prefetch:
    """An alert's `climbs`, without those of earlier rounds."""
    later = Climb.objects.filter(escalation=OuterRef("escalation"), round__gt=OuterRef("round"))
    return Prefetch("climbs", Climb.objects.filter(~Exists(later)).prefetch_related("pages"))


def latest_drill(location: Location) -> Drill | None:
    """The latest one there that a person acknowledged."""
    answered = Drill.objects.filter(location=location, escalation__acknowledged_at__isnull=False)
    return answered.select_related("escalation").first()


def drills_for(person: Person) -> QuerySet[Drill]:
    return Drill.objects.filter(location__in=locations_of(person))


def faults_for(person: Person) -> QuerySet[Fault]:
    here = Q(location=None) | Q(location__in=locations_of(person))
    return Fault.objects.filter(here, raised_at__isnull=False, cleared_at=None)


def callbacks_for(person: Person) -> QuerySet[Escalation]:
    """Soonest due first, each with the `phone` that the patient gave, and whether to be `discreet`."""
    phone = Answer.objects.filter(visit=OuterRef("visit"), role="phone", status=Answer.Status.GIVEN)
    owed = escalations_for(person).filter(callback=True, status__in=UNRESOLVED)
    number = Subquery(phone.annotate(number=KT("items__0__text")).values("number"))
    return owed.annotate(phone=number, discreet=may_be_unsafe()).order_by("callback_due", "id")


def may_be_unsafe(visit: str = "visit") -> Any:
    """Whether the visit in this field has words that someone close to the patient must not learn of."""
    here = {"visit": OuterRef(visit)}
    return (
        Exists(Escalation.objects.filter(**here, silent=True))
        | Exists(Flag.objects.filter(**here, private=True))
        | Exists(Answer.objects.filter(**here).exclude(private_words=""))
    )
