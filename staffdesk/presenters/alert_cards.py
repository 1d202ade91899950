"""An alert's card. Every desk reads every open alert on each wake-up, so a card is drawn once and kept."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.template.loader import render_to_string
from django.utils import timezone

from clinic.web.bidi import in_reading_order
from intake.actions.takeover import why_no_chat
from intake.models import Escalation
from staffdesk.models.ladder import RecipientGroup


class StepRow(NamedTuple):
    name: str
    results: tuple[RecipientGroup, ...]


@dataclass(frozen=True)
class Card:
    """All that the template can see, so that a kept drawing is never out of date."""

    reference: str
    kind: str
    headline: str
    is_open: bool
    came_back: bool
    is_drill: bool
    silent: bool
    discreet: bool
    category: str
    words: str
    visit_id: UUID
    patient_name: str
    location: str
    language: str
    raised_at: datetime
    callback_due: datetime | None
    at_the_tablet: bool
    screen_is_cleared: bool
    owner: str
    in_the_chat: str
    can_chat: bool
    climbs: tuple[StepRow, ...]


def place_of(alert: Escalation) -> str:
    return str(alert.visit.tablet or alert.visit.location)


def headline_of(alert: Escalation) -> str:
    what = "Drill" if alert.is_drill else "Call back" if alert.callback else Escalation.Kind(alert.kind).label
    return f"{what}: {place_of(alert)}"


def card_html(alert: Escalation, zone: ZoneInfo) -> str:
    visit = alert.visit
    card = Card(
        reference=alert.reference,
        kind=alert.kind,
        headline=headline_of(alert),
        is_open=alert.status == Escalation.Status.OPEN,
        came_back=alert.came_back,
        is_drill=alert.is_drill,
        silent=alert.silent,
        discreet=getattr(alert, "discreet", False),
        category=alert.category_name,
        words=alert.words,
        visit_id=visit.pk,
        patient_name=visit.patient_name,
        location=visit.location.name,
        language=visit.language_name,
        raised_at=alert.raised_at,
        callback_due=alert.callback_due,
        screen_is_cleared=bool(visit.tablet_id) and visit.on_screen_until is None,
        at_the_tablet=visit.on_screen_until is not None,
        owner=str(alert.owner or ""),
        in_the_chat=str(visit.taken_over_by or ""),
        can_chat=not why_no_chat(visit),
        climbs=tuple(StepRow(climb.name, climb.results) for climb in alert.climbs.all()),
    )
    return _drawn(card, zone)


@lru_cache(maxsize=1024)
def _drawn(card: Card, zone: ZoneInfo) -> str:
    with timezone.override(zone):
        context = {"alert": card, "outcomes": Escalation.Outcome.choices}
        return in_reading_order(render_to_string("staffdesk/alert.html", context))
