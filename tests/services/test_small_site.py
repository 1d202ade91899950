"""One `waitroom serve` on SQLite, with a real webhook, mail server and outside monitor around it."""

import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from uuid import uuid4

import httpx
import pytest

from benchmarks.load.sites import seeded_site
from tests.support.listeners import mail_listener, silent_listener, web_listener
from tests.support.patient import SocketPatient
from tests.support.server import WAITROOM, eventually

CALL_A_VENDOR = """
from clinic.models import Person
from evals.actions.runs import probe_vendor_now
from evals.actions.systems import save_system
from evals.actions.targets import set_target
from evals.example_agent.server import template_for
from evals.models import System
from staffdesk.actions.setup import set_fhir_server

admin = Person.objects.get(username="admin")
vendor = save_system(system=System(name="Maple", version="7"), by=admin)
vendor = set_target(system=vendor, target=template_for("http", "%s"), secret="", by=admin)
probe_vendor_now(system=vendor, by=admin)
set_fhir_server(url="http://127.0.0.1:%d/fhir", by=admin)
Person.objects.filter(username="nurse0").update(site_address="http://clinic.test")
"""


@pytest.fixture(scope="module")
def site():
    with web_listener() as pager, web_listener() as monitor, mail_listener() as mail:  # noqa: SIM117
        with seeded_site("sqlite", tablets=3) as site:
            site.add_paging(pager, mail.port)
            site.mail, site.monitor = mail, monitor
            site.env["WAITROOM_HEARTBEAT_URL"] = f"http://{monitor.host}/ping/abc"
            with site.serving():
                yield site


def patient_at(site, tablet):
    return SocketPatient(site.address, site.credentials["tablets"][tablet])


def test_the_outside_monitor_is_pinged(site):
    assert eventually(lambda: site.monitor.received)[0].path == "/ping/abc"


def test_calls_for_help_wait_out_a_write_lock_that_is_held_for_45_seconds(site):
    presses, types, leaves = patient_at(site, 0), patient_at(site, 1).begin(), patient_at(site, 2).begin()
    with closing(sqlite3.connect(site.folder / "waitroom.sqlite3", timeout=60)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        release_at = time.monotonic() + 45
        presses.send(type="help", kind="emergency")
        for text in ("I cannot breathe", "Ada Lovelace"):
            types.send(type="say", id=str(uuid4()), text=text)
        leaves.send(type="help", kind="emergency")
        leaves.socket.close()
        for patient in (presses, types, types):
            assert patient.receive()["code"] == "unavailable"
            assert "staff have not been told" in patient.receive()["text"]
        time.sleep(max(0, release_at - time.monotonic()))
        assert site.query("SELECT reference FROM intake_escalation") == []
    confirmed = {patient.receive()["reference"] for patient in (presses, types)}
    assert types.receive()["heard"] == "Ada Lovelace"
    eventually(lambda: len(site.query("SELECT 1 FROM intake_escalation")) == 3)
    stored = dict(site.query("SELECT reference, visit_id FROM intake_escalation"))
    assert confirmed < stored.keys()
    assert len(site.query("SELECT 1 FROM intake_message WHERE speaker = 'person'")) == 4
    eventually(lambda: all(site.paged(reference) for reference in stored))


def test_a_silent_vendor_and_a_silent_chart_hold_up_no_reset_link_and_no_verdict(site):
    with silent_listener() as vendor, silent_listener() as chart:
        script = CALL_A_VENDOR % (f"127.0.0.1:{vendor.port}", chart.port)
        subprocess.run([WAITROOM, "manage", "shell", "-v0", "-c", script], env=site.env, check=True)
        eventually(lambda: vendor.open)
        patient = patient_at(site, 0).begin().answer_until()
        with httpx.Client(base_url=site.address, trust_env=False) as browser:
            flags = site.query("SELECT id FROM intake_flag")
            browser.get("/forgot-password/")
            browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
            browser.cookies["sessionid"] = site.credentials["session"]

            def guard_of(url):
                return {"guard": re.search(r'name="guard" value="([^"]+)"', browser.get(url).text)[1]}

            for url in [f"/desk/flags/{flag}/" for (flag,) in flags]:
                browser.post(url, data=guard_of(url) | {"accept": ""})
            visit = f"/desk/visits/{patient.last['visit']}/"
            browser.post(f"{visit}send/", data=guard_of(visit))
            eventually(lambda: chart.open)
            browser.post("/forgot-password/", data={"username": "nurse0"})
        eventually(lambda: [letter for letter in site.mail.received if "Reset" in letter.subject])
        judged = f"SELECT 1 FROM evals_storedcall WHERE external_id = '{patient.last['visit']}' AND judged_at"
        eventually(lambda: site.query(judged))
        assert site.query("SELECT status, attempts, problem FROM staffdesk_delivery") == [("waiting", 1, "")]
        assert site.query("SELECT status FROM evals_run WHERE finished_at IS NULL") == [("running",)]


def test_a_web_process_that_dies_pages_someone_and_one_that_is_stopped_does_not(site):
    site.process.send_signal(signal.SIGINT)
    site.process.wait(60)
    site.start()
    eventually(site.is_healthy)
    reference = patient_at(site, 1).begin().press("emergency")["reference"]
    eventually(lambda: site.paged(reference))
    assert not site.paged("web server has stopped")

    (paging,) = site.children("paging")
    site.process.kill()
    (page,) = eventually(lambda: site.paged("web server has stopped"))
    assert "not resolved, at Main office" in page.json["message"]
    eventually(lambda: not paging.is_running() or paging.status() == "zombie")
