"""Raising an escalation. Asking again while it is still unanswered adds to it and keeps its Reference ID."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from clinic.auth.credentials import spoken_code
from clinic.models import Location
from clinic.queries import is_open, next_open
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.dialogue.effects import CountDecision, Escalate
from intake.dialogue.escalation import SILENT
from intake.dialogue.events import HelpKind
from intake.models import Escalation, ScreenDecision, Visit

PICKUP_TIME = timedelta(seconds=90)
CALLBACK_TIME = timedelta(minutes=30)


def reference_for(visit: Visit, kind: HelpKind) -> str:
    waiting = _unanswered(visit, kind, silent=False)
    return waiting.reference if waiting else _new_reference()


def raise_escalation(visit: Visit, effect: Escalate, now: datetime) -> None:
    escalation = _unanswered(visit, effect.kind, silent=effect.silent)
    if not escalation:
        reference = _new_reference() if effect.silent else effect.reference
        escalation = Escalation(visit=visit, reference=reference, kind=effect.kind, silent=effect.silent)
        escalation.raised_at = now
    add_words(escalation, effect.words)
    if effect.category and escalation.category in ("", "other"):
        escalation.category = effect.category
    if effect.callback:
        promise_callback(escalation, now)
    waits_for_pickup = effect.kind == "human" and not effect.callback and visit.source != Visit.Source.PROBE
    escalation.pickup_due = (escalation.pickup_due or now + PICKUP_TIME) if waits_for_pickup else None
    escalation.save()
    visit.escalated = True
    wake_after_commit(DESKS, urgent=True)


def count_decision(visit: Visit, effect: CountDecision, now: datetime) -> None:
    alert = _unanswered(visit, "emergency", silent=effect.category == SILENT) if effect.alerted else None
    ScreenDecision.objects.create(
        visit=visit, at=now, category=effect.category, asked=effect.asked, escalation=alert
    )


def promise_callback(escalation: Escalation, now: datetime) -> None:
    escalation.callback = True
    if not escalation.callback_due:
        escalation.callback_due = callback_time(escalation.visit.location, now)


def callback_time(location: Location, now: datetime) -> datetime:
    due = next_open(location, now) + CALLBACK_TIME
    return due if is_open(location, due) else next_open(location, due) + CALLBACK_TIME


def owed_requests(visit: Visit) -> QuerySet[Escalation]:
    """Unresolved callbacks, and the requests that may yet become one."""
    unresolved = visit.escalations.filter(kind=Escalation.Kind.HUMAN).exclude(
        status=Escalation.Status.RESOLVED
    )
    return unresolved.filter(Q(callback=True) | Q(status=Escalation.Status.OPEN))


def add_to_callback(visit: Visit, words: str) -> None:
    for escalation in owed_requests(visit):
        add_words(escalation, words)
        escalation.save()
    wake_after_commit(DESKS)


def add_words(escalation: Escalation, words: str) -> None:
    if words and words not in escalation.words.splitlines():
        escalation.words = f"{escalation.words}\n{words}".strip()


def _unanswered(visit: Visit, kind: HelpKind, *, silent: bool) -> Escalation | None:
    return visit.escalations.filter(kind=kind, silent=silent, status=Escalation.Status.OPEN).first()


def _new_reference() -> str:
    while Escalation.objects.filter(reference=(reference := spoken_code("AA-999-999"))).exists():
        pass
    return reference
