"""The weekly sample is drawn for the reviewer, who can neither choose it nor draw again."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from random import SystemRandom

from django.db.models import Q
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.models import Person
from compliance.models import Review
from compliance.monitoring.rates import Window
from compliance.queries import completed_reviews
from evals.assistant import happened_elsewhere
from evals.models import StoredCall, System
from evals.queries import production_calls

EVERY_CALL = Q()
LOOK_BACK = 1000


def draw_sample(*, review: Review, among: Q = EVERY_CALL, by: Person) -> None:
    """Some of each agent that had calls since the last review, from those that nobody has reviewed yet."""
    if review.cadence.key != "sample" or review.completed_at:
        return
    now = timezone.now()
    previous = completed_reviews().filter(cadence=review.cadence).first()
    since = (previous and previous.completed_at) or now - timedelta(days=30)
    with acting(by, Role(review.cadence.role)):
        Review.objects.select_for_update().get(pk=review.pk)
        for system in System.objects.all():
            drawn = set(review.sample.filter(system=system).values_list("pk", flat=True))
            if (wanted := review.cadence.sample_size - len(drawn)) <= 0:
                continue
            calls = production_calls(system).filter(among, monitored=True, occurred_at__lte=now)
            week = Window(since, now, open_ended=True)
            # Old calls that have only just arrived are new to the reviewer.
            recent = [
                pk
                for some in (week.of(calls), week.late_of(calls))
                for pk in some.order_by().values_list("pk", flat=True)
            ]
            SystemRandom().shuffle(recent)
            # A quiet week is made up from the latest calls before it.
            earlier = calls.filter(occurred_at__lt=since).values_list("pk", flat=True)[:LOOK_BACK]
            fresh = (pk for pk in dict.fromkeys([*recent, *(earlier if recent else ())]) if pk not in drawn)
            review.sample.add(*islice(_readable(fresh, by), wanted))


def _readable(candidates: Iterator[int], by: Person) -> Iterator[StoredCall]:
    """A reviewer could never finish a sample that held a check-in from a location not their own."""
    while some := list(islice(candidates, 100)):
        unread = StoredCall.objects.filter(reviews=None, text_removed_at=None)
        calls = unread.only("system", "run", "external_id").in_bulk(some)
        yield from (calls[pk] for pk in some if pk in calls and not happened_elsewhere(calls[pk], by))
