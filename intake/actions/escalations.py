"""Staff answering an escalation."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.turns import take_turn
from intake.dialogue.events import Event, HelpKind, StaffComing, StaffWillCall
from intake.models import Escalation, Visit
from intake.queries import alerts_for

# How long an acknowledged alert may stay unresolved before it rings again.
REMINDER_TIME = {"emergency": timedelta(minutes=5), "human": timedelta(minutes=10)}


def mark_shown(*, references: Collection[str], to: Person) -> None:
    alerts_for(to).filter(reference__in=references, shown_at=None).update(shown_at=timezone.now())


def acknowledge_escalation(*, escalation: Escalation, by: Person, in_person: bool = False) -> Escalation:
    """Taking an alert means going to the patient. Taking a callback does so only with `in_person`."""
    with acting(by, *FRONT_DESK):
        escalation = _lock(escalation, by)
        if escalation.acknowledged_by == by:
            return escalation
        if escalation.acknowledged_by:
            raise Refused(f"{escalation.acknowledged_by} has already taken {escalation.reference}.")
        take_ownership(escalation, by)
        kind: HelpKind = "emergency" if escalation.kind == Escalation.Kind.EMERGENCY else "human"
        will_call = escalation.callback and not in_person
        _tell_patient(escalation, StaffWillCall() if will_call else StaffComing(by.first_name, kind))
    return escalation


def take_ownership(escalation: Escalation, by: Person) -> None:
    """For an open escalation whose visit is locked."""
    escalation.status = Escalation.Status.ACKNOWLEDGED
    escalation.pickup_due = None
    escalation.acknowledged_by = by
    escalation.acknowledged_at = timezone.now()
    escalation.reminder_due = next_reminder(escalation)
    escalation.save()
    wake_after_commit(DESKS)


def keep_working_on(*, escalation: Escalation, by: Person) -> None:
    """Quiets an alert that came back, until its next reminder. A second press does nothing."""
    with acting(by, *FRONT_DESK):
        escalation = _lock(escalation, by)
        if escalation.status != Escalation.Status.ACKNOWLEDGED:
            raise Refused(f"{escalation.reference} is {escalation.status}, so it has no reminder.")
        if escalation.came_back:
            escalation.kept_by = by
            escalation.reminder_due = next_reminder(escalation)
            escalation.save()
            wake_after_commit(DESKS)


def next_reminder(escalation: Escalation) -> datetime:
    soonest = timezone.now() + REMINDER_TIME[escalation.kind]
    return max(soonest, escalation.callback_due or soonest)


def resolve_escalation(*, escalation: Escalation, outcome: str, by: Person) -> Escalation:
    with acting(by, *FRONT_DESK):
        escalation = _lock(escalation, by)
        if escalation.status == Escalation.Status.OPEN:
            raise Refused(f"Acknowledge {escalation.reference} before resolving it.")
        if escalation.status == Escalation.Status.RESOLVED:
            raise Refused(f"{escalation.resolved_by} has already resolved {escalation.reference}.")
        if outcome not in Escalation.Outcome.values:
            raise Refused(f"Choose what happened before resolving {escalation.reference}.")
        escalation.status = Escalation.Status.RESOLVED
        escalation.outcome = outcome
        escalation.resolved_by = by
        escalation.resolved_at = timezone.now()
        escalation.reminder_due = None
        escalation.save()
        wake_after_commit(DESKS)
    return escalation


def _lock(escalation: Escalation, by: Person) -> Escalation:
    # The visit is locked first, in the order that a patient's turn takes them.
    Visit.objects.select_for_update().get(pk=escalation.visit_id)
    return alerts_for(by).get(pk=escalation.pk)


def _tell_patient(escalation: Escalation, event: Event) -> None:
    visit = escalation.visit
    if visit.tablet and visit.on_screen_until and not escalation.silent:
        take_turn(visit=visit, event=event)
        wake_after_commit(visit.tablet.group)
