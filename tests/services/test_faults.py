"""Services fail under a real site. `benchmarks/faults_speed.py` does the first of these with 2,000 alerts."""

import signal
import subprocess

import httpx
import psutil
import psycopg
import pytest

from benchmarks.load.faults import FAULTS, run_faults
from benchmarks.load.sites import seeded_site
from tests.support.patient import SocketPatient
from tests.support.server import WAITROOM, eventually


def test_no_confirmed_alert_is_lost_or_doubled_and_everything_recovers():
    with seeded_site("postgresql", tablets=3) as site:
        faults = [fault for fault in FAULTS["postgresql"] if not fault.__name__.startswith("hold")]
        outcome = run_faults(site, "postgresql", alerts=20, faults=faults, freeze_seconds=12)
    assert outcome.failures == []
    assert outcome.confirmed_alerts >= 20
    assert outcome.told_not_working
    assert outcome.paged_only
    assert len(outcome.recovery_seconds) == 9


def assert_sent_to_the_desk(reply):
    assert "911" in reply["text"]
    assert "reference" not in reply


@pytest.fixture(scope="module")
def site():
    with seeded_site("postgresql", tablets=1) as site, site.serving("--workers", "0"):
        yield site


@pytest.fixture
def patient(site):
    return SocketPatient(site.address, site.credentials["tablets"][0]).begin()


def test_with_the_database_down_the_tablet_says_only_what_is_true(site, patient):
    visit = patient.last["visit"]
    site.postgresql.stop()
    try:
        for reply in (patient.press("emergency"), patient.say("I cannot breathe")):
            assert_sent_to_the_desk(reply)
            assert "have not been told" in reply["text"]
        health, page = (httpx.get(site.address + path, trust_env=False) for path in ("/healthz", "/tablet/"))
        assert (health.status_code, health.json()["failing"]) == (503, ["database"])
        assert "911" in page.text
        doctor = subprocess.run([WAITROOM, "doctor"], env=site.env, capture_output=True, text=True)
        assert (doctor.returncode, "Start PostgreSQL" in doctor.stdout) == (1, True)
    finally:
        site.postgresql.start()
    references = {patient.receive()["reference"] for _ in range(2)}
    stored = site.query(f"SELECT reference, words FROM intake_escalation WHERE visit_id = '{visit}'")
    assert stored == [(*references, "I cannot breathe")]

    site.postgresql.stop()
    try:
        assert_sent_to_the_desk(reply := patient.say("hello"))
        assert "have not been told" not in reply["text"]
    finally:
        site.postgresql.start()


def test_a_database_that_hangs_does_not_leave_a_call_for_help_unanswered(site, patient):
    with psycopg.connect(site.env["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK intake_escalation")
        assert_sent_to_the_desk(patient.press("emergency"))
        eventually(lambda: not site.is_healthy())
    assert patient.receive()["reference"]


def test_a_tablet_connects_and_alerts_with_redis_down(site):
    site.redis.stop(signal.SIGKILL)
    try:
        assert SocketPatient(site.address, site.credentials["tablets"][0]).press("emergency")["reference"]
        assert site.is_healthy()
    finally:
        site.redis.start()


def test_of_two_beats_one_runs_and_the_other_takes_over(site):
    def beats():
        return site.query("SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted")

    def start():
        return subprocess.Popen([WAITROOM, "work", "beat"], env=site.env, stdout=subprocess.DEVNULL)

    first, second = start(), None
    try:
        eventually(lambda: site.query("SELECT 1 FROM staffdesk_heartbeat WHERE process = 'beat'"))
        waiting = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'SELECT pg_try_advisory_lock%'"
        # For a second after it wins the lock, that is also the first one's latest query.
        eventually(lambda: beats() and not site.query(waiting))
        second = start()
        (standby,) = eventually(lambda: site.query(waiting))
        assert standby not in beats()
        first.kill()
        eventually(lambda: beats() == [standby])
    finally:
        for process in filter(None, (first, second)):
            process.terminate()
            process.wait()


def test_with_no_room_to_write_the_tablet_says_only_what_is_true():
    with seeded_site("sqlite", tablets=1) as site, site.serving():
        patient = SocketPatient(site.address, site.credentials["tablets"][0]).begin()
        # Like a full disk, this fails every write to a file, the log's included.
        server = psutil.Process(site.process.pid)
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        for reply in (patient.press("emergency"), patient.say("I cannot breathe")):
            assert_sent_to_the_desk(reply)
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        references = {patient.receive()["reference"] for _ in range(2)}
        assert site.query("SELECT reference FROM intake_escalation") == [(*references,)]
