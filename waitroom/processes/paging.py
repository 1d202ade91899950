"""The paging process. Its queue is the table of pages, so it needs no other process."""

from contextlib import suppress
from functools import partial
from threading import Event, Thread
from time import monotonic, sleep

import httpx
from django.conf import settings

from clinic.auth.roles import Role
from clinic.database.clock import CLOCK
from clinic.mail import NotSent
from clinic.models import Clinic, Person
from staffdesk.actions import faults
from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.pager_messages import queue_notice_emails, waiting_pages
from staffdesk.models import Contact, Fault, PagerMessage
from staffdesk.paging.messages import Words, fault_words
from staffdesk.paging.pager import Pager
from staffdesk.paging.routes import routes_to
from staffdesk.paging.transport import Route, warm_up
from waitroom.monitoring.vitals import delays
from waitroom.processes.periodic import PeriodicJob, attempt, repeat, repeat_in_thread

TICK_SECONDS = 0.5
PING_SECONDS = 60
OUTAGE_SECONDS = 60
DATABASE_DOWN = (
    "The database has taken nothing for a minute, so calls for help are not reaching the desk. "
    "Watch the waiting room in person."
)


class OutageAlarm:
    """Pages are rows, so word that the database is down goes from memory."""

    def __init__(self) -> None:
        self.written_at = monotonic()
        self.routes: list[Route] = []
        self.words: Words = ("", "")
        self.told: set[Route] = set()

    def note_heartbeat(self) -> None:
        faults.note_heartbeat("paging")
        self.written_at = monotonic()
        self.told.clear()
        if Clinic.objects.exists():
            admins = [person for person in Person.objects.exclude(email="") if person.holds(Role.ADMIN)]
            self.routes = routes_to([*Contact.objects.filter(receives_faults=True), *admins])
            self.words = fault_words(DATABASE_DOWN)

    def tell_if_down(self) -> None:
        if monotonic() - self.written_at < OUTAGE_SECONDS:
            return
        # Email goes last, since one silent mail server would hold up the rest.
        for route in sorted(set(self.routes) - self.told, key=lambda route: route.mail_server):
            with suppress(NotSent):
                route.send(*self.words)
                self.told.add(route)


def ping_outside_monitor() -> None:
    """Only while a call for help could be stored and paged, so that silence means trouble."""
    failing = Fault.objects.filter(cleared_at=None, raised_at__isnull=False, kind=Fault.Kind.PAGES)
    # If the page about a stuck channel went by another, someone knows.
    untold = any(
        not PagerMessage.objects.filter(key__startswith=f"fault.{f.pk}.", status="sent") for f in failing
    )
    if {"web", "paging"} <= faults.running_processes() and not untold:
        httpx.get(settings.HEARTBEAT_URL, timeout=10).raise_for_status()
        faults.note_heartbeat(faults.OUTSIDE)


def run_paging(web_has_died: Event) -> None:
    """Returns only once the web server has died, and the pages about that have gone."""
    # Exchange Online takes three connections, and reset links need one.
    pager = Pager(mail_connections=2, others=4)
    outage = OutageAlarm()
    Thread(target=warm_up, daemon=True).start()
    repeat_in_thread(PeriodicJob("report that the database is down", outage.tell_if_down, 5))
    if settings.HEARTBEAT_URL:
        Thread(target=_keep_pinging, daemon=True).start()
    jobs = [
        PeriodicJob("record the paging heartbeat", outage.note_heartbeat, faults.HEARTBEAT_SECONDS),
        PeriodicJob("escalate alerts", _climb, TICK_SECONDS),
        PeriodicJob("send pages", pager.send_due_pages, TICK_SECONDS),
        PeriodicJob("look for alarm faults", partial(faults.look_for_faults, delays), 5),
        PeriodicJob("email notices", queue_notice_emails, 5),
    ]
    repeat(jobs, until=web_has_died)
    attempt("report the web server's crash", faults.report_crash)
    attempt("email notices", queue_notice_emails)
    while waiting_pages().exists():
        pager.send_due_pages()
        sleep(TICK_SECONDS)


def _climb() -> None:
    CLOCK.correct_deadlines()
    climb_ladder()


def _keep_pinging() -> None:
    while "web" not in (attempt("read the heartbeats", faults.running_processes) or ()):
        sleep(1)
    repeat([PeriodicJob("ping the outside monitor", ping_outside_monitor, PING_SECONDS)], until=Event())
