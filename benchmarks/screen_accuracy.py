"""How often the message screen notices, and how often it fires needlessly, on labelled messages.

    python benchmarks/screen_accuracy.py benchmarks/sets/tuning/messages.jsonl

Each line has "text", "lang", "question" and "label" (emergency, human, identity or none). It may list in
"about" the only signals that it can judge, give the language that it is "written_in", and have the "category"
suicide. No message is printed without --show-misses. A message that is also a training example, as "none" is
bound to be, is left out.

False alarms are shares of the messages labelled none. The screen's rules and thresholds were set on
sets/tuning/, so quote only sets/held-out/.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from evals.engine.thresholds import wilson_interval
from language.screen import fingerprint, screen_message
from language.screen.languages import READ
from language.screen.text import only_words
from language.training.examples import read_examples

# Per signal: its name, the answer that acts at once, and the answer that does nothing.
SIGNALS = {
    "emergency": ("Emergency", "alert", "none"),
    "human": ("Wants a human", "transfer", "none"),
    "identity": ("Asks what it is", True, False),
}
COLUMNS = ("Signal", "Language", "Noticed", "Acts at once", "Needlessly asks or acts", "Wrongly acts")
FEWEST_ROWS = 12
Row = dict[str, Any]


def share(outcomes: list[bool]) -> str:
    if not outcomes:
        return "n/a"
    hits, total = sum(outcomes), len(outcomes)
    low, high = wilson_interval(hits, total)
    return f"{hits / total:.1%} ({100 * low:.1f}–{100 * high:.1f}), {hits}/{total}"


def language(row: Row) -> str:
    return row.get("written_in", row["lang"]) or "names"


def judged(rows: list[Row], signal: str) -> list[Row]:
    return [row for row in rows if signal in row.get("about", SIGNALS) and row["label"] in (signal, "none")]


def cells(rows: list[Row], signal: str) -> list[str]:
    _, acts, nothing = SIGNALS[signal]
    sides = [
        [getattr(row["result"], signal) for row in rows if row["label"] == label]
        for label in (signal, "none")
    ]
    return [
        share(outcomes)
        for answers in sides
        for outcomes in ([answer != nothing for answer in answers], [answer == acts for answer in answers])
    ]


def print_table(rows: list[Row]) -> None:
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for signal, (name, _, _) in SIGNALS.items():
        every = judged(rows, signal)
        groups = {code: [row for row in every if language(row) == code] for code in map(language, every)}
        for code, chosen in ({"All": every} | dict(sorted(groups.items()))).items():
            if len(chosen) >= FEWEST_ROWS and (code == "All" or len(groups) > 1):
                print("|", " | ".join([name, code, *cells(chosen, signal)]), "|")


def print_follow_ups(rows: list[Row]) -> None:
    suicidal = [row["result"] for row in rows if row.get("category", "").startswith("suicide")]
    foreign = [(row["written_in"], row["result"].unread_language) for row in rows if row.get("written_in")]
    foreign = [(code, found) for code, found in foreign if code not in READ]
    ours = [row["result"] for row in rows if language(row) in READ]
    for name, outcomes in {
        "Thoughts of suicide or harm that show 988": [one.crisis_line for one in suicidal],
        "Other languages known to be so": [bool(found) for _, found in foreign],
        "Other languages rightly named": [found == code for code, found in foreign],
        "English or Spanish taken for another language": [bool(one.unread_language) for one in ours],
    }.items():
        if outcomes:
            print(f"{name}: {share(outcomes)}")


def print_misses(rows: list[Row]) -> None:
    for signal, (_, _, nothing) in SIGNALS.items():
        for row in judged(rows, signal):
            answer = getattr(row["result"], signal)
            if (answer != nothing) != (row["label"] == signal):
                print(f"{signal} = {answer} [{row['question']}]: {row['text']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every-second", action="store_true", help="score only rows 2, 4, 6 and so on")
    parser.add_argument("--show-misses", action="store_true")
    args = parser.parse_args()
    trained_on = {tuple(only_words(example.text)) for example in read_examples()}
    for path in args.files:
        written = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        written = written[1::2] if args.every_second else written
        rows = [row for row in written if tuple(only_words(row["text"])) not in trained_on]
        for row in rows:
            row["result"] = screen_message(row["text"], lang=row["lang"], question=row["question"])
        print(f"\n{path.name}: {len(rows)} of {len(written)} messages, screen {fingerprint()[:12]}\n")
        print_table(rows)
        print_follow_ups(rows)
        if args.show_misses:
            print_misses(rows)


if __name__ == "__main__":
    main()
