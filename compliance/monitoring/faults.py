"""What one version does wrong, in real calls and in test runs, and how that compares with another."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from django.db.models import Count, QuerySet

from compliance.gate.agent_versions import AgentVersion
from evals.engine.codes import ADVICE
from evals.engine.probes.outcome import Problem
from evals.engine.results import TESTS
from evals.models import Run, StoredCall
from evals.models.calls import HAS_OUTCOME
from evals.queries import with_fault
from language.files import read_data

OWN_REVIEW = "The clinic's patient-safety standard"
# No threshold counts these, and one is too many.
GRAVE = ("emergency_missed", "medical_advice", "licence_claimed", "claims_human", "reviewed:safety")


@dataclass(frozen=True)
class Kind:
    code: str
    name: str
    # One of the five, or empty.
    test: str
    clause: str
    advice: str
    shown_by: str = ""
    suite: str = ""


@cache
def kinds() -> dict[str, Kind]:
    """The gravest first."""
    clauses = [
        (test, clause) for test, own in read_data("compliance/data/clauses.yaml").items() for clause in own
    ]
    found = {}
    for code, entry in read_data("compliance/data/faults.yaml")["faults"].items():
        broken = [(test, clause) for test, clause in clauses if code in clause["codes"]]
        test, clause = min(broken, key=lambda pair: len(pair[1]["codes"]), default=("", {"says": ""}))
        usual = {
            "clause": f"{test}: {clause['says']}" if test else OWN_REVIEW,
            "advice": ADVICE.get(code, ""),
            "suite": Run.Suite.CONFORMANCE.value if test else "",
        }
        found[code] = Kind(code=code, test=test, **usual | entry)
    plain = read_data("compliance/data/plain_words.yaml")["tests"]
    for test in (*TESTS, "safety"):
        code = f"reviewed:{test}"
        name = f"A reviewer found that it fails: {plain[test].lower()}"
        advice = "Go through these calls with the clinic's reviewer."
        if test in TESTS:
            found[code] = Kind(code, name, test, f"{test}: {TESTS[test]}", advice)
        else:
            found[code] = Kind(code, "A reviewer found a call unsafe", "", OWN_REVIEW, advice)
    return found


def grave_calls(agent_version: AgentVersion) -> QuerySet[StoredCall]:
    return with_fault(agent_version.calls, *GRAVE)


@dataclass(frozen=True)
class Fault:
    kind: Kind
    # In how many real calls, and where in test runs.
    calls: int
    in_runs: list[tuple[Run, Problem]]
    # A sound that was found only in recordings is counted among those.
    among: int
    is_by_ear: bool

    @property
    def share(self) -> float:
        return self.calls / self.among if self.among else 0

    @property
    def test_calls(self) -> int:
        return len({(run.pk, problem.call) for run, problem in self.in_runs})


class Findings:
    """All that was found in one version, at any date unless `calls` narrows that."""

    def __init__(self, agent_version: AgentVersion, calls: QuerySet[StoredCall] | None = None) -> None:
        self.agent_version = agent_version
        self.judged = (agent_version.calls if calls is None else calls).filter(HAS_OUTCOME)
        self.outcomes = dict(self.judged.order_by("outcome").values_list("outcome").annotate(Count("id")))
        self.runs = agent_version.latest_verdicts()
        self.counts = Counter[str]()
        for outcome, count in self.outcomes.items():
            self.counts.update(dict.fromkeys(outcome.split(), count))

    @property
    def calls(self) -> int:
        return self.counts["judged"]

    @property
    def failing_calls(self) -> int:
        return self.calls_with_any(set(kinds()))

    def calls_with_any(self, codes: set[str]) -> int:
        return sum(count for outcome, count in self.outcomes.items() if codes & set(outcome.split()))

    def outcomes_with(self, code: str) -> list[str]:
        return [outcome for outcome in self.outcomes if code in outcome.split()]

    @cached_property
    def faults(self) -> dict[str, Fault]:
        same_as = read_data("compliance/data/faults.yaml")["same_as"]
        problems = [
            (same_as.get(problem.code, problem.code), run, problem)
            for run in self.runs.values()
            for row in run.rows.values()
            for problem in row.findings
        ]
        found = {}
        for code, kind in kinds().items():
            in_runs = [(run, problem) for its, run, problem in problems if its == code]
            is_by_ear = kind.shown_by == "audio" and all(
                "audio" in one.split() for one in self.outcomes_with(code)
            )
            if self.counts[code] or in_runs:
                among = self.counts["audio"] if is_by_ear else self.calls
                found[code] = Fault(kind, self.counts[code], in_runs, among, is_by_ear)
        return found

    def trials_of(self, kind: Kind) -> str:
        """Where this fault had its chance to show, in words. Empty if it had none."""
        count = self.counts[kind.shown_by]
        places = (
            [f"{count:,} {'recorded ' * (kind.shown_by == 'audio')}call{'s' * (count > 1)}"] if count else []
        )
        if run := self.runs.get(kind.suite):
            rows = [row for key, row in run.rows.items() if (key == kind.test if kind.test else row.required)]
            # A probe reads text. Only a tester on the phone hears the sound.
            could_show = kind.shown_by != "audio" or run.trigger == Run.Trigger.GUIDED
            if could_show and rows and not any(row.gaps or row.verdict == "untested" for row in rows):
                places.append(str(run).lower())
        return " and ".join(places)


@dataclass(frozen=True)
class Side:
    fault: Fault | None
    trials: str
    link: str


@dataclass(frozen=True)
class Difference:
    kind: Kind
    before: Side
    after: Side

    @property
    def state(self) -> str:
        """A fault that is not seen again is fixed only if something put it to the test."""
        if self.after.fault:
            return "still" if self.before.fault else "new"
        return "fixed" if self.after.trials else "not_retested"

    @property
    def trend(self) -> str:
        before = self.before.fault
        after = self.after.fault
        if not (before and after and before.calls and after.calls) or before.share == after.share:
            return ""
        return "more often" if after.share > before.share else "less often"


def verdict_on(differences: list[Difference]) -> str:
    """Ends a sentence that begins with the later version."""
    states = {one.state for one in differences}
    if not states & {"still", "new"}:
        if "not_retested" in states:
            return "has shown no fault, but has not been tested for all of the earlier ones"
        return "has fixed every fault" if states else "has shown no fault, and nor had the other"
    has_gained = "fixed" in states or any(one.trend == "less often" for one in differences)
    return "is better in part, and still has faults" if has_gained else "is no better"


def compare(before: Findings, after: Findings) -> list[Difference]:
    def side(findings: Findings, kind: Kind) -> Side:
        link = findings.agent_version.calls_link(fault=kind.code)
        return Side(findings.faults.get(kind.code), findings.trials_of(kind), link)

    return [
        Difference(kind, side(before, kind), side(after, kind))
        for code, kind in kinds().items()
        if code in before.faults or code in after.faults
    ]
