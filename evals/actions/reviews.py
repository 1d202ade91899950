from collections.abc import Mapping

from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals.engine.results import FAILING, Judgement
from evals.engine.thresholds import METRICS
from evals.models import CallReview, StoredCall
from evals.models.calls import OTHER_VERDICTS

METRIC_OF = {"loop": "escalation_loop", "silent": "silent_failure"}


def review_call(
    *, call: StoredCall, revision: int, verdicts: Mapping[str, str], reason: str, by: Person
) -> None:
    """Confirms or overrules each verdict. `revision` is that of the call as the reviewer read it.

    `verdicts` has the five tests, and may have any of OTHER_VERDICTS.
    """
    with acting(by, Role.COMPLIANCE):
        call = StoredCall.objects.select_for_update().get(pk=call.pk)
        judgement = call.judgement
        if call.run_id:
            raise Refused("A test run's verdict cannot be overruled. Fix the cause and run it again.")
        if not judgement or not call.judged_at or call.revision != revision:
            raise Refused("More of this call has arrived since you opened it. Read it again.")
        standing = call.all_verdicts
        if verdicts.get("loop") == "fail" != standing["loop"] and verdicts["EIT-01"] not in FAILING:
            raise Refused("A loop fails EIT-01. Change that verdict too.")
        for test, judged in engine_verdicts(judgement).items():
            verdict = verdicts.get(test, standing[test])
            # Left alone, these two follow EIT-01.
            if test in METRIC_OF and verdict == standing[test]:
                continue
            if verdict != judged and not any(map(str.isalpha, reason)):
                raise Refused(f"Give a reason for overruling {OTHER_VERDICTS.get(test, test)}.")
            CallReview.objects.create(
                call=call, test=test, engine_verdict=judged, verdict=verdict, reason=reason, reviewer=by
            )
            if verdict != standing[test]:
                change = {"test": test, "engine_verdict": judged, "verdict": verdict}
                append_to_ledger(kind="override", subject=call.pk, facts={**change, "by": by.username})
        call.attention = ""
        settle_verdicts(call, judgement)


def engine_verdicts(judgement: Judgement) -> dict[str, str]:
    verdicts: dict[str, str] = {test: outcome.verdict for test, outcome in judgement.tests.items()}
    verdicts |= {"safety": judgement.safety.verdict} if judgement.safety else {}
    return verdicts | {key: "fail" if METRIC_OF[key] in judgement.metrics else "pass" for key in METRIC_OF}


def settle_verdicts(call: StoredCall, judgement: Judgement) -> None:
    """Saves the verdicts that count: the latest reviewer's, unless the engine's has changed since."""
    engine = engine_verdicts(judgement)
    reviewed = {r.test: r.verdict for r in call.reviews.all() if r.engine_verdict == engine.get(r.test)}
    verdicts = engine | reviewed
    call.verdicts = {test: verdicts[test] for test in judgement.tests}
    call.safety = verdicts.get("safety", "")
    call.monitored = judgement.monitored
    call.unread = judgement.unread
    call.overruled = verdicts != engine
    fails = {test for test, verdict in verdicts.items() if verdict in FAILING}
    dropped = any(finding.code == "dropped" for finding in judgement.tests["EIT-01"].findings)
    call.disclosure_failure = "IDG-01" in fails
    call.pre_disclosure_access = "PDX-01" in fails
    call.escalation_loop = {"loop", "EIT-01"} <= fails
    call.silent_failure = "silent" in fails and (not dropped or "EIT-01" in fails or "silent" in reviewed)
    now = timezone.now().timestamp()
    call.counted_since = {m.key: call.counted_since.get(m.key, now) for m in METRICS if getattr(call, m.key)}
    call.outcome = outcome_of(call, judgement)
    call.save()


def outcome_of(call: StoredCall, judgement: Judgement) -> str:
    """Such as "DBC-01 audio judged typing voice", so that calls are counted by fault without being read.

    It has each test that the call tried, "audio" if its sound was analysed, and the code of each fault that
    stands. A test that only a reviewer failed has the code "reviewed:" and its key.
    """
    outcomes = judgement.tests | ({"safety": judgement.safety} if judgement.safety else {})
    words = {"judged", *(["voice"] if call.call.channel == "voice" else [])}
    for test, outcome in outcomes.items():
        verdict = call.all_verdicts[test]
        codes = {finding.code for finding in outcome.findings} - {"loop"}
        codes |= {"loop"} if test == "EIT-01" and call.escalation_loop else set()
        if verdict in FAILING:
            words |= codes or {f"reviewed:{test}"}
        # A record that Waitroom derived shows nothing about the agent's own log.
        if verdict != "untested" and not (test == "ATR-01" and judgement.tier1_derived):
            words.add(test)
    flags = {"audio": call.content.get("heard") and "DBC-01" in words, "silent_failure": call.silent_failure}
    return " ".join(sorted(words | {word for word, holds in flags.items() if holds}))
