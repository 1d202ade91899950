"""How long Emergency takes to be stored during a schedule import, retention and a backup.

One tablet presses Emergency four times a second, each time on the welcome screen, and staff resolve each
alert. Each press is timed until its Reference ID. Meanwhile a schedule is imported through its page,
retention removes the text of as many whole check-ins, or a backup is made. Then all three run at once.

The worst press varies between runs. Exits 1 if it takes 1 s.
"""

import html
import json
import re
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, sleep

import httpx
from websockets.sync.client import connect

from benchmarks.load.sites import MODES, seeded_site

TARGET_SECONDS = 1
RETENTION = "from compliance.actions.retention import remove_expired_text as run; run()"
UNREMOVED = "SELECT count(*) FROM intake_visit WHERE text_removed_at IS NULL AND ended_at < '2020-01-01'"


def import_schedule(site, rows):
    draw, lines = Random(), ["Date,Time,Patient Name,DOB,Provider"]
    for n in range(rows):
        day, born = date(2030, 1, 1) + timedelta(n % 20), date(1940, 1, 1) + timedelta(draw.randrange(28_000))
        name = "".join(draw.choices("abcdefghij", k=8)).title()
        lines.append(f"{day},{8 + n % 9:02}:{n % 4 * 15:02},Ada {name},{born},Dr {n % 7}")
    cookies = {"sessionid": site.credentials["session"]}
    with httpx.Client(base_url=site.address, cookies=cookies, trust_env=False, timeout=900) as desk:
        desk.get("/schedule/import/")
        desk.headers["X-CSRFToken"] = desk.cookies["csrftoken"]
        preview = desk.post("/schedule/import/", files={"file": ("day.csv", "\n".join(lines))}).text
        form = dict(re.findall(r'<input type="(?:hidden|date)" name="(\w+)" value="([^"]*)"', preview))
        form |= re.findall(r'<select name="(\w+)"(?:(?!</select>).)*?value="(\w*)" selected', preview, re.S)
        ((before,),) = site.query("SELECT count(*) FROM intake_appointment")
        desk.post(
            "/schedule/import/preview/", data={k: html.unescape(v) for k, v in form.items()} | {"import": ""}
        )
    assert site.query("SELECT count(*) FROM intake_appointment") == [(before + rows,)]


def command(site, *arguments):
    env = site.env | {"WAITROOM_BACKUP_PASSPHRASE": "only for a benchmark"}
    subprocess.run(
        [Path(sys.executable).with_name("waitroom"), *arguments], env=env, check=True, capture_output=True
    )


def remove_old_text(site, rows):
    assert site.query(UNREMOVED) == [(rows,)]
    command(site, "manage", "shell", "-c", RETENTION)
    assert site.query(UNREMOVED) == [(0,)]


def back_up(site, rows):
    command(site, "backup", "--out", site.folder / f"{monotonic()}.backup")


def press_emergency(site):
    """Yields the seconds from each press to its Reference ID. Staff then resolve it."""
    tablet, staff = (
        {"Authorization": f"Bearer {token}"}
        for token in (*site.credentials["tablets"][:1], site.credentials["api"])
    )
    url = site.address.replace("http", "ws") + "/ws/intake/"
    with connect(url, additional_headers=tablet, proxy=None) as socket, ThreadPoolExecutor(1) as desk:
        while True:
            began = monotonic()
            socket.send(json.dumps({"type": "help", "kind": "emergency"}))
            while not (reference := json.loads(socket.recv()).get("reference")):
                pass
            yield monotonic() - began
            socket.send(json.dumps({"type": "leave"}))
            while json.loads(socket.recv())["type"] != "reset":
                pass
            for step in ("acknowledge", "resolve"):
                path = f"{site.address}/api/v1/escalations/{reference}/{step}/"
                desk.submit(httpx.post, path, json={"outcome": "helped"}, headers=staff, trust_env=False)


def worst_press(site, name, jobs, rows):
    """Four patients a second press Emergency on the welcome screen, until the jobs are over."""
    times, began = [], monotonic()
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(job, site, rows) for job in jobs]
        for seconds in press_emergency(site):
            times.append(seconds)
            sleep(0.25)
            if all(job.done() for job in running):
                break
        for job in running:
            job.result()
    print(
        f"  {name}: {monotonic() - began:.0f} s, {len(times)} presses, "
        f"median {median(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms",
        flush=True,
    )
    return max(times)


def measure(mode, rows):
    print(f"{mode}, {rows:,} rows and visits:")
    phases = {
        "Nothing else": [lambda site, rows: sleep(10)],
        "Import": [import_schedule],
        "Retention": [remove_old_text],
        "Backup": [back_up],
        "All three at once": [import_schedule, remove_old_text, back_up],
    }
    worst = 0
    with seeded_site(mode, tablets=1) as site:
        for name, jobs in phases.items():
            if remove_old_text in jobs:
                site.run_module("benchmarks.load.seed_old_visits", rows)
            with site.serving():
                # The workers finish starting after the site is healthy.
                sleep(15)
                worst = max(worst, worst_press(site, name, jobs, rows))
    return worst


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--rows", type=int, default=10_000)
    options = parser.parse_args()
    worst = max(measure(mode, options.rows) for mode in ([options.mode] if options.mode else MODES))
    raise SystemExit(worst >= TARGET_SECONDS)


if __name__ == "__main__":
    main()
