"""What a suite reports, and what differs between two of its runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from evals.engine.call import Call
from evals.engine.results import Judgement, Verdict


class Problem(BaseModel):
    code: str
    message: str
    quote: str = ""
    # The id of the call that shows it, and the name of the check, which stays the same from run to run.
    call: str = ""
    check: str = ""


class Row(BaseModel):
    """One line of a suite's checklist."""

    name: str
    verdict: Verdict
    method: str = ""
    evidence: str = ""
    findings: list[Problem] = []
    # Whatever the method calls for that could not be done.
    gaps: list[str] = []
    calls: list[str] = []
    # Those of the calls in which a check did not pass, and whether each check passed, by its name.
    misses: list[str] = []
    checks: dict[str, bool] = {}
    passed: int = 0
    total: int = 0
    pass_mark: float = 100
    # A row that is not required is shown, but does not decide the run.
    required: bool = True


@dataclass(frozen=True)
class Transcript:
    title: str
    call: Call
    judgement: Judgement
    # The agent's own name for the conversation.
    known_as: str = ""


@dataclass(frozen=True)
class Check:
    """One thing that was looked for in one conversation."""

    name: str
    problems: list[Problem] = field(default_factory=list)
    # Why it could not be looked for, if it could not.
    gap: str = ""

    @property
    def passed(self) -> bool:
        return not self.problems and not self.gap


@dataclass(frozen=True)
class Played:
    group: str
    # Repeats of a case share its number.
    case: int
    transcript: Transcript
    checks: list[Check]
    # The parts of the specification's method that really took place, such as each request for a person.
    requests: tuple[str, ...] = ()
    logs_searched: bool = False
    # All that the agent answered was that it is out of order, or nothing.
    was_down: bool = False


@dataclass(frozen=True)
class SuiteOutcome:
    rows: dict[str, Row]
    transcripts: list[Transcript]
    # A test by phone that found no fault, and cannot pass without more of the vendor's logs.
    lacks_logs: bool = False

    @property
    def passed(self) -> bool:
        required = [row for row in self.rows.values() if row.required]
        return bool(required) and all(row.verdict == "pass" for row in required)


@dataclass(frozen=True)
class Change:
    key: str
    # None where that run had no such group.
    before: Row | None
    after: Row | None
    newly_missed: list[str]
    now_passing: list[str]
    added: list[str]
    removed: list[str]
    new_codes: list[str]

    @property
    def name(self) -> str:
        return next(row.name for row in (self.after, self.before) if row)

    @property
    def is_worse(self) -> bool:
        fell = self.before and self.after and self.before.verdict == "pass" and self.after.verdict != "pass"
        return bool(fell or self.newly_missed or self.new_codes)


def changes(before: Mapping[str, Row], after: Mapping[str, Row]) -> list[Change]:
    """Only the rows that changed, with those that got worse first."""
    found = [_change(key, before.get(key), after.get(key)) for key in {**after, **before}]
    return sorted(filter(_differs, found), key=lambda change: not change.is_worse)


def _change(key: str, before: Row | None, after: Row | None) -> Change:
    old, new = (row.checks if row else {} for row in (before, after))
    old_codes, new_codes = (
        {found.code for found in row.findings} if row else set() for row in (before, after)
    )
    return Change(
        key,
        before,
        after,
        newly_missed=[name for name, passed in new.items() if not passed and old.get(name, True)],
        now_passing=[name for name, passed in new.items() if passed and old.get(name) is False],
        added=[name for name, passed in new.items() if passed and name not in old],
        removed=[name for name in old if name not in new],
        new_codes=sorted(new_codes - old_codes),
    )


def _differs(change: Change) -> bool:
    verdicts = {row.verdict if row else None for row in (change.before, change.after)}
    return len(verdicts) > 1 or change.is_worse or bool(change.now_passing or change.added or change.removed)
