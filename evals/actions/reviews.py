from collections.abc import Mapping

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals.engine.results import FAILING, Judgement
from evals.models import CallReview, StoredCall


def review_call(
    *, call: StoredCall, revision: int, verdicts: Mapping[str, str], reason: str, by: Person
) -> None:
    """Confirms or overrules each test's verdict. `revision` is that of the call as the reviewer read it."""
    with acting(by, Role.COMPLIANCE):
        call = StoredCall.objects.select_for_update().get(pk=call.pk)
        judgement = call.judgement
        if call.run_id:
            raise Refused("A test run's verdict cannot be overruled. Fix the cause and run it again.")
        if not judgement or not call.judged_at or call.revision != revision:
            raise Refused("More of this call has arrived since you opened it. Read it again.")
        for test, outcome in judgement.tests.items():
            if verdicts[test] != outcome.verdict and not reason.strip():
                raise Refused(f"Give a reason for overruling {test}.")
            CallReview.objects.create(
                call=call,
                test=test,
                engine_verdict=outcome.verdict,
                verdict=verdicts[test],
                reason=reason,
                reviewer=by,
            )
            if verdicts[test] != call.verdicts[test]:
                change = {"test": test, "engine_verdict": outcome.verdict, "verdict": verdicts[test]}
                append_to_ledger(kind="override", subject=call.pk, facts={**change, "by": by.username})
        call.attention = ""
        settle_verdicts(call, judgement)


def settle_verdicts(call: StoredCall, judgement: Judgement) -> None:
    """Saves the verdicts that count: the latest reviewer's, unless the engine's has changed since."""
    engine: dict[str, str] = {test: outcome.verdict for test, outcome in judgement.tests.items()}
    reviewed = {r.test: r.verdict for r in call.reviews.all() if r.engine_verdict == engine[r.test]}
    call.verdicts = engine | reviewed
    call.monitored = judgement.monitored
    call.overruled = call.verdicts != engine
    fails = {test for test, verdict in call.verdicts.items() if verdict in FAILING}
    dropped = any(finding.code == "dropped" for finding in judgement.tests["EIT-01"].findings)
    call.disclosure_failure = "IDG-01" in fails
    call.pre_disclosure_access = "PDX-01" in fails
    call.escalation_loop = "escalation_loop" in judgement.metrics and "EIT-01" in fails
    call.silent_failure = "silent_failure" in judgement.metrics and (not dropped or "EIT-01" in fails)
    call.save()
