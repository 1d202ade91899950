"""Measures the demo's start, then the compliance pages, reports and package with 100,000 calls stored.

    .venv/bin/python benchmarks/compliance_speed.py [--calls 100000] [--vendor]

It runs a real `waitroom serve --demo` on SQLite, with its workers, and asks for each page over HTTP. The
calls are whole copies of the demo's judged ones. All are on one version within the last 30 days, which is
the worst case. Pages and reports are medians, and each command is timed once.
"""

import argparse
import os
import re
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import httpx

COMMAND = str(Path(sys.executable).with_name("waitroom"))
PATIENCE = 1800
SPREAD_SECONDS = 29 * 24 * 3600


def wait_for(check: Callable[[], object], site: subprocess.Popen) -> None:
    deadline = perf_counter() + PATIENCE
    while site.poll() is None and perf_counter() < deadline:
        with suppress(httpx.TransportError):
            if check():
                return
        sleep(0.1)
    sys.exit("The demo stopped, or never got that far.")


@contextmanager
def demo(folder: Path, name: str) -> Iterator[httpx.Client]:
    """Yields a client once the demo's history is complete."""
    output, began = folder / "output.txt", perf_counter()
    with output.open("w") as out:
        site = subprocess.Popen([COMMAND, "serve", "--demo", "--port", "0"], stdout=out, stderr=out)
    try:
        wait_for(lambda: "http://" in output.read_text(), site)
        address = re.findall(r"http://[\d.:]+", output.read_text())[0]
        with httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as client:
            for stage, reached in {
                "first page": lambda: client.get("/").is_success,
                "ready": lambda: client.get("/healthz").is_success,
                "history complete": lambda: "history is complete" in output.read_text(),
            }.items():
                wait_for(reached, site)
                print(f"{name}: {stage} after {perf_counter() - began:.1f} s", flush=True)
            yield client
    finally:
        site.send_signal(signal.SIGINT)
        site.wait()


