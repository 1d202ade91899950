"""Failure of the alarm system is an alarm. The web and paging processes both look for it."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK, Role
from clinic.models import Clinic, Location, Person
from clinic.queries import next_open, people_on_duty
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.models import Escalation
from intake.queries import NO_PATIENT, UNRESOLVED
from staffdesk.actions.pager_messages import MAIL, queue_page, stuck_channels
from staffdesk.models import Contact, Fault, Heartbeat
from staffdesk.paging.messages import fault_words
from staffdesk.queries import faults_for

PROCESSES = {
    "web": "The web server has stopped, so tablets cannot call for help and desks cannot ring.",
    "paging": "The paging worker has stopped. The web server is sending pages in its place, more slowly.",
    "worker": "The background worker has stopped, so judging, resets and sending to the chart are waiting.",
    "runs": "The test worker has stopped, so test runs and the nightly jobs are waiting.",
    "beat": "The scheduler has stopped, so scheduled tests, reminders and retries are not starting.",
}
# The heartbeat that records when the outside monitor last took a ping.
OUTSIDE = "outside"
HEARTBEAT_SECONDS = 5
HEARTBEAT_LIFE = timedelta(seconds=30)
TABLET_SILENCE = timedelta(seconds=90)
# Crashes, or tablets at one location that go quiet, within this long of each other are one page.
SAME_OUTAGE = timedelta(minutes=15)
GRACE: dict[str, timedelta] = {
    Fault.Kind.NO_DESK: timedelta(minutes=2),
    Fault.Kind.TABLET: timedelta(seconds=30),
    Fault.Kind.PROCESS: timedelta(seconds=60),
    Fault.Kind.PAGES: timedelta(seconds=15),
    Fault.Kind.DELAY: timedelta(seconds=60),
}
# Gives a key and a sentence for each kind of work that has waited too long.
Delays = Callable[[], Iterable[tuple[str, str]]]


def note_heartbeat(process: str) -> None:
    beat = [Heartbeat(process=process, at=timezone.now())]
    Heartbeat.objects.bulk_create(
        beat, update_conflicts=True, update_fields=["at"], unique_fields=["process"]
    )


def running_processes(within: timedelta = HEARTBEAT_LIFE) -> set[str]:
    now = timezone.now()
    fresh = Heartbeat.objects.filter(at__range=(now - within, now + within))
    return set(fresh.values_list("process", flat=True))


def look_for_faults(delays: Delays) -> None:
    if not Clinic.objects.exists():
        return
    now = timezone.now()
    known = {fault.key: fault for fault in Fault.objects.filter(cleared_at=None)}
    found = [*_stopped_processes(), *_stuck_channels(now)]
    found += [Fault(kind=Fault.Kind.DELAY, key=f"delay.{key}", text=text) for key, text in delays()]
    for place in Location.objects.prefetch_related("hours"):
        found += _faults_at(place, known, now)
    for key in known.keys() - {fault.key for fault in found}:
        _clear(known[key], now)
    lasting = []
    for fault in found:
        if not (stored := known.get(fault.key)):
            fault.noticed_at = now
            Fault.objects.bulk_create([fault], ignore_conflicts=True)
            continue
        if stored.text != fault.text:
            stored.text = fault.text
            Fault.objects.filter(pk=stored.pk).update(text=fault.text)
        if not stored.raised_at and now - stored.noticed_at >= GRACE[stored.kind]:
            lasting.append(stored)
    for fault in lasting:
        _raise(fault, now)


def report_crash() -> None:
    """The web server died without stopping its children, which end with it. No grace applies."""
    now = timezone.now()
    just_told = Fault.objects.filter(key="web", raised_at__range=(now - SAME_OUTAGE, now))
    if just_told.exists() or not Clinic.objects.exists():
        return
    text = PROCESSES["web"]
    unresolved = Escalation.objects.filter(status__in=UNRESOLVED, kind=Escalation.Kind.EMERGENCY)
    alerts = unresolved.exclude(visit__source__in=NO_PATIENT).select_related("visit__location")
    if count := alerts.count():
        places = ", ".join(dict.fromkeys(str(alert.visit.location) for alert in alerts[:100]))
        text += f" {count} emergenc{pluralize(count, 'y is,ies are')} not resolved, at {places}."
    text += " If it has not come back, watch the waiting room in person."
    about = {"kind": Fault.Kind.PROCESS, "key": "web", "noticed_at": now, "cleared_at": now}
    _raise(Fault.objects.create(text=text, **about), now)


def silence_faults(*, by: Person) -> None:
    """They stay on the screen until they are fixed."""
    with acting(by, *FRONT_DESK, Role.COMPLIANCE, Role.ADMIN):
        for fault in faults_for(by).filter(silenced_by=None):
            fault.silenced_by = by
            fault.save(update_fields=["silenced_by"])
        wake_after_commit(DESKS)


def _stopped_processes() -> Iterator[Fault]:
    for process in PROCESSES.keys() - running_processes():
        yield Fault(kind=Fault.Kind.PROCESS, key=process, text=PROCESSES[process])


def _stuck_channels(now: datetime) -> Iterator[Fault]:
    for channel in stuck_channels(now):
        what = "Emails" if channel == MAIL else f"Messages to {Contact.objects.filter(pk=channel).first()}"
        text = f"{what} are not getting through. Do not count on them until a test message does."
        yield Fault(kind=Fault.Kind.PAGES, key=f"pages.{channel}", text=text)


def _faults_at(place: Location, known: dict[str, Fault], now: datetime) -> Iterator[Fault]:
    tablets = place.tablets.exclude(token_digest="")
    if not tablets.exists():
        return
    opening = next_open(place, now)
    zone = Clinic.objects.get().zone
    if opening.astimezone(zone).date() != now.astimezone(zone).date():
        return
    # A fault that is raised stands through a break, so that the afternoon does not page about it again.
    raised = {key for key, fault in known.items() if fault.raised_at}
    quiet = list(tablets.filter(last_seen_at__lt=now - TABLET_SILENCE))
    key = f"desk.{place.pk}"
    is_dark = not people_on_duty(place).exists()
    if is_dark and (opening == now or key in raised):
        text = f"No desk is on duty at {place} during opening hours. Open the desk page there."
        if quiet:
            text += f" {len(quiet)} of its tablets {pluralize(len(quiet), 'has,have')} gone quiet too."
        yield Fault(kind=Fault.Kind.NO_DESK, key=key, text=text, location=place)
    for tablet in quiet:
        if (opening == now and not is_dark) or tablet.group in raised:
            text = f"The tablet {tablet} at {place} has gone quiet, so it cannot call for help. Check it."
            yield Fault(kind=Fault.Kind.TABLET, key=tablet.group, text=text, location=place)


@transaction.atomic
def _raise(fault: Fault, now: datetime) -> None:
    if not Fault.objects.filter(pk=fault.pk, raised_at=None).update(raised_at=now):
        return
    wake_after_commit(DESKS)
    key = f"fault.{fault.pk}"
    text = fault.text
    if fault.kind == Fault.Kind.TABLET:
        together = Fault.objects.filter(kind=fault.kind, location=fault.location_id, cleared_at=None)
        ids = list(
            together.filter(noticed_at__gte=fault.noticed_at - SAME_OUTAGE).values_list("pk", flat=True)
        )
        key = f"fault.{min(ids, default=fault.pk)}"
        if len(ids) > 1:
            text += f" So {pluralize(len(ids) - 1, 'has,have')} {len(ids) - 1} more there."
    when = timezone.localtime(fault.noticed_at, Clinic.objects.get().zone)
    notice = f"Alarm fault at {when:%-I:%M %p, %b %-d}: {text}"
    notify(key=key, roles=[Role.ADMIN], text=notice, link="/desk/alerting/")
    for contact in Contact.objects.filter(receives_faults=True):
        if fault.key != f"pages.{MAIL if contact.by_email else contact.pk}":
            queue_page(key=f"{key}.{contact.pk}", to=contact, words=fault_words(text))


def _clear(fault: Fault, now: datetime) -> None:
    row = Fault.objects.filter(pk=fault.pk)
    if fault.raised_at:
        row.update(cleared_at=now)
    else:
        row.filter(raised_at=None).delete()
