from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from clinic.models import Clinic
from clinic.queries import clinic_today
from compliance.models import Hold, Incident, Policy, Review, Signature, VendorRecord
from compliance.models.signatures import DECISIONS
from evals.models import StoredCall, System


def policy() -> Policy:
    return Policy.objects.first() or Policy(id=1)


def pending_reviews() -> QuerySet[Review]:
    return Review.objects.filter(completed_at=None, cadence__is_active=True).select_related(
        "cadence__person", "handed_to"
    )


def reviews_with_states() -> list[tuple[Review, str]]:
    today = clinic_today()
    return [(review, review.state_on(today)) for review in pending_reviews()]


def overdue_reviews() -> QuerySet[Review]:
    return pending_reviews().filter(due_on__lt=clinic_today())


def completed_reviews() -> QuerySet[Review]:
    done = Review.objects.exclude(completed_at=None).select_related("cadence", "completed_by")
    return done.order_by("-done_on", "-id")


def unread_in_sample(review: Review) -> QuerySet[StoredCall]:
    return review.sample.filter(reviews=None, text_removed_at=None)


def open_incidents() -> QuerySet[Incident]:
    return Incident.objects.filter(closed_at=None).select_related("system", "owner")


def local_date(moment: datetime) -> str:
    return date_format(timezone.localtime(moment, Clinic.objects.get().zone))


def active_holds() -> QuerySet[Hold]:
    return Hold.objects.filter(released_at=None)


def decisions() -> QuerySet[Signature]:
    return Signature.objects.filter(kind__in=DECISIONS).select_related("system")


def vendor_record(system: System) -> VendorRecord:
    return VendorRecord.objects.filter(system=system).first() or VendorRecord(system=system)
