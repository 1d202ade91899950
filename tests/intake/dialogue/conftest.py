from collections import defaultdict
from datetime import date

import pytest

from intake.dialogue import events
from intake.dialogue.effects import Escalate, Finish, RaiseFlag, StoreAnswer, WithdrawFlag
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry, State
from intake.dialogue.step import step
from language.screening import Screening

TODAY = date(2026, 6, 15)
REFERENCES = {"emergency": "E-4731", "human": "H-9265"}
PLAIN_ANSWERS = {
    "name": "Maria Lopez",
    "who": "me",
    "red_flags": "no",
    "respondent_name": "Rosa Diaz",
    "date_of_birth": "March 14, 1985",
    "sex": "female",
    "reason": "sore knee",
    "allergies": "none",
    "allergy_reactions": "rash",
    "medications": "none",
    "conditions": "none",
    "pregnancy": "no",
    "phone": "415 555 0132",
    "address": "12 Oak St, Fresno",
    "language": "English",
    "interpreter": "no",
    "insurance": "self pay",
    "insurance_plan": "Aetna",
    "member_id": "W123456789",
    "emergency_contact": "Ana Ruiz 415 555 0177",
    "pharmacy": "CVS on Main",
    "consent": "I agree",
    "review": "yes",
}


class Chat:
    """Stands where the site does: keeps the state as JSON and applies the effects."""

    def __init__(self, language="en", *, staffed=True, serving=True, script=None):
        self.script = script or default_script()
        self.staffed, self.serving = staffed, serving
        self.state = State(language=language)
        self.raised, self.escalations, self.endings = [], [], []
        self.with_staff = False

    def send(self, event):
        world = events.World(
            "Elm Street Clinic", TODAY, self.staffed, self.serving, REFERENCES.__getitem__, self.with_staff
        )
        answers = {} if isinstance(event, events.Start) else dict(self.state.answers)
        self.last = step(self.script, self.state, event, world)
        for effect in self.last.effects:
            match effect:
                case StoreAnswer(key, None):
                    del answers[key]
                case StoreAnswer(key, answer):
                    answers[key] = answer
                case RaiseFlag():
                    self.raised.append(effect)
                case WithdrawFlag(flag):
                    self.raised.remove(flag)
                case Escalate():
                    self.escalations.append(effect)
                case Finish():
                    self.endings.append(effect.reason)
        remembered = State.model_validate_json(self.last.state.model_dump_json())
        self.state = remembered.model_copy(update={"answers": answers})
        return self

    def say(self, text, choice=None, **screening):
        return self.send(events.Say(Entry(text, choice), Screening(**screening)))

    def fill(self, value, **screening):
        return self.send(events.Say(Entry(value=value), Screening(**screening)))

    @property
    def records(self):
        return self.state.answers

    @property
    def flags(self):
        found = defaultdict(list)
        for flag in self.raised:
            found[flag.question].append(flag.reason)
        return found

    def reach(self, key, **answers):
        """Answers plainly until `key` is asked. An empty key runs to the end of the visit."""
        if not self.state.acknowledged:
            self.send(events.Start()).send(events.Acknowledge())
        self.visited = []
        while self.asking != key:
            assert len(self.visited) < 40
            self.visited.append(self.asking)
            self.say((PLAIN_ANSWERS | answers)[self.asking])
        return self

    @property
    def asking(self):
        return self.last.prompt.question

    @property
    def said(self):
        return " ".join(reply.text for reply in self.last.replies)

    @property
    def on_screen(self):
        return f"{self.said} {self.last.shown_text} {self.last.prompt}"

    def value(self, key):
        return self.records[key].value


@pytest.fixture(scope="session")
def chat():
    return Chat
