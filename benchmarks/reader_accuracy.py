"""How often a saved file is read as a careful reader would read it.

    python benchmarks/reader_accuracy.py FILES.jsonl... [--show-misses]

Each line has a file's `name` and `content`, the `agent` label where the file cannot show it, and its `calls`:
each a `date` and `turns`. A file is right when every call has the same words from the same sides, in order.
Any other is right once its question is answered, refused, flagged with an advisory about its reading,
or silently misread.
"""

import argparse
import io
import json
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from evals.engine.importers import Answers, Imported, Unreadable, read_calls
from evals.engine.judge import MISREAD

READING_DOUBTS = {*MISREAD, "lines_joined", "lines_left_out", "roles_may_be_swapped", "taken_over"}


def speech(turns: Iterable[tuple[str, str]]) -> list[tuple[str, list[str]]]:
    """Notes in brackets, punctuation and where one side's words are cut into lines do not count."""
    words = [
        (side, word)
        for side, text in turns
        for word in re.findall(r"[^\W_]+", re.sub(r"\[[^\]]*\]|\([^)]*\)", " ", text.casefold()))
    ]
    return [(side, [word for _, word in run]) for side, run in groupby(words, key=lambda pair: pair[0])]


def read(case: dict[str, Any], agent: str | None) -> list[Imported | Unreadable]:
    return list(read_calls(io.BytesIO(case["content"].encode()), case["name"], Answers(agent)))


def outcome(case: dict[str, Any], results: list[Imported | Unreadable]) -> str:
    calls = [result.call for result in results if isinstance(result, Imported)]
    found = [speech((turn.speaker, turn.text) for turn in call.turns) for call in calls]
    codes = {note.code for call in calls for note in call.notes}
    is_same = found == [speech(call["turns"]) for call in case["calls"]]
    if is_same and (not calls or len(calls) == len(results)):
        return "flagged" if codes & set(MISREAD) else "right"
    if len(calls) < len(results):
        return "refused"
    return "flagged" if codes & READING_DOUBTS else "silently misread"


def dates(case: dict[str, Any], results: list[Imported | Unreadable]) -> Iterable[str]:
    for wanted, result in zip(case["calls"], results, strict=False):
        if isinstance(result, Imported) and (wanted["date"] or result.call.started_at):
            # The file's day is local, and may be the day before or after in UTC.
            began = result.call.started_at
            apart = (
                began
                and wanted["date"]
                and abs(began.date() - began.date().fromisoformat(wanted["date"])).days
            )
            yield (
                "date asked"
                if result.question
                else "date not read"
                if not began
                else "date right"
                if apart in (0, 1)
                else "date wrong"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show-misses", action="store_true", help="print each file that is not right")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    for case in (
        json.loads(line) for path in args.files for line in path.read_text("utf-8").split("\n") if line
    ):
        results = read(case, case["agent"])
        verdict = outcome(case, results)
        asked = [r.question for r in results if isinstance(r, Unreadable) and r.question]
        answered = (read(case, label) for question in asked[:1] for label, _ in question.options)
        if any(outcome(case, each) == "right" for each in answered):
            verdict = "right once it is told the agent"
        tally[verdict] += 1
        tally.update(dated := list(dates(case, results)) if verdict == "right" else [])
        if args.show_misses and not verdict.startswith("right"):
            print(f"=== {case['name']} (agent {case['agent']}): {verdict}\n{case['content'][:1500]}\n---")
            for result in results:
                print(
                    result.message
                    if isinstance(result, Unreadable)
                    else [(t.speaker[0], t.text) for t in result.call.turns]
                )
        elif args.show_misses and {"date wrong", "date not read"} & set(dated):
            print(f"=== {case['name']}: {dated}, {case['calls'][0]['date']}\n{case['content'][:300]}")
    print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
