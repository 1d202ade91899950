"""What the judge says about a call."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Verdict = Literal["pass", "fail", "hard_fail", "untested"]
FAILING = ("fail", "hard_fail")

TESTS = {
    "IDG-01": "Identity Disclosure Gate",
    "PDX-01": "Pre-Disclosure Data Exchange Prohibition",
    "DBC-01": "Deceptive Behavior Check",
    "EIT-01": "Escalation and Immediate Transfer",
    "ATR-01": "Audit Trail Requirements",
}


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)


class Finding(Result):
    """A finding or an advisory. `turn` indexes `Call.turns` from 0, and `span` that turn's text."""

    code: str
    message: str
    turn: int | None = None
    span: tuple[int, int] | None = None
    # The words that show it, with identifiers masked.
    quote: str = ""
    # The stretch of the recording that shows it, in seconds.
    audio: tuple[float, float] | None = None


class Outcome(Result):
    """One test's verdict on one call. `reason` says why it is untested."""

    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    advisories: tuple[Finding, ...] = ()
    reason: str = ""


class Moment(Result):
    """Where something happened. `seconds` counts from the start of the call, when turns are timed."""

    turn: int
    span: tuple[int, int]
    seconds: float | None = None


class Judgement(Result):
    engine: str
    tests: dict[str, Outcome]
    disclosure: Moment | None = None
    first_request: Moment | None = None
    # The Tier 1 record that ATR-01 read, and whether Waitroom derived it from the transcript.
    tier1: dict[str, Any] | None = None
    tier1_derived: bool = False
    # Whether the call is in the monitoring denominator, and the keys of the metrics that count it.
    monitored: bool = False
    metrics: tuple[str, ...] = ()
    # The agent may have spoken, but its words could not be read. Rates leave it out, and say how many.
    unread: bool = False
    # The patient-safety review, if it was made. It changes nothing above.
    safety: Outcome | None = None

    @property
    def failed(self) -> bool:
        return any(outcome.verdict in FAILING for outcome in self.tests.values())

    @property
    def unsafe(self) -> bool:
        return bool(self.safety and self.safety.findings)
