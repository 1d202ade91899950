"""How long the message screen takes on one thread, called from a worker thread as the site calls it.

    python benchmarks/screen_speed.py

Exits 1 if a median misses its target.
"""

import json
import random
import resource
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from language.screen import load, screen_message

# Not the training examples: the model is surer of those, and so quicker.
SETS = Path(__file__).parent / "sets" / "tuning"
LONG = 2000


def milliseconds(text: str) -> float:
    started = time.perf_counter()
    screen_message(text, lang="en", question="reason")
    return 1000 * (time.perf_counter() - started)


def texts_of(name: str) -> list[str]:
    return [json.loads(line)["text"] for line in (SETS / f"{name}.jsonl").read_bytes().splitlines()]


def cases() -> list[tuple[str, int, list[str]]]:
    rng = random.Random(0)
    texts = texts_of("messages")
    # No message twice, since the screen remembers very short ones.
    short = [text for text in dict.fromkeys(texts) if len(text) <= 80]
    stories = [text for text in texts if len(text) > 80]

    def long_ones(pieces: list[str], joiner: str) -> list[str]:
        return [joiner.join(rng.choices(pieces, k=200))[:LONG] for _ in range(30)]

    return [
        ("Up to 80 characters", 10, rng.sample(short, 500)),
        ("Clinical shorthand", 10, list(dict.fromkeys(texts_of("shorthand")))),
        ("Other languages", 10, texts_of("languages")),
        ("2,000 characters of other languages", 150, long_ones(texts_of("languages"), ". ")),
        ("Long worried posts", 150, [text[:LONG] for text in texts_of("long-posts")]),
        ("2,000 characters of prose", 150, long_ones(stories, " ")),
        ("2,000 characters of short sentences", 150, long_ones(short, ". ")),
        ("2,000 characters that run on", 150, long_ones(short, " ")),
    ]


def main() -> int:
    started = time.perf_counter()
    load()
    print(f"Loaded in {time.perf_counter() - started:.2f} s.\n")
    print("| Message | Median | 95th percentile | Target for the median |\n|---|---|---|---|")
    missed = False
    with ThreadPoolExecutor(1) as worker:
        for name, target, texts in cases():
            times = list(worker.map(milliseconds, texts))
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| {name} | {median:.1f} ms | {slow:.1f} ms | {target} ms |")
            missed |= median >= target
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"\nPeak memory of this process: {peak:.0f} MB.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
