"""What a desk or an alarm view shows live, read afresh from the rows each time."""

from typing import Any

from django.template.loader import render_to_string

from clinic.models import Clinic, Person
from intake.models import Escalation
from intake.queries import UNRESOLVED, alerts_for, flags_for
from staffdesk.cards import card_html, headline_of, place_of
from staffdesk.models import Drill, Fault
from staffdesk.queries import callbacks_for, faults_for, latest_round, may_be_unsafe


def unresolved_alerts(person: Person) -> list[Escalation]:
    """Whatever is ringing first: emergencies, then drills, then requests, each oldest first."""
    rows = alerts_for(person).filter(status__in=UNRESOLVED)
    rows = rows.select_related("visit__tablet", "visit__location", "visit__taken_over_by")
    rows = rows.select_related("acknowledged_by", "kept_by")
    rows = rows.defer("visit__state", "visit__prompt").prefetch_related(latest_round())
    rows = rows.annotate(discreet=may_be_unsafe())
    alerts = [a for a in rows if not _waits_in_callback_queue(a)]
    return sorted(alerts, key=lambda a: (not _rings(a), a.kind, a.is_drill, a.status != "open", a.raised_at))


def snapshot(person: Person) -> dict[str, Any]:
    zone = Clinic.objects.get().zone
    alerts = [_summary(alert) | {"html": card_html(alert, zone)} for alert in unresolved_alerts(person)]
    return {
        "type": "desk",
        "alerts": alerts,
        "faults": _faults(person, listening=True),
        "flags": flags_for(person).filter(settled_at=None).count(),
        "callbacks": callbacks_for(person).count(),
    }


def alarm_snapshot(person: Person, *, at_the_desk: bool) -> dict[str, Any]:
    """Holds no patient data. For a desk that has logged off, and for staff in other roles."""
    alerts = []
    for alert in unresolved_alerts(person):
        summary = _summary(alert)
        if not at_the_desk:
            summary["rings"] = _rings_away_from_the_desk(alert, person)
        if summary["rings"] or (alert.status == "open" and alert.kind == Escalation.Kind.EMERGENCY):
            html = render_to_string(
                "staffdesk/frame/bare_alert.html", {**summary, "at_the_desk": at_the_desk}
            )
            alerts.append(summary | {"html": html})
    return {"type": "desk", "alerts": alerts, "faults": _faults(person, listening=at_the_desk)}


def _rings(alert: Escalation) -> bool:
    return alert.status == Escalation.Status.OPEN or alert.came_back


def _rings_away_from_the_desk(alert: Escalation, person: Person) -> bool:
    """An emergency does at once, and a request for a person when the ladder reaches all staff."""
    if not _rings(alert):
        return False
    if alert.is_drill and (
        alert.came_back or Drill.objects.filter(escalation=alert, started_by=person).exists()
    ):
        return False
    return alert.kind == Escalation.Kind.EMERGENCY or any(climb.all_staff for climb in alert.climbs.all())


def _waits_in_callback_queue(alert: Escalation) -> bool:
    return alert.callback and not _rings(alert) and not alert.visit.on_screen_until


def _summary(alert: Escalation) -> dict[str, Any]:
    return {
        "reference": alert.reference,
        "kind": alert.kind,
        "status": alert.status,
        "rings": _rings(alert),
        "reminder": alert.reminder_due and alert.reminder_due.isoformat(),
        "shown": alert.shown_at is not None,
        "tablet": place_of(alert),
        "location": alert.visit.location.name,
        "headline": headline_of(alert),
        "owner": str(alert.owner or ""),
        "discreet": alert.silent,
    }


def _faults(person: Person, *, listening: bool) -> list[dict[str, Any]]:
    faults = faults_for(person).exclude(kind=Fault.Kind.NO_DESK) if listening else faults_for(person)
    return [{"text": fault.text, "sounds": fault.sounds} for fault in faults]
