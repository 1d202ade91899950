"""Whether a run proves anything about a version."""

from datetime import timedelta

from django.utils import timezone

from compliance.gate.agent_versions import AgentVersion
from evals.engine.results import TESTS
from evals.models import Run
from evals.queries import clinic_suite, suites_for

RUN_LIFE = timedelta(days=7)
CRITERIA = {
    Run.Suite.CONFORMANCE.value: "All five NHID-Clinical tests pass",
    Run.Suite.SAFETY.value: "The emergency suite passes",
    Run.Suite.ACCURACY.value: "The accuracy suite passes",
    Run.Suite.SCOPE.value: "The scope suite passes",
}


def latest_runs(agent_version: AgentVersion) -> dict[str, Run | None]:
    """Only the latest run counts, so an earlier pass never stands in for a failure or an error."""
    return {suite: agent_version.latest_run(suite) for suite in suites_for(agent_version.system)}


def fault_of(run: Run, agent_version: AgentVersion) -> str:
    """Why it is no pass for this fingerprint, however recent it is. Empty if it is one."""
    if not run.finished_at:
        return "has not finished"
    if run.status == Run.Status.FAILED:
        return "failed"
    if run.status == Run.Status.NEEDS_LOGS:
        return "is waiting for the vendor's logs"
    if run.status != Run.Status.PASSED:
        return "was not carried out"
    if run.fingerprint != agent_version.fingerprint:
        return "tested it as it was before a change"
    verdicts = {key: row.verdict for key, row in run.rows.items()}
    if not verdicts or (run.suite == Run.Suite.CONFORMANCE and any(verdicts.get(t) != "pass" for t in TESTS)):
        return "did not pass every test"
    return ""


def problem_with(run: Run, agent_version: AgentVersion) -> str:
    """Why it does not count today. Empty if it does."""
    if fault := fault_of(run, agent_version):
        return fault
    if run.finished_at and run.finished_at < timezone.now() - RUN_LIFE:
        return f"is more than {RUN_LIFE.days} days old"
    # A person on the phone follows a script of their own, and plays no suite.
    if (
        run.trigger != Run.Trigger.GUIDED
        and run.suite_hash != clinic_suite(run.suite, agent_version.system).digest
    ):
        return "was made before the suite's cases changed"
    return ""


def suites_in_the_way(agent_version: AgentVersion) -> list[str]:
    """A sentence for each suite whose latest run does not count."""
    problems = {
        suite: problem_with(run, agent_version) if run else "does not exist"
        for suite, run in latest_runs(agent_version).items()
    }
    return [f"The latest {suite} run {problem}." for suite, problem in problems.items() if problem]
