"""The launch gate: what must be true before a version may serve patients."""

from dataclasses import dataclass

from compliance import criteria
from compliance.criteria import Criterion
from compliance.models import Launch, Signature
from compliance.runs import latest_runs
from compliance.subjects import Subject
from compliance.voice import Hearing, hearing_of
from evals.models import Run
from intake.models import ScriptVersion

DECISIONS = (Signature.Kind.ATTESTED, Signature.Kind.APPROVED, Signature.Kind.REJECTED)


@dataclass(frozen=True)
class Gate:
    subject: Subject
    runs: dict[str, Run | None]
    criteria: list[Criterion]
    # The latest attestation, approval or rejection of this fingerprint.
    decision: Signature | None
    launch: Launch | None
    # None unless the agent has a voice.
    hearing: Hearing | None

    @property
    def conformance(self) -> Run | None:
        return self.runs[Run.Suite.CONFORMANCE]

    @property
    def other_runs(self) -> dict[str, Run | None]:
        """A vendor's gate does not wait for these, so it lists only those that tested this fingerprint."""
        subject, found = self.subject, {}
        for suite in Run.Suite:
            run = subject.latest_run(suite)
            if subject.script or (run and run.fingerprint == subject.fingerprint):
                found[str(suite.label)] = run
        found.pop(str(Run.Suite.CONFORMANCE.label), None)
        return found

    @property
    def blockers(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.state == "not_met"]

    @property
    def attestation(self) -> Signature | None:
        """One that waits for its approval. A rejection uses it up."""
        return self.decision if self.decision and self.decision.kind == Signature.Kind.ATTESTED else None

    @property
    def takes_signatures(self) -> bool:
        """A live script takes them again once the software under it has changed."""
        script = self.subject.script
        return not self.launch and (not script or script.status in ("submitted", "live"))

    @property
    def busy(self) -> bool:
        """Whether a run is on its way. A submitted version gets one without asking."""
        script = self.subject.script
        expected = bool(script and script.status == ScriptVersion.Status.SUBMITTED)
        return any(not run.finished_at if run else expected for run in self.runs.values())


def examine_gate(subject: Subject) -> Gate:
    runs = latest_runs(subject)
    found = [criteria.suite_passes(suite, run, subject) for suite, run in runs.items()]
    if hearing := hearing_of(subject, runs[Run.Suite.CONFORMANCE]):
        found.append(criteria.audio_was_heard(hearing))
    if subject.script:
        found += [
            criteria.red_flags_approved(subject.script),
            criteria.drills_are_recent(),
            criteria.pages_are_delivered(),
        ]
    found += [
        criteria.thresholds_hold(subject),
        criteria.no_review_overdue(),
        criteria.no_serious_incident(subject),
    ]
    decision = subject.signatures.filter(kind__in=DECISIONS).last()
    return Gate(subject, runs, found, decision, subject.launch, hearing)
