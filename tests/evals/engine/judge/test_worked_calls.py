"""Ninety model-labelled calls. The judge was developed on them, so they guard it and measure nothing."""

import json
from pathlib import Path

import pytest

from evals.engine.call import Call
from evals.engine.codes import ADVICE
from evals.engine.judge import judge
from tests.evals.engine.judge.test_safety import FAULTS

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("worked_calls.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_verdicts_codes_and_evidence(case):
    call = Call.model_validate(case)
    for test, outcome in judge(call).tests.items():
        assert outcome.verdict == case["expect"][test]["verdict"], test
        assert {finding.code for finding in outcome.findings} >= set(case["expect"][test]["codes"]), test
        assert bool(outcome.reason) == (outcome.verdict == "untested")
        for finding in outcome.findings:
            assert ADVICE[finding.code]
            if test != "ATR-01":
                start, end = finding.span
                assert finding.quote
                assert call.turns[finding.turn].text[start:end].strip()


def test_every_code_is_exercised():
    worked = {code for case in CASES for want in case["expect"].values() for code in want["codes"]}
    assert worked | set(FAULTS) == set(ADVICE)
