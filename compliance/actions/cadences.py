"""Changing what is reviewed and when, and telling the owners."""

from datetime import date

from django.urls import reverse

from clinic.actions.notices import notify
from clinic.auth.credentials import digest_of, new_token
from clinic.auth.permissions import acting
from clinic.auth.roles import OVERSIGHT, Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today, lock_clinic
from compliance.actions.reviews import schedule_review
from compliance.models import Cadence, CalendarFeed, Review
from compliance.models.reviews import NEW_RELEASE
from compliance.queries import completed_reviews, overdue_reviews, reviews_with_states
from language.files import read_data


def save_cadence(*, cadence: Cadence, by: Person) -> Cadence:
    """A change can bring the next review forward but never puts it off, so it cannot clear the gate.

    A stopped review keeps its due date and its sample, for when it is started again.
    """
    with acting(by, Role.COMPLIANCE):
        lock_clinic()
        _check(cadence)
        if not cadence.is_active and overdue_reviews().filter(cadence_id=cadence.pk).exists():
            raise Refused("This review is overdue. Complete it before you stop it.")
        cadence.save()
        if cadence.is_active and Review.objects.exists():
            review = schedule_review(cadence, clinic_today())
            review.due_on = min(review.due_on, cadence.due_after(_covered_until(cadence)))
            review.save()
    return cadence


def _covered_until(cadence: Cadence) -> date:
    """A fixed date whose review was done early is not asked for again."""
    done = completed_reviews().filter(cadence=cadence).first() if cadence.fixed_from else None
    today = clinic_today()
    return done.due_on if done and done.due_on == cadence.due_after(today) else today


def _check(cadence: Cadence) -> None:
    built_in = read_data("compliance/data/cadences.yaml")
    if cadence.key == NEW_RELEASE:
        raise Refused("The review of a new release cannot be changed.")
    if any(cadence.name == one["name"] for key, one in built_in.items() if key != cadence.key):
        raise Refused("A built-in review has that name.")
    if cadence.key in ("sample", "red_flags") and cadence.role != built_in[cadence.key]["role"]:
        raise Refused(f"Only the {built_in[cadence.key]['role']} role can do this review.")
    if cadence.person and not cadence.person.holds(cadence.role):
        raise Refused(f"{cadence.person} does not hold the {cadence.role} role.")


def send_reminders() -> None:
    """One when a review is due soon, and one when it is overdue, which compliance officers get too."""
    for review, state in reviews_with_states():
        if state == "later":
            continue
        owner = review.owner
        overdue = state == "overdue"
        roles = [] if owner else [review.cadence.role]
        notify(
            key=f"review:{review.pk}:{state}",
            roles=[*roles, Role.COMPLIANCE] if overdue else roles,
            people=[owner] if owner else [],
            text=f"{review} {'is overdue. It was' if overdue else 'is'} due on {review.due_on:%b %-d}.",
            link=reverse("review", args=[review.pk]),
        )


def issue_calendar_feed(*, by: Person) -> str:
    """Returns the secret in the feed's address. Their earlier address stops working."""
    token = new_token()
    with acting(by, *OVERSIGHT, Role.NURSE):
        CalendarFeed.objects.update_or_create(person=by, defaults={"digest": digest_of(token)})
    return token
