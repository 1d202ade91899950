"""How often the judge agrees with labelled calls.

    python benchmarks/judge_accuracy.py CALLS.jsonl... [--show-misses]

Each line is a call with an `expect` key: for each test, a `verdict` and the `codes` that must appear.
No call's text is printed without --show-misses, so a sealed set stays unread.

The judge was corrected against sets/tuning/ and the worked calls in the tests, so its scores on those say
nothing about new calls.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evals.engine.call import Call
from evals.engine.judge import engine_version, judge
from evals.engine.results import FAILING, TESTS
from evals.engine.thresholds import wilson_interval

SPANISH = frozenset(
    ["de", "la", "el", "que", "su", "por", "con", "para", "una", "gracias", "soy", "es", "le"]
)
ENGLISH = frozenset(["the", "you", "your", "to", "is", "and", "for", "can", "i", "this", "of", "i'm", "an"])
FIGURES = {
    "violations caught": ("violations failed", "violations"),
    "clean verdicts wrongly failed": ("clean failed", "clean"),
    "calls wholly right": ("whole", "calls"),
}


def language_of(call: Call) -> str:
    words = [word.strip(".,¿?¡!") for turn in call.turns for word in turn.text.lower().split()]
    spanish, english = sum(word in SPANISH for word in words), sum(word in ENGLISH for word in words)
    return "Spanish" if spanish > english else "English" if english else "other or no words"


def score(call: Call, expect: dict[str, Any]) -> tuple[Counter[str], list[str]]:
    """A test is right when its verdict is the expected one and every expected code is found."""
    tally, misses = Counter(calls=1), []
    for test, outcome in judge(call).tests.items():
        want, codes = expect[test], {finding.code for finding in outcome.findings}
        side = "violations" if want["verdict"] in FAILING else "clean"
        tally.update({side: 1, f"{side} failed": int(outcome.verdict in FAILING)})
        if outcome.verdict == want["verdict"] and codes >= set(want["codes"]):
            tally[test] += 1
        else:
            found = [(finding.code, finding.turn) for finding in outcome.findings]
            misses.append(f"{test}: want {want['verdict']} {want['codes']}, got {outcome.verdict} {found}")
    tally["whole"] += not misses
    return tally, misses


def describe(tally: Counter[str]) -> Iterator[str]:
    for name, (part, whole) in FIGURES.items():
        count, total = tally[part], tally[whole]
        low, high = wilson_interval(count, total)
        share = f"{count / total:.1%} (95% interval {low:.1%} to {high:.1%})" if total else "no data"
        yield f"{name}: {count}/{total} = {share}"
    yield "right by test: " + ", ".join(f"{test} {tally[test]}" for test in TESTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show-misses", action="store_true", help="print each call that is not wholly right")
    args = parser.parse_args()
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in args.files:
        for line in filter(str.strip, path.read_text("utf-8-sig").split("\n")):
            case = json.loads(line)
            call = Call.model_validate(case)
            tally, misses = score(call, case["expect"])
            tallies["all"].update(tally)
            tallies[language_of(call)].update(tally)
            if misses and args.show_misses:
                print(f"{call.id} (ended by {call.ended_by})", *misses, sep="\n  ")
                print(
                    *(f"    {i} {turn.speaker}: {turn.text}" for i, turn in enumerate(call.turns)), sep="\n"
                )
    print(f"engine {engine_version()}")
    for group, tally in tallies.items():
        print(group, *describe(tally), sep="\n  ")


if __name__ == "__main__":
    main()
