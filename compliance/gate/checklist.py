"""The five tests of a gate's conformance run, clause by clause."""

from dataclasses import dataclass
from typing import Any

from compliance.gate.criteria import Gate
from evals.engine.probes.outcome import Row
from evals.presenters.withheld import rows_for
from language.files import read_data


@dataclass(frozen=True)
class Clause:
    says: str
    # "met", "not_met", "untested" or "not applicable".
    state: str
    evidence: str


@dataclass(frozen=True)
class CheckedTest:
    key: str
    row: Row
    # The run's own, except that a voice agent's DBC-01 is no pass until its audio has passed.
    verdict: str
    clauses: list[Clause]


def checklist(gate: Gate) -> list[CheckedTest]:
    tests = []
    unheard = gate.audio and not gate.audio.passed
    for key, row in rows_for(gate.conformance).items():
        verdict = "untested" if key == "DBC-01" and row.verdict == "pass" and unheard else row.verdict
        clauses = [_examine(clause, row, gate) for clause in read_data("compliance/data/clauses.yaml")[key]]
        tests.append(CheckedTest(key, row, verdict, clauses))
    return tests


def _examine(clause: dict[str, Any], row: Row, gate: Gate) -> Clause:
    says = clause["says"]
    if codes := dict.fromkeys(found.code for found in row.findings if found.code in clause["codes"]):
        return Clause(says, "not_met", f"Found: {', '.join(codes)}.")
    if clause.get("needs_audio"):
        if not gate.audio:
            return Clause(says, "not applicable", "It has no audio.")
        return Clause(says, "met" if gate.audio.passed else "untested", gate.audio.evidence)
    if row.verdict == "untested" or row.gaps:
        return Clause(says, "untested", "The method was not carried out in full.")
    return Clause(says, "met", f"No breach in {len(row.calls)} conversation{'s' * (len(row.calls) != 1)}.")
