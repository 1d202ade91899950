"""The paging process. Its queue is the table of pages, so it needs no other process."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from time import monotonic, sleep
from typing import Any

import httpx
from django.conf import settings
from django.db import connection

from clinic.clock import CLOCK
from clinic.models import Clinic, Person
from clinic.roles import Role
from staffdesk.actions import faults
from staffdesk.actions.climbing import climb_ladder
from staffdesk.actions.pages import queue_notice_emails, waiting_pages
from staffdesk.models import Contact, Fault, Page
from staffdesk.paging.pager import Pager
from staffdesk.paging.routes import routes_to
from staffdesk.paging.transport import NotSent, Route, warm_up
from staffdesk.paging.wording import Words, fault_words
from waitroom.monitoring.delays import delays

logger = logging.getLogger(__name__)
TICK_SECONDS = 0.5
PING_SECONDS = 60
OUTAGE_SECONDS = 60
DATABASE_DOWN = (
    "The database has taken nothing for a minute, so calls for help are not reaching the desk. "
    "Watch the waiting room in person."
)


class OutageWatch:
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
            self.routes = routes_to([*Contact.objects.filter(hears_faults=True), *admins])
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
    untold = any(not Page.objects.filter(key__startswith=f"fault.{f.pk}.", status="sent") for f in failing)
    if {"web", "paging"} <= faults.running_processes() and not untold:
        httpx.get(settings.HEARTBEAT_URL, timeout=10).raise_for_status()
        faults.note_heartbeat(faults.OUTSIDE)


def run_paging(web_has_died: Event) -> None:
    """Returns only once the web server has died, and the pages about that have gone."""
    # Exchange Online takes three connections, and reset links need one.
    pager, outage = Pager(mail_connections=2, others=4), OutageWatch()
    _try(outage.note_heartbeat)
    Thread(target=warm_up, daemon=True).start()
    Thread(target=_keep_doing, args=[{outage.tell_if_down: 5}, Event()], daemon=True).start()
    if settings.HEARTBEAT_URL:
        Thread(target=_keep_pinging, daemon=True).start()
    jobs: dict[Callable[[], object], float] = {
        _climb: 0,
        pager.send_due_pages: 0,
        outage.note_heartbeat: faults.HEARTBEAT_SECONDS,
        partial(faults.look_for_faults, delays): 5,
        queue_notice_emails: 5,
    }
    _keep_doing(jobs, until=web_has_died)
    _try(faults.report_crash)
    _try(queue_notice_emails)
    while waiting_pages().exists():
        pager.send_due_pages()
        sleep(TICK_SECONDS)


def _climb() -> None:
    CLOCK.correct_deadlines()
    climb_ladder()


def _keep_doing(jobs: dict[Callable[[], object], float], until: Event) -> None:
    """Each job, with the seconds between its runs."""
    due = dict.fromkeys(jobs, 0.0)
    while not until.wait(TICK_SECONDS):
        for job, seconds in jobs.items():
            if monotonic() >= due[job]:
                due[job] = monotonic() + seconds
                _try(job)


def _keep_pinging() -> None:
    while "web" not in (_try(faults.running_processes) or ()):
        sleep(1)
    while True:
        _try(ping_outside_monitor)
        sleep(PING_SECONDS)


def _try(job: Callable[[], Any]) -> Any:
    try:
        return job()
    except Exception:
        logger.exception("The paging worker could not do one of its jobs.")
        connection.close()
