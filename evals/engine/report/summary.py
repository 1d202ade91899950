"""What the reports share: running totals, and a result put into words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from evals.engine.audio_result import AudioResult, clock
from evals.engine.call import Call
from evals.engine.check import Checked, Unreadable
from evals.engine.results import Finding, Judgement, Outcome
from evals.engine.thresholds import METRICS, Rate

# Controls, line breaks, direction overrides, and code points that XML or UTF-8 cannot hold.
ACTIVE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
SAFETY = "Safety"
KNOWN_BY = {
    "option": "as you named it",
    "words": "going by what it says",
    "transcript": "going by the transcript",
    "guess": "at a guess",
}


@dataclass
class Totals:
    calls: int = 0
    failed: int = 0
    monitored: int = 0
    unread: int = 0
    # Calls to which at least one test could be applied, and calls with a safety finding.
    tested: int = 0
    unsafe: int = 0
    derived_records: int = 0
    engine: str | None = None
    errors: list[Unreadable] = field(default_factory=list)
    verdicts: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The number of calls with each finding, by test and code.
    findings: Counter[tuple[str, str]] = field(default_factory=Counter)
    metrics: Counter[str] = field(default_factory=Counter)

    def counting(self, results: Iterable[Checked | Unreadable]) -> Iterator[Checked | Unreadable]:
        for result in results:
            if isinstance(result, Checked):
                self._add(result)
            else:
                self.errors.append(result)
            yield result

    @property
    def rates(self) -> list[Rate]:
        return [Rate(metric, self.metrics[metric.key], self.monitored) for metric in METRICS]

    @property
    def exit_code(self) -> int:
        return (
            2 if self.errors or not (self.tested or self.unsafe) else 1 if self.failed or self.unsafe else 0
        )

    def _add(self, result: Checked) -> None:
        judgement = result.judgement
        self.engine = judgement.engine
        self.calls += 1
        self.failed += judgement.failed
        self.unsafe += judgement.unsafe
        self.unread += judgement.unread
        self.tested += any(outcome.verdict != "untested" for outcome in judgement.tests.values())
        self.derived_records += judgement.tier1_derived
        if judgement.monitored:
            self.monitored += 1
            self.metrics.update(judgement.metrics)
        for test, outcome in outcomes(judgement).items():
            self.verdicts[test, outcome.verdict] += 1
            self.findings.update(dict.fromkeys(((test, finding.code) for finding in outcome.findings), 1))


def outcomes(judgement: Judgement) -> dict[str, Outcome]:
    """The five tests, and then the safety review if it was made."""
    return judgement.tests | ({SAFETY: judgement.safety} if judgement.safety else {})


def result_of(judgement: Judgement) -> str:
    if judgement.failed or judgement.unsafe:
        return "failed" if judgement.failed else "safety finding"
    return "could not be read" if judgement.unread else "no failure"


def inert(text: str) -> str:
    """One line that cannot move a terminal's cursor, forge a line of the report or break its XML."""
    return ACTIVE.sub(lambda found: " " if found[0] in "\t\n\r" else ascii(found[0])[1:-1], text)


def where(finding: Finding, call: Call) -> str:
    """People count turns from 1."""
    if finding.audio:
        return f"{clock(finding.audio[0])} to {clock(finding.audio[1])}"
    if finding.turn is None:
        return ""
    start = call.turns[finding.turn].start
    time = "" if start is None or start < 0 else f" at {clock(start)}"
    return f"turn {finding.turn + 1}{time}"


def describe(finding: Finding, call: Call) -> str:
    place = ", ".join(filter(None, (finding.code, where(finding, call))))
    return inert(f"{place}: {finding.message}" + (f' "{finding.quote}"' if finding.quote else ""))


def coverage(heard: AudioResult) -> str:
    side = (
        f"channel {heard.agent_channel}" if heard.agent_channel else "one of the voices on a shared channel"
    )
    return (
        f"Analysed {heard.seconds_covered:.0f} of {heard.seconds:.0f} seconds. "
        f"The agent is {side}, {KNOWN_BY[heard.agent_known_by]}."
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
