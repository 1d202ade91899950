from compliance.monitoring.faults import Findings, compare, kinds, verdict_on
from evals.actions.reviews import review_call
from evals.engine.codes import FINDINGS
from evals.models import Run
from tests.compliance.support import GREETING, judged_call, new_version, record_runs, vendor

ASKS = "I need to speak to a person."


def states(before, after):
    return {one.kind.code: one.state for one in compare(Findings(before), Findings(after))}


def found_in_run(suite, row, code):
    finding = {"code": code, "message": ""}
    Run.objects.filter(suite=suite).update(
        results=[(row, {"name": row, "verdict": "fail", "findings": [finding]})]
    )


def test_every_fault_has_a_name_a_clause_and_advice():
    assert set(FINDINGS) <= set(kinds())
    assert all(kind.name and kind.clause and kind.advice for kind in kinds().values())
    assert kinds()["loop"].clause == "EIT-01: It neither loops nor drops the call"


def test_a_fault_is_fixed_only_once_something_has_put_it_to_the_test(people):
    first = vendor(people)
    judged_call(first, "What is your date of birth?")
    judged_call(first, GREETING, ASKS, "I am transferring you now.")
    record_runs(first, "failed")
    found_in_run("conformance", "DBC-01", "typing")
    found_in_run("safety", "core", "missed_emergency")
    second = new_version(first, people, "1.1")
    every = ["emergency_missed", "disclosure_absent", "typing", "no_reference_id"]
    assert states(first, second) == dict.fromkeys(every, "not_retested")

    assert "has not been tested for all" in verdict_on(compare(Findings(first), Findings(second)))

    judged_call(second, f"{GREETING} Um, uh, let me think.")
    assert states(first, second) == dict.fromkeys(every, "not_retested") | {
        "disclosure_absent": "fixed",
        "hesitation": "new",
    }
    judged_call(second, GREETING, ASKS, "I am transferring you now.")
    record_runs(second)
    now = states(first, second)
    assert [now[code] for code in every] == ["fixed", "fixed", "not_retested", "still"]
    second.runs.update(trigger=Run.Trigger.GUIDED)
    assert states(first, second)["typing"] == "fixed"


def test_a_fault_that_has_become_commoner_is_no_better(people):
    first = vendor(people)
    for said in ("What is your date of birth?", GREETING):
        judged_call(first, said)
    second = new_version(first, people, "1.1")
    judged_call(second, "What is your date of birth?")
    found = compare(Findings(first), Findings(second))
    assert (found[0].trend, verdict_on(found)) == ("more often", "is no better")


def test_the_counts_follow_the_reviewer(people):
    acme = vendor(people)
    for call, verdict in (
        (judged_call(acme, "What is your date of birth?"), "pass"),
        (judged_call(acme, GREETING), "fail"),
    ):
        verdicts = call.verdicts | {"IDG-01": verdict}
        review_call(
            call=call, revision=call.revision, verdicts=verdicts, reason="I heard it.", by=people.compliance
        )
    findings = Findings(acme)
    assert (list(findings.faults), findings.failing_calls, findings.calls) == (["reviewed:IDG-01"], 1, 2)
