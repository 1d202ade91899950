"""The commands, run as a user runs them, against a real `waitroom serve`."""

import json
import os
import signal
import sqlite3
from contextlib import closing, suppress
from xml.etree import ElementTree

import httpx
import psutil
import pytest

from language.screen.encoder import SOURCES
from tests.support.browser import pdf_text
from tests.support.patient import SocketPatient
from tests.support.server import Site, eventually


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_probe_reports_in_each_format(demo):
    as_json = demo.command("probe", "--format", "json")
    assert as_json.returncode == 0, as_json.stdout + as_json.stderr
    result = json.loads(as_json.stdout)
    assert result["conforms"] is True
    assert [test["verdict"] for test in result["tests"].values()] == ["pass"] * 5
    assert len(ElementTree.fromstring(demo.command("probe", "--format", "junit").stdout)) == 5


def test_a_paired_token_raises_an_alert_that_an_api_token_can_read(demo):
    tablet, token = (
        demo.command(*words).stdout.strip() for words in (["pair", "Kiosk", "--token"], ["token", "desk"])
    )
    reference = SocketPatient(demo.address, tablet).press("human")["reference"]
    with httpx.Client(
        base_url=demo.address, headers={"Authorization": f"Bearer {token}"}, trust_env=False
    ) as api:
        newest = api.get("/api/v1/escalations/").json()["results"][0]
        api.post(f"/api/v1/escalations/{reference}/acknowledge/").raise_for_status()
        api.post(f"/api/v1/escalations/{reference}/resolve/", json={"outcome": "helped"}).raise_for_status()
    assert (newest["reference"], newest["kind"], newest["status"]) == (reference, "human", "open")


def test_the_report_is_marked_as_a_demo(demo, tmp_path):
    assert demo.command("report", "--out", str(tmp_path / "r.pdf")).returncode == 0
    text = pdf_text((tmp_path / "r.pdf").read_bytes())
    assert text.count("DEMO") >= text.count("Page ") >= 2
    assert "Approved for launch" in text


def test_the_demo_served_without_its_flag_has_no_one_click_entry(demo, tmp_path):
    copy, passphrase = Site(tmp_path), {"WAITROOM_BACKUP_PASSPHRASE": "correct horse battery"}
    copy.env |= passphrase
    assert demo.command("backup", "--out", str(tmp_path / "b"), **passphrase).returncode == 0
    assert copy.command("restore", str(tmp_path / "b")).returncode == 0
    assert copy.command("probe").returncode == 2
    with copy.serving():
        assert httpx.post(f"{copy.address}/demo/admin/", trust_env=False).status_code in (403, 404)
        assert "Enter as" not in httpx.get(copy.address, follow_redirects=True, trust_env=False).text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["token", "nobody"], "nobody"),
        (["serve", "--port", "0"], "already running"),
        (["serve", "--port", "0", "--web", "2"], "DATABASE_URL and REDIS_URL"),
        (["serve", "--port", "0", "--cert", "nowhere.pem"], "nowhere.pem cannot be read"),
        (["work"], "DATABASE_URL and REDIS_URL"),
        (["pair", " ", "--token"], "name"),
    ],
)
def test_a_command_that_cannot_work_says_why(demo, arguments, cause):
    result = demo.command(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("stopping", [signal.SIGINT, signal.SIGKILL])
def test_stopping_serve_leaves_no_child_behind(tmp_path, stopping):
    with Site(tmp_path).serving() as site:
        children = site.children()
        assert len(children) >= 2
        assert (site.folder / "secret_key").stat().st_mode & 0o077 == 0
        os.kill(site.process.pid, stopping)
        site.process.wait(60)
    eventually(lambda: not any(map(is_running, children)))
    assert "Traceback" not in site.output.read_text()


def test_every_queue_exists_before_the_workers_can_race_to_make_it(tmp_path):
    with (
        Site(tmp_path).starting() as site,
        closing(sqlite3.connect(site.folder / "broker.sqlite3")) as broker,
    ):
        queues = {name for (name,) in broker.execute("SELECT name FROM kombu_queue")}
    assert queues == {"celery", "runs", "recordings"}


def test_a_damaged_broker_file_does_not_keep_the_site_from_starting(tmp_path):
    site = Site(tmp_path)
    site.folder.mkdir()
    (site.folder / "broker.sqlite3").write_text("Not a database. " * 100)
    with site.starting():
        assert site.printed("broker.sqlite3 cannot be used.*SQLITE_NOTADB")
        assert httpx.get(site.address, trust_env=False, timeout=120).status_code < 500


def test_a_model_that_cannot_be_loaded_fails_the_health_check_and_says_why(tmp_path):
    for source in SOURCES:
        (tmp_path / "models" / source.name).mkdir(parents=True)
    site = Site(tmp_path)
    site.env["WAITROOM_MODELS"] = str(tmp_path / "models")
    with site.serving(wait_for="failing"):
        assert site.printed("Tablets are sending patients to the desk.*could not be read")
