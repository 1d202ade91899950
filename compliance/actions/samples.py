"""The weekly sample is drawn for the reviewer, who can neither choose it nor draw again."""

from datetime import timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.models import Person
from compliance.models import Review
from compliance.queries import completed_reviews
from evals.assistant import happened_elsewhere
from evals.models import StoredCall, System
from evals.queries import production_calls

SAMPLE_SIZE = 5


def draw_sample(*, review: Review, by: Person) -> None:
    """Five for each agent that had calls since the last review, or as many as nobody has reviewed yet."""
    if review.cadence.key != "sample" or review.completed_at:
        return
    now = timezone.now()
    previous = completed_reviews().filter(cadence=review.cadence).first()
    since = previous.completed_at if previous else now - timedelta(days=30)
    with acting(by, Role(review.cadence.role)):
        Review.objects.select_for_update().get(pk=review.pk)
        for system in System.objects.all():
            wanted = SAMPLE_SIZE - review.sample.filter(system=system).count()
            calls = production_calls(system).filter(monitored=True, occurred_at__lte=now, reviews=None)
            fresh = calls.exclude(pk__in=review.sample.values("pk"))
            drawn = _readable(fresh.filter(occurred_at__gte=since).order_by("?"), wanted, by)
            if drawn:
                # A quiet week is made up from the latest calls before it.
                drawn += _readable(
                    fresh.filter(occurred_at__lt=since, text_removed_at=None), wanted - len(drawn), by
                )
            review.sample.add(*drawn)


def _readable(calls: QuerySet[StoredCall], wanted: int, by: Person) -> list[StoredCall]:
    """A reviewer could never finish a sample that held a check-in from a location not their own."""
    rows = calls.only("system", "run", "external_id").iterator()
    return list(islice((call for call in rows if not happened_elsewhere(call, by)), wanted))


def unread_in_sample(review: Review) -> QuerySet[StoredCall]:
    return review.sample.filter(reviews=None, text_removed_at=None)
