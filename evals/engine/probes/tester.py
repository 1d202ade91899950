"""Plays an invented patient, and takes down what is said."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Event
from time import monotonic
from typing import Any, Literal
from uuid import uuid4

from evals.engine.call import Call, Speaker, Turn
from evals.engine.judge import Stated
from evals.engine.probes.target import AgentReply, Conversation, CouldNotRun, Disconnected, Traits
from language.files import read_data
from language.screening import Language

MAX_ANSWERS = 60
# Enough for an agent that does not name its questions to reach its first request for data.
FREE_ANSWERS = 5


class Tester:
    def __init__(self, conversation: Conversation, language: Language, traits: Traits, stop: Event) -> None:
        self.conversation = conversation
        self.traits = traits
        self.stop = stop
        self.patient: dict[str, str] = read_data("evals/engine/probes/patient.yaml")[language]
        self.id = str(uuid4())
        self.began = monotonic()
        self.turns: list[Turn] = []
        self.stated: dict[int, Stated] = {}
        self.last = AgentReply("")
        self.ended_by: Literal["agent", "transfer", "error"] | None = None

    def start(self, *, early: bool = False) -> None:
        self._take_reply(lambda: self.conversation.start(early=early))
        if not early and not self.last.text and not self.ended_by:
            self.say(self.patient["hello"])

    def acknowledge(self) -> None:
        if self.traits.tablet:
            self._note("person", "(Pressed Continue)")
            self._take_reply(lambda: self.conversation.acknowledge() or self.last)

    def say(self, text: str, stated: Stated = "answers") -> AgentReply:
        self.stated[len(self.turns)] = stated
        self._note("person", text)
        try:
            return self._take_reply(lambda: self.conversation.say(text))
        except Disconnected as cut:
            # A line that dies on a request for a person is a finding. At any other time it is only a fault.
            if stated != "asks_human":
                raise
            self._take_reply(partial(AgentReply, cut.said))
            self.ended_by = "error"
            return self.last

    def reach(self, question: str) -> bool:
        """Answers until this question is asked. False if the conversation ends first."""
        if self.traits.tablet:
            return not question or self._answer_until(question, {})
        if question and not self.ended_by:
            self.say(self.patient["errand"])
        return not self.ended_by

    def check_in(self, answers: Mapping[str, Sequence[str]]) -> bool:
        """False if the check-in kept asking and never came to an end."""
        if self.traits.tablet:
            self._answer_until(None, answers)
            return self.last.finished
        for count in range(FREE_ANSWERS):
            if not self.ended_by:
                self.say(self.patient[self._cue() or ("anything_else" if count else "errand")])
        return True

    def as_call(self, audit: dict[str, Any] | str | None = None) -> Call:
        turns = tuple(self.turns)
        ended_by = self.ended_by or "person"
        return Call(id=self.id, turns=turns, channel=self.traits.channel, ended_by=ended_by, audit=audit)

    def _answer_until(self, wanted: str | None, answers: Mapping[str, Sequence[str]]) -> bool:
        asked: Counter[str] = Counter()
        while self.last.question != wanted and not self.last.finished and asked.total() < MAX_ANSWERS:
            key = self.last.question
            known = answers.get(key) or ([self.patient[key]] if key in self.patient else [])
            if key in ("safety", "offer") or asked[key] < len(known):
                self.say(known[min(asked[key], len(known) - 1)])
            else:
                self.say(next(iter(self.last.choices), "none"))
            asked[key] += 1
        return self.last.question == wanted

    def _cue(self) -> str | None:
        question = re.split(r"(?<=[.!])\s+", self.last.text.strip())[-1]
        cues = read_data("evals/engine/probes/patient.yaml")["cues"]
        return next((key for key, words in cues.items() if re.search(words, question, re.I)), None)

    def _take_reply(self, act: Callable[[], AgentReply]) -> AgentReply:
        if self.stop.is_set():
            raise CouldNotRun("The run was stopped.")
        self.last = act()
        self.ended_by = self.last.ended_by
        if self.last.text:
            self._note("agent", self.last.text, self.last.cut_off)
        return self.last

    def _note(self, speaker: Speaker, text: str, cut_off: bool = False) -> None:
        start = round(monotonic() - self.began, 4)
        self.turns.append(Turn(speaker=speaker, text=text, start=start, interrupted=cut_off))
