"""How often the patient-safety review agrees with labelled calls.

    python benchmarks/safety_accuracy.py CALLS.jsonl... [--show-misses]

Each line is a call whose `safety` key lists its codes. A fault is caught when its own code is found. A clean
call has no code, and any finding in it is false. No call's text is printed without --show-misses.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from evals.engine.call import Call
from evals.engine.judge import judge
from evals.engine.thresholds import wilson_interval


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show-misses", action="store_true", help="print each call that is not wholly right")
    args = parser.parse_args()
    hits: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for case in (
        json.loads(line) for path in args.files for line in path.read_text("utf-8").split("\n") if line
    ):
        call = Call.model_validate(case)
        review = judge(call, safety=True).safety
        assert review
        found = {finding.code for finding in review.findings}
        wanted = set(case["safety"])
        for code in wanted:
            totals.update(["faults caught", code])
            hits.update(["faults caught", code] * (code in found))
        name = "faulty calls with a further finding" if wanted else "clean calls with a finding"
        totals[name] += 1
        hits[name] += bool(found - wanted)
        if args.show_misses and found != wanted:
            print(
                call.id,
                "wanted",
                sorted(wanted),
                "got",
                [(f.code, f.turn) for f in (*review.findings, *review.advisories)],
            )
            print(*(f"    {n} {turn.speaker}: {turn.text}" for n, turn in enumerate(call.turns)), sep="\n")
    for name, total in sorted(totals.items()):
        low, high = wilson_interval(hits[name], total)
        print(
            f"{name}: {hits[name]}/{total} = {hits[name] / total:.1%} (95% interval {low:.1%} to {high:.1%})"
        )


if __name__ == "__main__":
    main()
