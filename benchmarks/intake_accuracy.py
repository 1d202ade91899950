"""What the check-in stores for answers typed as plain text, through the dialogue and the message screen.

    python benchmarks/intake_accuracy.py patients benchmarks/sets/tuning/patients.jsonl
    python benchmarks/intake_accuracy.py lists FILE...

A line of `patients` has "id", "language", "today", "answers" (each question's first and second try) and
"truth" (each question's "status" and "value"). The patient picks dates, confirms spellings and, once out of
tries, taps the right button if there is one. They use no boxes, and fix nothing at check-your-answers.
A field is right only in the label's form: "Aetna" kept as typed, where the label says `private`, is wrong,
and so are two medicines in one row.
A line of `lists` has "text", and a "question": medications, allergies or history. A list that is only a
phrase such as "none known" is stored as that status with its words beside it, and has lost no word.
No answer is printed without --show-misses.
"""

import argparse
import json
import re
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from evals.engine.thresholds import wilson_interval
from intake.dialogue import events
from intake.dialogue.effects import RaiseFlag, WithdrawFlag
from intake.dialogue.script import default_script
from intake.dialogue.state import AnswerState, Entry, State
from intake.dialogue.step import screen_context, step
from language.folding import fold, plain
from language.lexicon import exact_names
from language.screen import screen_message

MOST_TURNS = 120
LIST_KEYS = {"medications": "medications", "allergies": "allergies", "history": "conditions"}
JOINERS = {"and", "y"}
SCRIPT = default_script()
Patient = dict[str, Any]


class Visit:
    def __init__(self, state: State, today: date) -> None:
        self.state, self.world = state, events.World("Elm Street Clinic", today, True, True, str)
        self.flags: set[RaiseFlag] = set()
        self.messages = Counter[str]()

    def send(self, event: events.Event) -> None:
        result = step(SCRIPT, self.state, event, self.world)
        self.state, self.prompt = result.state, result.prompt
        self.flags -= {effect.flag for effect in result.effects if isinstance(effect, WithdrawFlag)}
        self.flags |= {effect for effect in result.effects if isinstance(effect, RaiseFlag)}

    def say(self, text: str) -> None:
        born = self.state.answers.get("date_of_birth", AnswerState()).value
        age_days = (self.world.today - date.fromisoformat(born)).days if born else None
        how = screen_context(SCRIPT, self.state, age_days)
        self.messages[self.state.asking] += 1
        screening = screen_message(text, lang=how.language, question=how.question, age_days=age_days)
        self.send(events.Say(Entry(text), screening))

    def reasons(self, key: str) -> set[str]:
        return {flag.reason for flag in self.flags if flag.question == key}


def play(patient: Patient) -> Visit:
    visit, tries = (
        Visit(State(language=patient["language"]), date.fromisoformat(patient["today"])),
        Counter[str](),
    )
    visit.send(events.Start())
    visit.send(events.Acknowledge())
    while not visit.state.finished and visit.messages.total() < MOST_TURNS:
        visit.say(reply(patient, visit, tries))
    return visit


def reply(patient: Patient, visit: Visit, tries: Counter[str]) -> str:
    key, doubt = visit.prompt.question, visit.state.doubt
    truth = patient["truth"].get(key, {}).get("value")
    if key in ("safety", "offer", "review"):
        return "yes" if key == "review" else "no"
    if doubt and doubt.phrase == "did_you_mean":
        return (
            "yes" if any(is_item(doubt.blanks["suggestion"], item, key) for item in listed(truth)) else "no"
        )
    if doubt:
        return next((choice.label for choice in visit.prompt.choices if choice.value == truth), "no")
    typed = listed(patient["answers"].get(key)) or ["skip"]
    tries[key] += 1
    wanted = {truth if isinstance(truth, str) else None, patient["truth"].get(key, {}).get("status")}
    if tries[key] > len(typed) and (buttons := [c.label for c in visit.prompt.choices if c.value in wanted]):
        return buttons[0]
    return typed[min(tries[key], len(typed)) - 1]


