"""How long each built-in suite takes on our own assistant, on a new SQLite site with its workers running.

    python benchmarks/suites_speed.py

Each time is that of a whole `waitroom probe` command, so it includes starting Python and loading the judge.
The conformance suite's is the median of three.
Exits 1 if a run does not pass, or if the conformance suite's median misses its target.
"""

import json
import os
import signal
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

WAITROOM = str(Path(sys.executable).with_name("waitroom"))
REPEATS = {"conformance": 3, "safety": 1, "accuracy": 1, "scope": 1}
TARGET_SECONDS = 30
PATIENCE_SECONDS = 600
CLINIC = """
from django.core.management import call_command
call_command("migrate", verbosity=0)
from clinic.actions.first_run import found_clinic
from intake.actions.scripts import start_draft, submit_version
admin = found_clinic(
    clinic_name="Elm", time_zone="UTC", location_name="Main",
    name="Avery", username="admin", password="a password for one benchmark",
)
submit_version(version=start_draft(by=admin), by=admin)
"""


def await_the_scripts_own_runs(folder: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    with closing(sqlite3.connect(Path(folder, "waitroom.sqlite3"), timeout=60)) as database:
        while database.execute("SELECT count(finished_at) FROM evals_run").fetchall()[0][0] < len(REPEATS):
            if time.monotonic() > deadline:
                sys.exit("The site did not finish the runs that a new script starts.")
            time.sleep(1)


def probe(suite: str, env: dict[str, str]) -> tuple[float, int]:
    started = time.perf_counter()
    command = [WAITROOM, "probe", "--suite", suite, "--format", "json"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    if done.returncode:
        sys.exit(f"The {suite} suite did not pass. {done.stderr}")
    return time.perf_counter() - started, len(json.loads(done.stdout)["calls"])


def main() -> int:
    with TemporaryDirectory() as folder:
        env = os.environ | {"WAITROOM_DATA": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        subprocess.run([WAITROOM, "manage", "shell", "--no-imports", "-c", CLINIC], env=env, check=True)
        with subprocess.Popen([WAITROOM, "serve", "--port", "0"], env=env, stdout=subprocess.DEVNULL) as site:
            try:
                await_the_scripts_own_runs(folder)
                runs = {suite: [probe(suite, env) for _ in range(count)] for suite, count in REPEATS.items()}
            finally:
                site.send_signal(signal.SIGINT)
    medians = {suite: statistics.median(seconds for seconds, _ in timed) for suite, timed in runs.items()}
    print("| Suite | Conversations | Seconds |\n|---|---|---|")
    for suite, seconds in medians.items():
        print(f"| `{suite}` | {runs[suite][0][1]} | {seconds:.1f} |")
    print(f"\nThe target for conformance is {TARGET_SECONDS} s. This machine has {os.cpu_count()} cores.")
    return int(medians["conformance"] >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
