"""What the desk and the alarm view show live. Each list takes the same number of queries at any length."""

import re
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, Expression, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Replace
from django.template.loader import render_to_string
from django.utils import timezone

from clinic.models import Clinic, Person
from intake.models import Escalation, Flag, Visit
from intake.queries import UNRESOLVED, alerts_for, flags_for, visits_for
from language.folding import fold
from staffdesk.models import Drill, Fault
from staffdesk.presenters.alert_cards import card_html, headline_of, place_of
from staffdesk.queries import callbacks_for, faults_for, latest_round, may_be_unsafe

# Nobody is still in the waiting room after this long, even if the desk never called them in.
LONGEST_WAIT = timedelta(hours=12)
UNDO_SHOWN_FOR = timedelta(minutes=10)


def listed_visits(person: Person) -> QuerySet[Visit]:
    flags = Flag.objects.filter(visit=OuterRef("pk")).order_by().values("visit")
    unsettled = flags.annotate(total=Count("pk", filter=Q(settled_at=None))).values("total")
    rows = visits_for(person).select_related("tablet", "location", "taken_over_by", "appointment", "handover")
    return rows.defer("state").annotate(open_flags=Coalesce(Subquery(unsettled), 0))


def rows_of(person: Person, visits: QuerySet[Visit]) -> list[Visit]:
    """Reads one slice of a list. The ids come first, so that nothing is joined to the rows that it skips."""
    ids = list(visits.values_list("pk", flat=True))
    found = listed_visits(person).in_bulk(ids)
    return [found[pk] for pk in ids]


def checking_in(person: Person) -> QuerySet[Visit]:
    at_a_tablet = Visit.objects.filter(on_screen_until__gt=timezone.now()).order_by().values("pk")
    unfinished = Q(end_reason="") | Q(taken_over_by__isnull=False)
    return visits_for(person).filter(unfinished, pk__in=at_a_tablet).order_by("started_at")


def waiting(person: Person) -> QuerySet[Visit]:
    """Everyone who finished or gave a name, and is not known to have gone in or gone home."""
    recent = visits_for(person).filter(ended_at__gt=timezone.now() - LONGEST_WAIT)
    here = recent.filter(handover__called_in_at=None, handover__left_at=None)
    went_home = Escalation.objects.filter(visit=OuterRef("pk"), outcome=Escalation.Outcome.LEFT)
    # Two people can share a name, so with no birth date only the same tablet's next try counts.
    later = Visit.objects.filter(
        started_at__gt=OuterRef("started_at"),
        location=OuterRef("location"),
        search_name=OuterRef("search_name"),
    )
    started_over = Exists(later.filter(date_of_birth=OuterRef("date_of_birth"))) | (
        Q(date_of_birth=None) & Exists(later.filter(tablet=OuterRef("tablet")))
    )
    unfinished = ~Q(search_name="") & ~started_over & ~Exists(went_home)
    return here.filter(Q(end_reason="completed") | unfinished).order_by("ended_at")


def just_gone(person: Person) -> QuerySet[Visit]:
    """Those lately marked as called in or gone, so that a slip can be undone."""
    lately = timezone.now() - UNDO_SHOWN_FOR
    recent = visits_for(person).filter(ended_at__gt=timezone.now() - LONGEST_WAIT)
    gone = recent.alias(gone_at=Coalesce("handover__called_in_at", "handover__left_at"))
    return gone.filter(gone_at__gt=lately).order_by("-gone_at")


def not_in_chart(person: Person) -> QuerySet[Visit]:
    """Newest first, so that today's work is never hidden behind a backlog."""
    ended = visits_for(person).filter(ended_at__isnull=False, in_chart=False)
    return ended.exclude(search_name="").order_by("-ended_at")


def search(person: Person, text: str) -> QuerySet[Visit]:
    """By Reference ID, with or without its dashes, or by parts of a name in any order and without accents."""
    code = re.sub(r"[\W_]", "", text).upper()
    if referred := Escalation.objects.filter(reference=f"{code[:2]}-{code[2:5]}-{code[5:]}").first():
        return visits_for(person).filter(pk=referred.visit_id)
    words = [Q(joined__contains=word) for word in re.findall(r"\w+", fold(text))]
    # So that "obrien" finds O'Brien, and "smithjones" Smith-Jones.
    joined: Expression | F = F("search_name")
    for mark in "'’-":
        joined = Replace(joined, Value(mark), Value(""))
    return visits_for(person).alias(joined=joined).filter(*words) if words else Visit.objects.none()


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
        "faults": _faults(person, connected=True),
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
    return {"type": "desk", "alerts": alerts, "faults": _faults(person, connected=at_the_desk)}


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


def _faults(person: Person, *, connected: bool) -> list[dict[str, Any]]:
    faults = faults_for(person).exclude(kind=Fault.Kind.NO_DESK) if connected else faults_for(person)
    return [{"text": fault.text, "sounds": fault.sounds} for fault in faults]
