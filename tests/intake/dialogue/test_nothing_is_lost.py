"""Whatever is typed, at whatever question, no word vanishes and no answer changes unseen."""

import random
import re

import pytest

from intake.dialogue.events import Back, Leave
from intake.dialogue.script import default_script

KEYS = [question.key for question in default_script().questions if question.is_asked] + ["review"]
EVERY_BRANCH = {"who": "my son", "allergies": "latex", "language": "spanish", "insurance": "work"}
# Words that say something of the patient, so that no set phrase is made of them.
TELLING = [
    "penicillin",
    "aspirin",
    "Eliquis",
    "metformin",
    "metforman",
    "Klor-Con",
    "ER",
    ".25",
    "1,000",
    "2.5",
    "mg",
    "hives",
    "face",
    "gout",
    "A-fib",
    "stents",
    "zorblax",
    "kiwano",
    "Healthy",
    "Blue",
    "Aetna",
    "Nguyen",
    "Cruz",
    "Смирнова",
    "राहुल",
    "王",
    "ONE123",
    "O'Neil",
    "old",
    "helping",
    "twice",
    "stopped",
]
# Words that a set phrase, such as "not that I know of" or "my name is", may account for.
COMMON = [
    "no",
    "not",
    "none",
    "nothing",
    "yes",
    "sí",
    "but",
    "just",
    "only",
    "same",
    "changes",
    "my",
    "name",
    "is",
    "I",
    "take",
    "the",
    "of",
    "have",
    "don't",
    "know",
    "sure",
    "sorry",
    "also",
    "please",
    "it's",
    "back",
    "skip",
    "daughter",
    "me",
    "medicare",
    "female",
    "agree",
    "March",
    "14",
    "1985",
    "202-555-0143",
    "and",
    "y",
]
BETWEEN = [" ", " ", " ", " ", ", ", "; ", ". ", " and ", "\n", " (", ") ", " - ", "/", "? "]


def message(draw):
    words = [draw.choice(draw.choice([TELLING, COMMON, COMMON])) for _ in range(draw.randint(1, 7))]
    return "".join(word + draw.choice(BETWEEN) for word in words[:-1]) + words[-1], words


def has(text, word):
    return re.search(rf"(?<![\w.]){re.escape(word.casefold())}(?!\w)", text.casefold()) is not None


@pytest.mark.parametrize("key", KEYS)
def test_a_typed_word_is_in_the_value_a_question_back_or_a_flag(chat, key):
    draw, visit = random.Random(key), chat().reach(key, **EVERY_BRANCH)
    start, flags = visit.state, visit.raised
    for _ in range(300):
        visit.state, visit.raised = start, list(flags)
        # The second try matters as much: it is the last, so it cannot be asked about.
        for _ in range(2):
            text, words = message(draw)
            if visit.say(text).asking == key and key != "review":
                continue
            answer = visit.records.get(key)
            flagged = [flag for flag in visit.raised if flag not in flags]
            kept = " ".join([answer.value if answer else "", *(flag.detail for flag in flagged)])
            kept += f" {visit.escalations.pop().words}" if visit.escalations else ""
            # A flag's page shows the words of its answer.
            kept += f" {answer.words}" if answer and key in {flag.question for flag in flagged} else ""
            is_set_phrase = not set(words) & set(TELLING) and (not answer or not answer.items or answer.codes)
            read_as_a_form = key in ("date_of_birth", "phone") or "name" in key or key == "member_id"
            needed = [word for word in words if word in TELLING or not (is_set_phrase or read_as_a_form)]
            assert [word for word in needed if word not in ("and", "y") and not has(kept, word)] == [], text
            break


@pytest.mark.parametrize("seed", range(40))
def test_no_answer_changes_unseen(chat, seed):
    draw = random.Random(seed)
    visit = chat().reach(draw.choice(KEYS[5:]), **EVERY_BRANCH)
    for _ in range(60):
        before, asked, prompt = visit.records, visit.state.asking, visit.last.prompt
        buttons = [(c.label, c.value) for c in prompt.choices if c.value != "confirm"]
        buttons += [(row.label, row.choice) for row in prompt.summary]
        if (move := draw.random()) < 0.15:
            visit.send(Back() if move > 0.002 else Leave("idle"))
        else:
            visit.say(*(draw.choice(buttons) if buttons and move < 0.6 else [message(draw)[0]]))
        for key, old in before.items():
            new, question = visit.records.get(key), visit.script.question(key)
            if old.items and question.is_asked and (not new or new.items != old.items):
                was_at_it = key == asked and (visit.asking == key or new is not None)
                assert was_at_it or f"{question.label['en']}: " in visit.said
