"""Who has listened to a voice agent, for its DBC-01 at the launch gate."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from evals.engine.results import FAILING
from evals.models import Listening, StoredCall


@dataclass(frozen=True)
class AudioReview:
    listener: str
    at: datetime
    call: StoredCall

    @property
    def passed(self) -> bool:
        return bool(self.call.judged_at) and self.call.verdicts.get("DBC-01") == "pass"


def confirmed_listenings(calls: QuerySet[StoredCall]) -> QuerySet[Listening]:
    confirmed = Listening.objects.filter(recording__call__in=calls.values("pk")).exclude(confirmed_at=None)
    return confirmed.select_related("listener", "recording__call").order_by("confirmed_at", "id")


def audio_review(calls: QuerySet[StoredCall]) -> AudioReview | None:
    """The latest listening to any of these calls. One that failed is not undone by hearing another call."""
    reviews = [
        AudioReview(each.listener.name, each.confirmed_at, each.recording.call)
        for each in confirmed_listenings(calls)
        if each.confirmed_at and each.recording.call
    ]
    failed = [review for review in reviews if review.call.verdicts.get("DBC-01") in FAILING]
    return next(reversed(failed or [review for review in reviews if review.passed] or reviews), None)
