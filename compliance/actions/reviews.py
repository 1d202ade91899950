from collections.abc import Mapping
from datetime import date, timedelta
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Notice, Person
from clinic.queries import clinic_today, lock_clinic
from compliance.actions.attachments import attach
from compliance.actions.incidents import report_incident
from compliance.actions.samples import draw_sample
from compliance.gate.agent_versions import AgentVersion
from compliance.models import Cadence, Review
from compliance.models.reviews import NEW_RELEASE, REVIEWERS
from compliance.presenters.review_figures import figures_of, shortfall_of
from compliance.queries import completed_reviews, pending_reviews, unread_in_sample
from evals.assistant import happened_elsewhere
from evals.models import System
from evals.queries import our_system
from language.files import read_data

LONGEST_AGO = timedelta(days=366)


def start_reviews() -> None:
    """Each launch and each decision on a vendor's agent calls this. Only the first has anything to do."""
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
    answers: Mapping[str, tuple[str, str]],
    notes: str,
    system: System | None = None,
    serious: bool = False,
    done_on: date | None = None,
    attachments: Mapping[str, bytes] | None = None,
    by: Person,
) -> Review:
    """Returns the next one. `answers` has each item's answer and note, and a no opens an incident.

    `system` and `serious` are for those incidents.
    """
    if not review.sample.exists():
        draw_sample(review=review, by=by)
    figures = figures_of(review)
    with acting(by, *REVIEWERS):
        review = _lock_pending(review)
        if not review.can_be_done_by(by):
            raise PermissionDenied(f"This review is for {review.owner_name}.")
        done_on = done_on or clinic_today()
        _check_answers(review, answers)
        _check_day(review, done_on)
        attach(attachments, review=review)
        review.figures = figures
        review.answers = [
            {"item": item, "answer": answers[item][0], "note": answers[item][1]}
            for item in review.cadence.items
        ]
        for no in review.noes:
            title = Truncator(f"Answered no in {review}: {no['item']}").chars(200)
            about = system or our_system()
            no["incident"] = report_incident(
                system=about, title=title, detail=no["note"], serious=serious, review=review, by=by
            ).pk
        _record(review, notes, done_on, by)
        # Doing one early does not bring its own fixed date round again.
        after = max(done_on, review.due_on) if review.cadence.fixed_from else done_on
        return schedule_review(review.cadence, after)


def hand_over_review(*, review: Review, colleague: Person, by: Person) -> None:
    """This occurrence alone. The next is its usual owner's again."""
    with acting(by, *REVIEWERS):
        review = _lock_pending(review)
        if not (review.can_be_done_by(by) or by.holds(Role.COMPLIANCE)):
            raise PermissionDenied(f"This review is for {review.owner_name}.")
        if not colleague.holds(*review.cadence.qualified_roles):
            raise Refused(f"{colleague} does not hold a role that can do this review.")
        if any(happened_elsewhere(call, colleague) for call in unread_in_sample(review)):
            raise Refused(f"The sample has a check-in from a location where {colleague} does not work.")
        review.handed_to = colleague
        review.save()
        # Any reminder goes again, to its new owner.
        Notice.objects.filter(key__startswith=f"review:{review.pk}:").delete()
        text = f"{by} handed you a review: {review}, due on {review.due_on:%b %-d}."
        link = reverse("review", args=[review.pk])
        notify(key=f"review:{review.pk}:handed", people=[colleague], text=text, link=link)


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
    reminders = [f"review:{review.pk}:{why}" for why in ("due_soon", "overdue", "handed")]
    withdraw_notices(*reminders, f"release:{review.pk}")


def _built_in(key: str) -> Cadence:
    usual = dict(read_data("compliance/data/cadences.yaml")[key])
    usual.pop("observed", None)
    return Cadence.objects.get_or_create(key=key, defaults=usual)[0]


def _lock_pending(review: Review) -> Review:
    lock_clinic()
    review = Review.objects.get(pk=review.pk)
    if review.completed_by:
        raise Refused(f"{review.completed_by} has already completed this review.")
    if review.cadence.key == NEW_RELEASE:
        raise Refused("This review is completed by signing at the live script's launch gate.")
    return review


def _check_answers(review: Review, answers: Mapping[str, tuple[str, str]]) -> None:
    items = review.cadence.items
    if missing := [item for item in items if answers.get(item, ("", ""))[0] not in Review.Answer.values]:
        raise Refused(f"Not answered: {'; '.join(missing)}.")
    if bare := [
        item for item in items if answers[item][0] != Review.Answer.YES and not answers[item][1].strip()
    ]:
        raise Refused(f"Add a note to each answer that is not a yes: {'; '.join(bare)}.")
    if shortfall := shortfall_of(review):
        item, why = shortfall
        # A clinic that has reworded the item must still answer no to something.
        if not any(answers[one][0] == Review.Answer.NO for one in ([item] if item in items else items)):
            raise Refused(f"{why} Put that right first, or answer no to “{item}”.")


def _check_day(review: Review, done_on: date) -> None:
    if done_on > clinic_today():
        raise Refused("The day of the review cannot be in the future.")
    if done_on < clinic_today() - LONGEST_AGO:
        raise Refused("The day of the review is more than a year ago. Check the year.")
    previous = completed_reviews().filter(cadence=review.cadence).first()
    begins = review.cadence.due_after(clinic_today() - timedelta(days=1))
    if review.cadence.fixed_from and begins < review.due_on:
        raise Refused(f"This review is for the time after {begins:%b %-d, %Y}. Do it then.")
    if previous and previous.done_on and done_on < previous.done_on:
        raise Refused(
            f"The previous review was on {previous.done_on:%b %-d, %Y}, so this one cannot be earlier."
        )


def _record(review: Review, notes: str, done_on: date, by: Person) -> None:
    review.completed_by = by
    review.completed_at = timezone.now()
    review.done_on = done_on
    review.notes = notes
    review.save()
    _stop_asking_for(review)
    facts = {
        "review": review.cadence.name,
        "due_on": review.due_on.isoformat(),
        "done_on": done_on.isoformat(),
        "by": by.name,
        "answers": [one | {"note": _digest(one["note"])} for one in review.answers],
        "notes": _digest(notes),
        "attachments": list(review.attachments.values_list("digest", flat=True)),
    }
    append_to_ledger(kind="review", subject=review.pk, facts=facts)


def _digest(text: str) -> str:
    """Typed words could name a patient, and nothing leaves the ledger."""
    return text and sha256(text.encode()).hexdigest()
