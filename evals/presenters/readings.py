"""How an upload was read. Whoever may not read calls gets only the words that hold nothing about anyone."""

from collections.abc import Iterator
from dataclasses import dataclass

from clinic.models import Person
from evals.actions.uploads import Asked, Reading
from evals.engine.plain_words import plain_message, plain_speech
from evals.models import StoredCall, System, Upload
from evals.presenters.withheld import reads_calls

FIRST_TURNS = 4
QUESTIONS = {
    "agent": "Which speaker is the agent that is being judged?",
    "order": "Which of these was said first?",
    "dates": "Which day does this file mean?",
}
ANSWERS = {
    "oldest-first": "The first line of the file",
    "newest-first": "The last line of the file",
    "month-first": "The month comes first",
    "day-first": "The day comes first",
}
REMEMBERED = {
    "oldest-first": "Turns are listed oldest first.",
    "newest-first": "Turns are listed newest first.",
    "month-first": "Dates have the month first.",
    "day-first": "Dates have the day first.",
}


@dataclass(frozen=True)
class ShownReading:
    upload: Upload
    reading: Reading
    labels: list[str]
    first_call: StoredCall | None
    first_turns: list[tuple[str, str]]
    asked: Asked | None
    question: str
    options: list[tuple[str, str]]


def reading_for(upload: Upload, reader: Person) -> ShownReading:
    label, speech = (str, str) if reads_calls(reader) else (plain_message, plain_speech)
    reading = Reading.model_validate(upload.reading)
    arrival = upload.arrivals.filter(call__text_removed_at=None).order_by("id").first()
    turns = arrival.call.call.turns[:FIRST_TURNS] if arrival else ()
    asked = Asked.model_validate(upload.question) if upload.question else None
    return ShownReading(
        upload,
        reading,
        [label(each) for each, _ in reading.agent_labels.most_common()],
        arrival.call if arrival else None,
        [(turn.speaker, speech(turn.text)) for turn in turns],
        asked,
        QUESTIONS[asked.kind] if asked else "",
        list(_options(asked, reader)) if asked else [],
    )


def _options(asked: Asked, reader: Person) -> Iterator[tuple[str, str]]:
    for number, (answer, example) in enumerate(asked.options, start=1):
        is_shown = reads_calls(reader) or plain_message(answer) == answer
        name = ANSWERS[answer] if asked.kind != "agent" else answer if is_shown else f"Voice {number}"
        yield name, example if asked.kind == "dates" or reads_calls(reader) else plain_speech(example)


def remembered_for(system: System, reader: Person) -> list[str]:
    label = str if reads_calls(reader) else plain_message
    sentences = [f"“{label(each)}” is the agent." for each in system.answers.get("agent", ())]
    return sentences + [
        REMEMBERED[system.answers[kind]] for kind in ("order", "dates") if kind in system.answers
    ]
