"""What the sample clinic's compliance officer did in those weeks."""

from datetime import date, datetime, timedelta
from time import sleep

from django.db import transaction

from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from compliance.actions.incidents import close_incident, report_incident, update_incident
from compliance.models import Incident, Review
from compliance.queries import pending_reviews
from evals.actions.reviews import review_call
from evals.models import StoredCall
from evals.presenters.withheld import sentences_of
from evals.queries import our_system
from waitroom.demo.history.clock import back_at, on_day
from waitroom.demo.sample import PASSWORD, SAMPLE, STORY, person
from waitroom.demo.upkeep import do_review

# Days before the demo began. The last leaves the next review due soon, and not yet overdue.
REVIEWS = {"sample": (40, 33, 26, 19, 12, 5), "thresholds": (22,)}


def add_oversight(began: date) -> None:
    _overrule_one_call()
    for key, days_ago in REVIEWS.items():
        _past_reviews(key, [on_day(began, ago) for ago in days_ago])
        sleep(0.25)
    _closed_incident(on_day(began, STORY["closed_incident"]["days_ago"]))


def release_the_history() -> None:
    """Only the story's own words, and never any that a visitor has typed or uploaded."""
    vendor = STORY["vendor"]
    parts = [STORY["closed_incident"], STORY["review_notes"], *vendor["incidents"].values()]
    said = [text for part in parts for text in part.values()]
    said += [vendor["broken"]["reason"], vendor["fixed"]["reason"], vendor["fixed"]["conditions"]]
    calls = [*vendor["calls"].values(), *vendor["broken"]["test_calls"]]
    spoken = (text for call in calls for text in call["turns"][call.get("first") == "person" :: 2])
    said += [sentence for text in spoken for sentence in sentences_of(text)]
    release_words(digests={digest_of_words(str(text)) for text in said}, by=person("compliance"))


def _overrule_one_call() -> None:
    calls = StoredCall.objects.filter(
        system__name=SAMPLE["vendor"], external_id__startswith="call-", run=None
    )
    call = calls.filter(disclosure_failure=True, reviews=None).last()
    if call and not calls.filter(overruled=True).exists():
        verdicts = call.verdicts | {"IDG-01": "pass"}
        reason = STORY["vendor"]["overruled_because"]
        with back_at(call.occurred_at + timedelta(hours=3)):
            review_call(
                call=call, revision=call.revision, verdicts=verdicts, reason=reason, by=person("compliance")
            )


@transaction.atomic
def _past_reviews(key: str, moments: list[datetime]) -> None:
    """One transaction, because between two of them the next review is overdue, which would close the gate."""
    review = pending_reviews().filter(cadence__key=key).first()
    if not review or Review.objects.filter(cadence__key=key).count() > 1 or review.sample.exists():
        return
    review.due_on = moments[0].date()
    review.save()
    for moment in moments:
        with back_at(moment):
            review = do_review(review)


def _closed_incident(moment: datetime) -> None:
    story = STORY["closed_incident"]
    officer = person("compliance")
    with back_at(moment) as clock:
        incident = Incident.objects.filter(title=story["title"]).first() or report_incident(
            system=our_system(),
            title=story["title"],
            detail=story["detail"],
            serious=False,
            by=person("nurse"),
        )
        if not incident.closed_at:
            clock.advance(timedelta(days=1).total_seconds())
            incident = update_incident(
                incident=incident,
                cause=story["cause"],
                fix=story["fix"],
                fixed_in="",
                owner=officer,
                by=officer,
            )
            close_incident(incident=incident, password=PASSWORD, by=officer)
