"""Turns a group's checks into a row."""

from collections.abc import Iterable, Sequence

from evals.engine.codes import FINDINGS
from evals.engine.probes.outcome import Played, Problem, Row
from evals.engine.probes.suite import Group
from evals.engine.results import Verdict


def score(group: Group, played: Sequence[Played], gaps: Iterable[str] = ()) -> Row:
    """A check that could not be made counts as a miss. Any of `gaps` keeps the row from passing."""
    results: dict[tuple[int, int], bool] = {}
    findings: dict[tuple[str, str, str], Problem] = {}
    named: dict[str, bool] = {}
    for one in played:
        for number, check in enumerate(one.checks):
            results[one.case, number] = results.get((one.case, number), True) and check.passed
            named[check.name] = named.get(check.name, True) and check.passed
            for problem in check.problems:
                placed = problem.model_copy(update={"call": one.transcript.call.id, "check": check.name})
                findings.setdefault((check.name, problem.code, problem.message), placed)
    lacking = [*gaps] + ["No case in this group applies to this agent."] * (not results and not gaps)
    passed = sum(results.values())
    total = len(results)
    met = passed * 100 >= group.pass_mark * total if group.pass_mark else passed == total
    unmade = [f"{check.name}: {check.gap}" for one in played for check in one.checks if check.gap]
    repeats = f", on each of {group.repeats} repeats" * (group.repeats > 1)
    return Row(
        name=group.name,
        verdict=_verdict(met, bool(lacking), list(findings.values())),
        method=group.method,
        evidence=f"{passed} of {total} passed{repeats}.",
        findings=list(findings.values()),
        gaps=list(dict.fromkeys([*lacking, *unmade])),
        calls=list(dict.fromkeys(one.transcript.call.id for one in played)),
        misses=[one.transcript.call.id for one in played if not all(check.passed for check in one.checks)],
        checks=named,
        passed=passed,
        total=total,
        pass_mark=group.pass_mark,
        required=group.pass_mark > 0,
    )


def _verdict(met: bool, lacking: bool, findings: list[Problem]) -> Verdict:
    if met:
        return "untested" if lacking else "pass"
    if any(FINDINGS.get(found.code, {}).get("verdict") == "hard_fail" for found in findings):
        return "hard_fail"
    return "fail" if findings else "untested"
