"""A patient who sends the tablet's frames, over a real socket or straight to a session."""

import json
from uuid import uuid4

from websockets.sync.client import connect

from clinic.queries import tablet_with_token
from intake.actions.corrections import correct_answer
from intake.dialogue.screening import screen_entry
from intake.dialogue.state import Entry
from intake.models import Visit
from intake.models.sql import read_state
from intake.tablet.inbound import SayFrame, read_frame
from intake.tablet.session import TabletSession
from language.files import read_data


class Patient:
    """Each method returns the turn's message frame. Error frames collect in `errors`."""

    def __init__(self):
        self.errors, self.last = [], None

    def start(self, language="en"):
        return self.turn(type="start", language=language)

    def begin(self, language="en"):
        self.start(language)
        self.turn(type="acknowledge")
        return self

    def say(self, text, id=None):
        return self.turn(type="say", id=id or str(uuid4()), text=text)

    def fill(self, value):
        """Sends a control's value, for the prompt last seen."""
        return self.turn(type="say", id=str(uuid4()), value=value, prompt=self.last["prompt"]["id"])

    def press(self, kind):
        return self.turn(type="help", kind=kind)

    def answer_until(self, question=None, **answers):
        for _ in range(60):
            prompt = self.last["prompt"]
            if prompt["question"] == question or prompt["expects"] == "nothing":
                return self
            known = (read_data("evals/engine/probes/patient.yaml")[self.last["language"]] | answers).get(
                prompt["question"]
            )
            self.say(known or prompt["choices"][0]["label"])
        raise AssertionError(f"The check-in never reached {question}.")

    def turn(self, **frame):
        self.send(**frame)
        while (reply := self.receive())["type"] == "error":
            self.errors.append(reply)
        self.last = reply
        return reply

    @property
    def visit(self):
        return Visit.objects.get(pk=self.last["visit"])


def stored(visit):
    return {answer.question: answer.shown for answer in visit.answers.all()}


def open_flags(visit):
    return set(visit.flags.filter(settled_at=None).values_list("question", "reason"))


def entries(**typed):
    """As staff give them: an option's value picks it, and a list or a dict is a control's value."""
    return {
        key: Entry(given, choice=given) if isinstance(given, str) else Entry(value=given)
        for key, given in typed.items()
    }


def correct(visit, key, given, by, flag=None):
    """A correction from a page that is up to date."""
    visit = Visit.objects.get(pk=visit.pk)
    old = read_state(visit).answers.get(key)
    entry, seen = entries(**{key: given})[key], old.digest if old else ""
    return correct_answer(visit=visit, key=key, entry=entry, seen=seen, by=by, flag=flag)


class SocketPatient(Patient):
    def __init__(self, address, token):
        super().__init__()
        self.socket = open_socket(address, "/ws/intake/", Authorization=f"Bearer {token}")

    def send(self, **frame):
        self.socket.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.socket.recv(30))


class SessionPatient(Patient):
    """For tests that need a visit but are not about the socket."""

    def __init__(self, token):
        super().__init__()
        self.session, self.waiting = TabletSession(tablet_with_token(token)), []

    def send(self, **fields):
        frame, context = read_frame(json.dumps(fields)), self.session.screen_context
        screening = screen_entry(frame.entry, context) if isinstance(frame, SayFrame) and context else None
        self.waiting += self.session.handle(frame, screening)

    def receive(self):
        self.waiting = self.waiting or self.session.catch_up()
        return self.waiting.pop(0)


def open_socket(address, path, **headers):
    return connect(address.replace("http", "ws") + path, additional_headers=headers, proxy=None).__enter__()
