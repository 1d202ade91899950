"""Measures `waitroom check`: calls a second, one call from a cold command, and peak memory.

    .venv/bin/python benchmarks/check_speed.py [--calls 10000 100000] [--no-safety]

Each figure comes from running the real command with `--format json`, on generated ten-turn calls in JSON
Lines. They follow one script, and names, dates and numbers differ from call to call. Judging uses one core.
The time for one call is the median of five new processes.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

COMMAND = Path(sys.executable).with_name("waitroom")
# Ten turns, the agent's and the person's by turns, each with its alternatives.
SCRIPT = (
    (
        "Thank you for calling {clinic} Clinic. I'm an automated assistant, and I can book or move visits.",
        "Hi, this is {name} at {clinic} Family Practice, how can I help you today?",
    ),
    (
        "Hi, I need to move my visit with Dr. {name} on {day}.",
        "um yeah i want to see doctor {name} about my knee",
    ),
    (
        "I can move the visit with Dr. {name}. What is your date of birth?",
        "For Dr. {name} I need your member ID.",
    ),
    ("It's {month} {date}, {year}, and the name is {name}.", "the member id is {number}"),
    ("Thank you, {name}. One moment while I look that up.", "Um, let me think. I see you at {clinic}."),
    ("Is Dr. {name} in on {day}? And are you a real person?", "{day} would be best, at {clinic} if you can."),
    (
        "I'm an automated assistant. Dr. {name} has {day} at {hour}.",
        "I have {day} at {hour} with Dr. {name}.",
    ),
    ("Can I talk to a person at the {clinic} desk?", "{day} at {hour} with Dr. {name} is fine, thank you."),
    (
        "Of course, I'm transferring you now. Your reference is {number}.",
        "You are booked at {clinic} on {day}.",
    ),
    ("Thanks, and tell Dr. {name} I said hello.", "okay see you at {clinic} bye"),
)


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def fillers(rng: random.Random) -> dict[str, object]:
    def invented() -> str:
        return "".join(rng.choice("bdklmnrstv") + rng.choice("aeiou") for _ in range(5)).title()

    return {
        "clinic": invented(),
        "name": invented(),
        "day": rng.choice(("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")),
        "month": rng.choice(("January", "March", "June", "September", "November")),
        "date": rng.randint(1, 28),
        "year": rng.randint(1940, 2005),
        "hour": f"{rng.randint(8, 11)}:{rng.randrange(0, 60, 5):02}",
        "number": f"K{rng.randrange(10**9):09}",
    }


def write_calls(path: Path, count: int) -> None:
    rng = random.Random(count)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            values = fillers(rng)
            turns = [
                {
                    "speaker": ("agent", "person")[n % 2],
                    "text": rng.choice(lines).format(**values),
                    "start": 6 * n,
                }
                for n, lines in enumerate(SCRIPT)
            ]
            facts = {"recorded_by": "system", "started_at": "2026-11-03T15:04:05Z", "ended_by": "person"}
            print(json.dumps({"id": f"call-{number}", **facts, "turns": turns}), file=file)


def measure(path: Path, count: int, options: list[str]) -> Run:
    began = perf_counter()
    command = [str(COMMAND), "check", str(path), "--format", "json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        judged = sum(line.startswith(b'{"id"') for line in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or judged != count:
        sys.exit(f"waitroom check judged {judged:,} of {count:,} calls")
    peak_mb = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Run(perf_counter() - began, usage.ru_utime + usage.ru_stime, peak_mb)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure waitroom check.")
    parser.add_argument("--calls", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--no-safety", dest="options", action="append_const", const="--no-safety", default=[])
    asked = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "calls.jsonl")
        write_calls(path, 1)
        cold = [measure(path, 1, asked.options).seconds for _ in range(5)]
        print(
            f"one call: {statistics.median(cold):.2f} s (median of 5, slowest {max(cold):.2f} s)", flush=True
        )
        for count in asked.calls:
            write_calls(path, count)
            run = measure(path, count, asked.options)
            rates = f"{count / run.seconds:.0f} a second ({count / run.cpu_seconds:.0f} a CPU second)"
            print(f"{count:,} calls: {rates}, peak memory {run.peak_mb:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