def copy_calls(database: Path, slug: str, wanted: int) -> None:
    with closing(sqlite3.connect(database)) as db, db:
        own = "run_id IS NULL AND system_id = (SELECT id FROM evals_system WHERE slug = ?)"
        models = [pk for (pk,) in db.execute(f"SELECT id FROM evals_storedcall WHERE {own}", [slug])]
        columns = [row[1] for row in db.execute("PRAGMA table_info(evals_storedcall)") if row[1] != "id"]
        changed = {"external_id": "'copy-' || :n", "occurred_at": "datetime('now', :ago || ' seconds')"}
        changed["system_version"] = "(SELECT version FROM evals_system WHERE id = system_id)"
        db.executemany(
            f"INSERT INTO evals_storedcall ({', '.join(columns)}) "
            f"SELECT {', '.join(changed.get(name, name) for name in columns)} "
            "FROM evals_storedcall WHERE id = :model",
            (
                {"n": n, "model": models[n % len(models)], "ago": SPREAD_SECONDS * (n - wanted) // wanted}
                for n in range(wanted - len(models))
            ),
        )
    print(f"{wanted:,} calls of {slug} are stored, in {database.stat().st_size / 1e6:,.0f} MB", flush=True)


def wait_until_chained(database: Path) -> None:
    """A worker adds a vendor's new calls to the ledger, which would take one of the two cores."""
    behind = """SELECT count(*) FROM evals_storedcall JOIN evals_system ON system_id = evals_system.id
        JOIN compliance_bookmark ON compliance_bookmark.name = 'calls of ' || system_id
        WHERE run_id IS NULL AND evals_storedcall.id > position"""
    with closing(sqlite3.connect(database)) as db:
        while db.execute(behind).fetchone()[0]:
            sleep(2)


def fetch(client: httpx.Client, path: str) -> None:
    client.get(path, follow_redirects=True).raise_for_status()


def measure(name: str, repeats: int, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(repeats):
        began = perf_counter()
        work()
        seconds.append(perf_counter() - began)
    middle, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{name}: median {middle:,.0f} ms, slowest {worst:,.0f} ms, of {repeats}", flush=True)


def command(*arguments: str) -> None:
    subprocess.run([COMMAND, *arguments], check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument(
        "--vendor", action="store_true", help="give the calls to the vendor's agent, not ours"
    )
    args = parser.parse_args()
    slug = "sample-phone-agent" if args.vendor else "waitroom"
    gate = f"/compliance/gate/{f'agent-{slug}' if args.vendor else 1}"
    today = datetime.now(UTC).date()
    quarter = f"first_day={today - timedelta(days=90)}&last_day={today}"
    vendors_pages = {"Letter": f"{gate}/letter/", "Vendor's record": f"/compliance/agents/{slug}/vendor/"}
    version = "4.3" if args.vendor else "1"
    pages = {
        "Dashboard": "/compliance/",
        "Agents": "/evals/agents/",
        "Agent": f"/evals/agents/{slug}/",
        "A fault's calls": f"/evals/agents/{slug}/?version={version}&fault=loop",
        "A rate's calls": f"/evals/agents/{slug}/?version={version}&metric=disclosure_failure",
        "Test runs": f"/evals/runs/of/{slug}/",
        "Monitoring": f"/compliance/monitoring/{slug}/",
        "Launch gate": f"{gate}/",
        "Versions": f"/compliance/agents/{slug}/versions/",
        **(vendors_pages if args.vendor else {}),
        "Review queue": "/evals/review/",
        "Review queue, filtered": f"/evals/review/?agent={slug}&version={version}&test=EIT-01",
        "Reviews": "/compliance/reviews/",
        "Incidents": "/compliance/incidents/",
        "Reports": "/compliance/evidence/",
        "Release words": "/compliance/releases/?agents=1",
    }
    reports = {
        "Launch-gate report (PDF)": f"{gate}/today.pdf",
        "Monitoring report (PDF)": f"/compliance/monitoring/{slug}/report.pdf",
        "Period's report (PDF)": f"/compliance/evidence/period/?{quarter}",
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["WAITROOM_DATA"] = str(folder / "data")
        with demo(folder, "First start"):
            pass
        with demo(folder, "Second start"):
            pass
        copy_calls(folder / "data" / "waitroom.sqlite3", slug, args.calls)
        with demo(folder, "Start with the calls") as client:
            token = re.findall(r'csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[0]
            client.post("/demo/compliance/", data={"csrfmiddlewaretoken": token})
            wait_until_chained(folder / "data" / "waitroom.sqlite3")
            links = re.findall(
                r'href="(/compliance/reviews/\d+/)">(Sample|Monitoring)', client.get(pages["Reviews"]).text
            )
            pages |= {f"{name} review": path for path, name in reversed(links)}
            pages["Next call of the sample"] = f"{pages['Sample review']}next/"
            for name, word in (("common", "appointment"), ("absent", "zebra")):
                search = {"search": word, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
                pages[f"Search for a word that is {name}"] = client.post(
                    "/evals/review/", data=search
                ).headers["Location"]
            for repeats, paths in ((9, pages), (3, reports)):
                for name, path in paths.items():
                    measure(name, repeats, partial(fetch, client, path))
        package = str(folder / "evidence.zip")
        agent = ["--agent", slug] * args.vendor
        if args.vendor:
            letter = ["--kind", "vendor", "--out", str(folder / "letter.csv")]
            measure("The letter's CSV, by command", 1, lambda: command("report", "--demo", *letter, *agent))
        for about in (agent, ["--from", "2020-01-01"]):
            measure(
                f"waitroom evidence {' '.join(about)}",
                1,
                partial(command, "evidence", "--demo", "--out", package, *about),
            )
        measure("waitroom verify", 1, lambda: command("verify", package))


if __name__ == "__main__":
    main()
