"""A real `waitroom serve`: its beat starts a run, and its worker finishes it even after being killed."""

import sqlite3
from contextlib import closing

import psutil

from tests.support.server import Site, eventually

CLINIC = """
from django.core.management import call_command
from django.db import transaction
call_command("migrate", verbosity=0)
from clinic.actions.first_run import found_clinic
from evals.actions.runs import describe
from evals.assistant import find_version
from evals.models import Run
from intake.actions.scripts import put_live, start_draft, submit_version
admin = found_clinic(
    clinic_name="Elm", time_zone="America/New_York", location_name="Main",
    name="Avery", username="admin", password="a long test password",
)
with transaction.atomic():
    put_live(version=submit_version(version=start_draft(by=admin), by=admin))
# So that no run starts for the new script.
for suite in Run.Suite.values:
    Run.objects.create(trigger="person", status="cancelled", **describe(suite, find_version(None)))
"""


def test_beat_starts_a_run_and_a_worker_finishes_it_after_the_first_is_killed(tmp_path):
    def query(statement):
        with closing(sqlite3.connect(site.folder / "waitroom.sqlite3", timeout=60)) as database, database:
            return database.execute(statement).fetchall()

    def scheduled(condition):
        return query(f"SELECT suite, status, attempt FROM evals_run WHERE due_at IS NOT NULL AND {condition}")

    site = Site(tmp_path)
    founded = site.command("manage", "shell", "--no-imports", "-c", CLINIC)
    assert founded.returncode == 0, founded.stderr
    with site.serving():
        eventually(lambda: query("SELECT 1 FROM evals_schedule WHERE next_due IS NOT NULL"), 300)
        children = psutil.Process(site.process.pid).children()
        [worker] = [child for child in children if child.cmdline()[-1] == "runs"]
        query("""UPDATE evals_schedule SET next_due = datetime('now'), suites = '["conformance"]'""")
        eventually(lambda: scheduled("status = 'running'"), 300)
        worker.kill()
        eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
        query("UPDATE evals_run SET heartbeat_at = datetime('now', '-4 minutes')")
        eventually(lambda: scheduled("finished_at IS NOT NULL"), 300)
        assert scheduled("TRUE") == [("conformance", "passed", 2)]
        assert query("SELECT count(*) FROM evals_run") == [(5,)]
