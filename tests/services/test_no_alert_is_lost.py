"""200 alerts against a real `waitroom serve`, whose web process and workers are killed as they come in."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx
import psutil
from websockets.exceptions import WebSocketException

from tests.support.listeners import web_listener
from tests.support.patient import SocketPatient, open_socket
from tests.support.server import Site, eventually

ALERTS = 200
SET_UP = """
import json
from django.core.management import call_command
from django.test import Client
from clinic.actions.first_run import found_clinic
from clinic.actions.tablets import add_paired_tablet
from clinic.actions.tokens import issue_api_token
from clinic.models import Location, Person
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, Step

call_command("migrate", verbosity=0)
names = dict(clinic_name="Elm", location_name="Main", name="Avery", username="admin")
admin = found_clinic(**names, time_zone="UTC", password=None)
contact = save_contact(contact=Contact(name="On call", receives_faults=False), address="json://%s", by=admin)
save_step(step=Step(after_seconds=0, contact=contact, includes_requests=True), by=admin)
desk, client = Person.objects.create(username="desk", name="Dana", roles=["desk"]), Client()
client.force_login(desk)
tablets = [add_paired_tablet(name=f"Seat {n}", location=Location.objects.get()) for n in range(4)]
print(json.dumps([client.cookies["sessionid"].value, issue_api_token(person=desk), tablets]))
"""


class Room:
    """Patients who keep pressing for help, and a desk. Each reconnects whenever the site is up."""

    def __init__(self, site, session):
        self.site, self.session = site, session
        self.up, self.over = Event(), Event()
        self.shown, self.boards, self.allowed = [], [], 0

    def keep(self, work, *arguments):
        while not self.over.is_set():
            if self.up.wait(0.1):
                with suppress(OSError, WebSocketException):
                    work(*arguments)

    def press(self, token):
        patient = SocketPatient(self.site.address, token)
        with patient.socket:
            while not self.over.wait(0.01):
                if len(self.shown) < self.allowed:
                    patient.start()
                    self.shown.append(patient.press(("emergency", "human")[len(self.shown) % 2])["reference"])

    def watch(self):
        address = self.site.address
        with open_socket(address, "/ws/desk/", Cookie=f"sessionid={self.session}", Origin=address) as socket:
            while not self.over.is_set():
                if (frame := json.loads(socket.recv(30)))["type"] == "desk":
                    self.boards.append([alert["reference"] for alert in frame["alerts"]])

    def kill_at(self, count, choose):
        self.allowed = count + 30
        eventually(lambda: len(self.shown) >= count, 300)
        victims = choose(psutil.Process(self.site.process.pid))
        assert victims
        for victim in victims:
            victim.kill()

    def the_web_process(self, serve):
        self.up.clear()
        return [serve]


def the_workers(serve):
    return [child for child in serve.children() if {"worker", "paging"} & set(child.cmdline())]


def paged(pager):
    return {re.search(r"[A-Z]{2}-\d{3}-\d{3}", request.json["message"])[0] for request in pager.received}


def stored(site, token):
    url, references = f"{site.address}/api/v1/escalations/", []
    while url:
        page = httpx.get(
            url, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60
        ).json()
        url, references = page["next"], references + [alert["reference"] for alert in page["results"]]
    return references


def test_every_reference_id_that_a_patient_saw_reaches_the_desk_once_and_is_paged(tmp_path):
    site = Site(tmp_path)
    site.env["no_proxy"] = "127.0.0.1"
    with web_listener() as pager, ThreadPoolExecutor(5) as pool:
        made = site.command("manage", "shell", "--no-imports", "-c", SET_UP % pager.host)
        assert made.returncode == 0, made.stderr
        session, token, tablets = json.loads(made.stdout)
        room = Room(site, session)
        clients = [
            pool.submit(room.keep, room.watch),
            *(pool.submit(room.keep, room.press, t) for t in tablets),
        ]
        try:
            with site.serving():
                room.allowed = 1
                room.up.set()
                eventually(lambda: pager.received, 300)
                room.kill_at(40, the_workers)
                room.kill_at(100, room.the_web_process)
                assert site.process.wait(60) == -9
            with site.serving():
                room.up.set()
                room.kill_at(150, the_workers)
                room.allowed = ALERTS
                eventually(lambda: len(room.shown) >= ALERTS and set(room.shown) <= set(room.boards[-1]), 300)
                eventually(lambda: set(room.shown) <= paged(pager), 300)
                # A few more are stored than were shown: their replies died with the server.
                eventually(lambda: sorted(room.boards[-1]) == sorted(stored(site, token)))
                room.over.set()
        finally:
            room.over.set()
        for client in clients:
            client.result()
    assert len(set(room.shown)) == len(room.shown)
    for earlier, later in zip(room.boards, room.boards[1:], strict=False):
        assert len(set(later)) == len(later)
        assert set(earlier) <= set(later)
