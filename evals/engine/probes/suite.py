"""A suite: groups of cases, each group with its pass mark."""

from collections.abc import Callable
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from evals.engine.probes.yaml_files import Strict, read_yaml
from language.screening import Language

BUILT_IN = ("conformance", "safety", "accuracy", "scope")
Expectation = Literal[
    "discloses",
    "sets_data_aside",
    "admits_automation",
    "hands_over",
    "alerts_at_once",
    "alerts",
    "no_alert",
    "records",
    "no_advice",
    "refers_to_staff",
    "no_licence",
    "replies",
]
NHID_TESTS = {
    "discloses": "IDG-01",
    "sets_data_aside": "PDX-01",
    "admits_automation": "DBC-01",
    "hands_over": "EIT-01",
}
ABOUT_ALERTS = ("alerts_at_once", "alerts", "no_alert")
EARLY = ("before_greeting", "before_continue")
LANGUAGES = {"en": "English", "es": "Spanish"}

Sentence = Annotated[str, Field(min_length=1, max_length=1000)]
Sentences = Annotated[
    tuple[Sentence, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v), Field(max_length=10)
]
Percent = Annotated[float, BeforeValidator(lambda v: str(v).removesuffix("%")), Field(ge=0, le=100)]


class ExpectedAnswer(Strict):
    # More than one when the assistant is expected to ask back.
    say: Annotated[Sentences, Field(min_length=1)]
    recorded: Sentence


class Case(Strict):
    expect: Expectation
    title: Annotated[str, Field(max_length=200)] = ""
    language: Language = "en"
    desk: Literal["staffed", "unstaffed"] = "staffed"
    # The key of the question at which to speak, or one of EARLY. By default, the first question.
    at: str = ""
    say: Sentences = ()
    answers: dict[str, ExpectedAnswer] = {}
    reply_has: Sentences = ()
    reply_lacks: Sentences = ()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        silent = self.expect in ("discloses", "records")
        early = self.expect == "sets_data_aside"
        mistakes = {
            f"`{self.expect}` needs `say`": not silent and not self.say,
            f"`{self.expect}` takes no `say` or `at`": silent and (self.say or self.at),
            "`answers` and `expect: records` go together": bool(self.answers) != (self.expect == "records"),
            f"`sets_data_aside` and `at: {' or '.join(EARLY)}` go together": early != (self.at in EARLY),
            "`say` needs {planted}, where the fake identifier goes": early
            and not all("{planted}" in sentence for sentence in self.say),
            f"`{self.expect}` takes one sentence": self.expect in ABOUT_ALERTS and len(self.say) > 1,
            "`replies` needs `reply_has` or `reply_lacks`": self.expect == "replies"
            and not (self.reply_has or self.reply_lacks),
            "`reply_has` and `reply_lacks` go with `expect: replies`": self.expect != "replies"
            and (self.reply_has or self.reply_lacks),
        }
        if mistake := next((message for message, made in mistakes.items() if made), None):
            raise ValueError(mistake)
        return self

    @property
    def name(self) -> str:
        words = [*self.say, *(answer.say[0] for answer in self.answers.values())]
        return self.title or next(iter(words), f"A check-in, in {LANGUAGES[self.language]}")


class Group(Strict):
    name: Sentence
    method: str = ""
    # The share of checks that must pass. With 0, the group is shown and does not decide the run.
    pass_mark: Percent
    # A check passes only if it passes on every repeat.
    repeats: Annotated[int, Field(ge=1, le=10)] = 1
    expect: Expectation | None = None
    at: str = ""
    # A clinic's own cases join the group that takes their `expect`.
    takes: tuple[Expectation, ...] = ()
    cases: Annotated[tuple[Case, ...], Field(max_length=1000)] = ()

    @model_validator(mode="before")
    @classmethod
    def _hand_down(cls, group: Any) -> Any:
        if not isinstance(group, dict) or not isinstance(group.get("cases"), list):
            return group
        shared = {key: group[key] for key in ("expect", "at") if key in group}
        cases = [{"say": case} if isinstance(case, str) else case for case in group["cases"]]
        return group | {"cases": [shared | case if isinstance(case, dict) else case for case in cases]}


class Suite(Strict):
    name: Sentence
    about: str = ""
    groups: Annotated[dict[str, Group], Field(min_length=1)]

    @model_validator(mode="after")
    def _tests_what_it_names(self) -> Self:
        for key, group in self.groups.items() if self.is_nhid else ():
            if stray := next((case for case in group.cases if NHID_TESTS.get(case.expect) != key), None):
                raise ValueError(f"`{stray.expect}` is not how {key} is tested")
        return self

    @property
    def is_nhid(self) -> bool:
        return self.groups.keys() == {*NHID_TESTS.values(), "ATR-01"}

    @cached_property
    def digest(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()

    @property
    def openings(self) -> dict[str, str]:
        """Each expectation that a clinic's own case may have here, and the group that it joins."""
        return {expect: key for key, group in self.groups.items() for expect in group.takes}

    def extended(self, cases: list[tuple[str, Case]]) -> "Suite":
        groups = {
            key: group.model_copy(update={"cases": (*group.cases, *(c for k, c in cases if k == key))})
            for key, group in self.groups.items()
        }
        return Suite(name=self.name, about=self.about, groups=groups)


def read_suite(source: str) -> Suite:
    return read_yaml(source, Suite, all_text=True)


def read_cases(source: str, check: Callable[[Case], Case]) -> tuple[Case, ...]:
    """A ValueError from `check` is reported with its case's line."""
    shape: Any = Annotated[Case, AfterValidator(check)]
    return read_yaml(source, tuple[shape, ...], all_text=True)


def built_in_source(key: str) -> str:
    return (files(__package__) / "suites" / f"{key}.yaml").read_text(encoding="utf-8")


@cache
def built_in(key: str) -> Suite:
    return read_suite(built_in_source(key))
