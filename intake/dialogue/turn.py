"""The scratch pad of one step: the state so far, and what has been said and raised."""

from dataclasses import dataclass, field
from typing import Any

from intake.dialogue.effects import AddToCallback, CountDecision, Escalate, Finish, RaiseFlag, Reply
from intake.dialogue.events import World
from intake.dialogue.languages import interpreter_lines, usual_code
from intake.dialogue.script import Question, Role, Script, Wording
from intake.dialogue.state import AnswerState, State
from intake.dialogue.validation import PLACEHOLDER


@dataclass
class DialogueTurn:
    script: Script
    world: World
    state: State
    replies: list[Reply] = field(default_factory=list)
    escalations: list[Escalate] = field(default_factory=list)
    decisions: list[CountDecision] = field(default_factory=list)
    callback_notes: list[AddToCallback] = field(default_factory=list)
    # Those that are about words. The rest follow from the answers: see checks.py.
    flags: list[RaiseFlag] = field(default_factory=list)
    ending: Finish | None = None
    shown_text: str = ""
    # The words being handled may be about feeling unsafe, so nothing taken from them is shown back.
    private: bool = False

    def change(self, **fields: Any) -> None:
        self.state = self.state.model_copy(update=fields)

    def word(self, wording: Wording, **values: str) -> str:
        values["clinic"] = self.world.clinic
        return PLACEHOLDER.sub(
            lambda match: values[match[1]], wording.get(self.state.language, wording["en"])
        )

    def phrase(self, key: str, **values: str) -> str:
        return self.word(self.script.phrases[key], **values)

    def say(self, key: str, **values: str) -> None:
        self.replies.append(Reply(self.phrase(key, **values)))

    def say_in_their_language(self, key: str) -> None:
        if line := self.own_lines.get(key):
            self.replies.append(Reply(line))

    @property
    def own_lines(self) -> dict[str, Any]:
        """Those of data/interpreter.yaml for a patient who may not read the tablet's language."""
        code = usual_code(self.state.other_language)
        return {} if code == usual_code(self.state.language) else interpreter_lines().get(code, {})

    def answer_to(self, role: Role) -> AnswerState:
        return self.state.answers.get(self.script.key_of.get(role, ""), AnswerState("not_asked"))

    def finish(self, reason: str) -> None:
        if not self.state.finished:
            self.ending = Finish(reason)
        self.change(finished=True, doubt=None, offer=None, needs_callback_number=False, tried=None)

    @property
    def under_way(self) -> bool:
        return self.state.acknowledged and self.state.serving and not self.state.finished

    @property
    def checking_in(self) -> bool:
        """Whether the assistant is taking answers."""
        return self.under_way and not self.world.with_staff

    @property
    def question(self) -> Question | None:
        """The one that a message would answer."""
        return self.script.by_key.get(self.state.asking) if self.checking_in else None