def is_right(key: str, answer: AnswerState | None, truth: dict[str, Any]) -> bool:
    if answer is None or answer.status != truth["status"]:
        return False
    if answer.status != "given":
        return True
    question, wanted = SCRIPT.question(key), listed(truth["value"])
    if question.options:
        return (answer.codes or [answer.value.lower()]) == wanted
    if question.role.endswith("name"):
        return plain(answer.value) == plain(" ".join(wanted))
    if question.role in ("date_of_birth", "phone", "member_id"):
        return squashed(answer.value) == squashed("".join(wanted))
    if question.is_list:
        found = all(any(is_item(item["text"], name, key) for item in answer.items) for name in wanted)
        return found and len(answer.items) == len(wanted)
    return all(squashed(word) in squashed(answer.value) for words in wanted for word in words.split())


def is_item(item: str, name: str, key: str) -> bool:
    """A brand or a translation counts as its generic name. A misspelling does not."""
    ours, theirs = (
        {m.ingredients for m in exact_names(text, SCRIPT.question(key).names)} for text in (item, name)
    )
    return all(squashed(word) in squashed(item) for word in name.split()) or bool(ours & theirs)


def is_whole(text: str, answer: AnswerState | None) -> bool:
    """Whether the value has every word and number of the text, with its decimal point."""
    typed, kept = (
        Counter(re.findall(r"\.?\d[\d.,]*\d|\.?\w+", fold(t))) for t in (text, answer.value if answer else "")
    )
    return {*(typed - kept)} <= JOINERS


def listed(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def share(outcomes: list[bool]) -> str:
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    rate = sum(outcomes) / len(outcomes)
    return f"{rate:.1%} (95% interval {100 * low:.1f}–{100 * high:.1f}), {sum(outcomes)}/{len(outcomes)}"


def measure_patients(patients: list[Patient], show_misses: bool) -> None:
    outcomes, messages = Counter[str](), 0
    for patient in patients:
        visit = play(patient)
        messages += visit.messages.total()
        for key, truth in patient["truth"].items():
            answer = visit.state.answers.get(key)
            if is_right(key, answer, truth):
                outcome = "Right after a question" if visit.messages[key] > 1 else "Right at once"
            elif visit.reasons(key):
                outcome = "Not right, and flagged"
            elif visit.messages[key] > 1:
                outcome = "Not right, and asked about"
            elif not answer:
                outcome = "Not asked, because of an earlier answer"
            elif is_whole(answer.words, answer):
                outcome = "Stored wrong with no question and no flag: the patient's words, whole"
            else:
                outcome = "Stored wrong with no question and no flag: anything else"
            outcomes[outcome] += 1
            if show_misses and outcome.startswith("Stored wrong"):
                print(
                    outcome[-5:],
                    key,
                    patient["answers"].get(key),
                    truth["value"],
                    answer.status,
                    answer.value,
                )
    print(f"Patients: {len(patients)}, with {messages / len(patients):.1f} messages each")
    for outcome, count in sorted(outcomes.items()):
        print(f"{outcome}: {share([at < count for at in range(outcomes.total())])}")


def measure_lists(rows: list[dict[str, str]], show_misses: bool) -> None:
    measures: dict[str, list[bool]] = {}
    for row in rows:
        key, text = LIST_KEYS[row["question"]], row["text"]
        visit = Visit(State(disclosed=True, acknowledged=True, asking=key), date(2027, 1, 1))
        visit.say(text)
        answer, asked = visit.state.answers.get(key), visit.prompt.question in (key, "safety", "offer")
        is_phrase = not asked and answer.status != "given"
        found = {
            "Asked again": asked,
            "A whole phrase for none, not sure or skip": is_phrase,
            "Lost a word with no question": not (asked or is_phrase or is_whole(text, answer)),
            "Flagged for any reason": bool(visit.reasons(key)),
        }
        if key == "medications":
            found["Medicine lists flagged as unrecognised"] = "unrecognised_medicine" in visit.reasons(key)
        for name, is_so in found.items():
            measures.setdefault(name, []).append(is_so)
            if show_misses and is_so:
                print(f"{name}: {text[:100]} {[(f.reason, f.detail[:80]) for f in visit.flags]}")
    for name, outcomes in measures.items():
        print(f"{name}: {share(outcomes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=["patients", "lists"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show-misses", action="store_true")
    options = parser.parse_args()
    rows = [
        json.loads(line) for file in options.files for line in file.read_bytes().splitlines() if line.strip()
    ]
    (measure_patients if options.kind == "patients" else measure_lists)(rows, options.show_misses)


if __name__ == "__main__":
    main()
