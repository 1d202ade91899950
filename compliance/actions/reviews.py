from collections.abc import Collection, Mapping
from datetime import date
from hashlib import sha256

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today, lock_clinic
from compliance.actions.samples import draw_sample, unread_in_sample
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import drills_are_recent
from compliance.models import Attachment, Cadence, Review
from compliance.models.reviews import NEW_RELEASE
from compliance.queries import completed_reviews, pending_reviews
from language.files import read_data


def start_reviews() -> None:
    """Every launch calls this, and only the first has anything to do."""
    for key in read_data("compliance/data/cadences.yaml"):
        _built_in(key)
    for cadence in Cadence.objects.filter(is_active=True).exclude(key=NEW_RELEASE):
        schedule_review(cadence, clinic_today())


def schedule_review(cadence: Cadence, after: date) -> Review:
    due = {"due_on": cadence.due_after(after)}
    return Review.objects.get_or_create(cadence=cadence, completed_at=None, defaults=due)[0]


def complete_review(
    *,
    review: Review,
    checked: Collection[str],
    notes: str,
    done_on: date | None = None,
    attachments: Mapping[str, bytes] | None = None,
    by: Person,
) -> Review:
    """Returns the next one, which is counted from the day that the work was done."""
    draw_sample(review=review, by=by)
    with acting(by, Role(review.cadence.role)):
        lock_clinic()
        review = Review.objects.get(pk=review.pk)
        done_on = done_on or clinic_today()
        _check_complete(review, checked)
        _check_day(review, done_on)
        for name, content in (attachments or {}).items():
            Attachment.objects.create(
                review=review, name=name, content=content, digest=sha256(content).hexdigest()
            )
        _record(review, notes, done_on, by)
        return schedule_review(review.cadence, done_on)


@transaction.atomic
def ask_for_release_review(agent_version: AgentVersion) -> None:
    lock_clinic()
    if agent_version.launch:
        return
    review = schedule_review(_built_in(NEW_RELEASE), clinic_today())
    text = f"The software has changed and its tests pass. Sign for it by {review.due_on:%b %-d}."
    link = reverse("gate", args=[agent_version.key])
    notify(key=f"release:{review.pk}", roles=[Role.COMPLIANCE, Role.ADMIN], text=text, link=link)


def complete_release_review(*, notes: str, by: Person) -> None:
    for review in pending_reviews().filter(cadence__key=NEW_RELEASE):
        _record(review, notes, clinic_today(), by)


def drop_release_review() -> None:
    """For when the live script is back on a fingerprint that was signed, which leaves nothing to sign."""
    for review in pending_reviews().filter(cadence__key=NEW_RELEASE):
        _stop_asking_for(review)
        review.delete()


def _stop_asking_for(review: Review) -> None:
    withdraw_notices(f"review:{review.pk}:due_soon", f"review:{review.pk}:overdue", f"release:{review.pk}")


def _built_in(key: str) -> Cadence:
    return Cadence.objects.get_or_create(key=key, defaults=read_data("compliance/data/cadences.yaml")[key])[0]


def _check_complete(review: Review, checked: Collection[str]) -> None:
    key = review.cadence.key
    if review.completed_by:
        raise Refused(f"{review.completed_by} has already completed this review.")
    if key == NEW_RELEASE:
        raise Refused("This review is completed by signing at the live script's launch gate.")
    if missing := [item for item in review.cadence.items if item not in checked]:
        raise Refused(f"Not ticked: {'; '.join(missing)}.")
    if unread := unread_in_sample(review).count():
        raise Refused(f"{unread} of the sampled conversations still need your review.")
    if key == "drill" and (drills := drills_are_recent()).state != "met":
        raise Refused(f"Hold the drills first. {drills.evidence}")


def _check_day(review: Review, done_on: date) -> None:
    if done_on > clinic_today():
        raise Refused("The day of the review cannot be in the future.")
    previous = completed_reviews().filter(cadence=review.cadence).first()
    if previous and previous.done_on and done_on < previous.done_on:
        raise Refused(
            f"The previous review was on {previous.done_on:%b %-d, %Y}, so this one cannot be earlier."
        )


def _record(review: Review, notes: str, done_on: date, by: Person) -> None:
    review.completed_by = by
    review.completed_at = timezone.now()
    review.done_on = done_on
    review.notes, review.checked = notes, review.cadence.items
    review.save()
    _stop_asking_for(review)
    facts = {
        "review": review.cadence.name,
        "due_on": review.due_on.isoformat(),
        "done_on": done_on.isoformat(),
        "by": by.name,
        "attachments": list(review.attachments.values_list("digest", flat=True)),
    }
    append_to_ledger(kind="review", subject=review.pk, facts=facts)
