"""Where each suite stands for an agent, how it got there, and what a run is compared with."""

from dataclasses import dataclass

from django.db.models import QuerySet

from clinic.models import Person
from evals import assistant
from evals.engine.probes.outcome import Change, changes
from evals.models import Run, System
from evals.presenters.withheld import rows_for
from evals.queries import clinic_suite, latest_run, suites_for

TREND_RUNS = 30
BAR_HEIGHT = 40
CONDITIONS = {
    "script_version": "the script version",
    "system_version": "the agent's version",
    "suite_hash": "the suite's cases",
    "engine": "the judge",
}


@dataclass(frozen=True)
class Bar:
    run: Run
    passed: int
    total: int

    @property
    def height(self) -> int:
        """A run with no verdict is drawn as an empty outline of full height."""
        return max(BAR_HEIGHT * self.passed // self.total, 1) if self.total else BAR_HEIGHT

    @property
    def top(self) -> int:
        return BAR_HEIGHT - self.height


@dataclass(frozen=True)
class SuiteStatus:
    suite: str
    name: str
    run: Run | None
    trend: list[Bar]
    fingerprint: str
    suite_hash: str

    @property
    def outdated(self) -> str:
        """What makes its latest verdict stale, if anything."""
        if not self.run or not self.run.has_verdict:
            return ""
        if self.run.fingerprint != self.fingerprint:
            return "It has changed"
        has_other_cases = self.run.trigger != Run.Trigger.GUIDED and self.run.suite_hash != self.suite_hash
        return "Its cases have changed" * has_other_cases

    @property
    def lapse(self) -> Run | None:
        """The missed or errored run that the one in progress is making up for."""
        last = self.trend[-1].run if self.trend and self.run and not self.run.finished_at else None
        return last if last and not last.has_verdict else None


@dataclass(frozen=True)
class Comparison:
    title: str
    other: Run
    changes: list[Change]
    # What else was different when the two ran.
    conditions: list[str]


def suite_statuses(system: System, version: assistant.Version | None) -> list[SuiteStatus]:
    """For our own assistant, `version` is the one to report on. The trend leaves other drafts out."""
    number = version.number if version else None
    runs = system.runs.exclude(finished_at=None).exclude(status=Run.Status.CANCELLED)
    if system.is_ours:
        runs = runs.filter(script_version__in=[number, *(v.number for v in assistant.versions("retired"))])
    return [
        SuiteStatus(
            suite,
            Run.Suite(suite).label,
            latest_run(suite=suite, script_version=number, system=system),
            [bar_of(run) for run in reversed(runs.filter(suite=suite)[:TREND_RUNS])],
            (version or system).fingerprint,
            clinic_suite(suite, system).digest,
        )
        for suite in suites_for(system)
    ]


def bar_of(run: Run) -> Bar:
    rows = [row for _, row in run.results if row.get("required", True)]
    return Bar(run, sum(row.get("passed", 0) for row in rows), sum(row.get("total", 0) for row in rows))


def comparisons(run: Run, reader: Person | None = None) -> list[Comparison]:
    if not run.has_verdict:
        return []
    alike = _comparable(run)
    earlier = alike.filter(pk__lt=run.pk)
    previous = earlier.filter(script_version=run.script_version).first()
    live = next(iter(assistant.versions("live")), None) if run.system.is_ours else None
    other_live = live and live.number != run.script_version
    of_live = alike.filter(script_version=live.number).first() if live and other_live else None
    baselines = {
        "Since the previous run": previous or (None if of_live else earlier.first()),
        "Compared with the live version": of_live,
    }
    return [_compare(title, other, run, reader) for title, other in baselines.items() if other]


def _comparable(run: Run) -> QuerySet[Run]:
    """A guided call and a probe make different checks."""
    judged = run.system.runs.filter(suite=run.suite, status__in=[Run.Status.PASSED, Run.Status.FAILED])
    same_kind = judged.filter if run.trigger == Run.Trigger.GUIDED else judged.exclude
    return same_kind(trigger=Run.Trigger.GUIDED)


def _compare(title: str, other: Run, run: Run, reader: Person | None) -> Comparison:
    conditions = [name for field, name in CONDITIONS.items() if getattr(other, field) != getattr(run, field)]
    same_version = (other.script_version, other.system_version) == (run.script_version, run.system_version)
    if same_version and other.fingerprint != run.fingerprint:
        conditions.append("the script or the software" if run.system.is_ours else "the agent's address")
    return Comparison(title, other, changes(rows_for(other, reader), rows_for(run, reader)), conditions)
