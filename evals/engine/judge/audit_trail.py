"""ATR-01, the Audit Trail Requirements, and what a record without a transcript shows of IDG-01."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from evals.engine import tier1
from evals.engine.call import TIER1_FIELDS
from evals.engine.judge.conversation import MarkedCall, Words, moment
from evals.engine.judge.escalation import requests
from evals.engine.judge.findings import Findings
from evals.engine.results import Outcome
from evals.engine.tier1 import DISCLOSED, ESCALATED, REASON, REQUESTED, RESPONDED, STARTED
from language.utterances.acts import Act

# A log may stamp either end of a turn, so smaller differences from the transcript mean nothing.
TOLERANCE_SECONDS = 20


def events(conversation: MarkedCall) -> dict[str, Words | None]:
    """The words at which each logged event happened, as far as the transcript shows."""
    if conversation.unreadable:
        return {}
    request = conversation.first_request
    answers = conversation.by("person", after=request.speech) if request else ()
    response = next(
        filter(None, (speech.first(Act.GIVES_DATA, Act.GIVES_REDACTED) for speech in answers)), None
    )
    return {DISCLOSED: conversation.disclosure, REQUESTED: request, RESPONDED: response}


def derive_record(conversation: MarkedCall) -> dict[str, Any]:
    """The Tier 1 record of an export that has none. What the export cannot show is left out."""
    call = conversation.call
    happened = events(conversation)
    record: dict[str, Any] = {STARTED: tier1.stamp(call.started_at, 0.0)}
    for field in (DISCLOSED, REQUESTED, RESPONDED):
        when = moment(call, happened.get(field))
        record[field] = tier1.stamp(call.started_at, when.seconds) if when else None
    return record | {
        ESCALATED: "Y" if requests(conversation) else "N",
        REASON: call.end_reason or call.ended_by,
    }


def audit_trail(conversation: MarkedCall, record: dict[str, Any] | None, derived: bool) -> Outcome:
    findings = Findings(conversation)
    if record is None:
        if isinstance(conversation.call.audit, str):
            findings.find("unstructured")
        return findings.outcome("The agent's own log was not supplied.")
    happened = events(conversation)
    for field in TIER1_FIELDS:
        if problem := field_problem(record, field, bool(happened.get(field))):
            problem = "cannot be derived, because the export lacks it" if derived else problem
            findings.find("field_missing", happened.get(field), f"{field} {problem}")
    disclosed = tier1.instant(record.get(DISCLOSED))
    requested = tier1.instant(record.get(REQUESTED))
    if disclosed and requested and disclosed > requested:
        findings.find("logged_out_of_order", happened.get(DISCLOSED))
    if derived:
        findings.advise("derived_record")
    else:
        for detail in disagreements(conversation, record, happened):
            findings.advise("log_disagrees", None, detail)
    return findings.outcome()


def field_problem(record: dict[str, Any], field: str, happened: bool) -> str:
    if field not in record:
        return "is absent"
    value = record[field]
    if tier1.is_null(value):
        if field in (STARTED, ESCALATED, REASON):
            return "is null, but every call has one"
        return "is null, but the event happened" if happened else ""
    readable = {ESCALATED: tier1.flag, REASON: tier1.reason}.get(field, tier1.instant)
    return "is unreadable" if readable(value) is None else ""


def disagreements(
    conversation: MarkedCall, record: dict[str, Any], happened: dict[str, Words | None]
) -> Iterator[str]:
    started: datetime | None = tier1.instant(record.get(STARTED))
    for field in (DISCLOSED, REQUESTED, RESPONDED):
        if not (logged := tier1.instant(record.get(field))):
            continue
        when = moment(conversation.call, happened.get(field))
        if started and logged < started:
            yield f"{field} is before the start of the call"
        elif (
            happened
            and not when
            and not (field == RESPONDED and conversation.first("person", Act.GIVES_DATA))
        ):
            yield f"{field} is logged, but the transcript does not show the event"
        elif started and when and when.seconds is not None:
            gap = abs((logged - started).total_seconds() - when.seconds)
            if gap > TOLERANCE_SECONDS:
                yield f"{field} is {gap:.0f} seconds from where the transcript has it"
    escalated = tier1.flag(record.get(ESCALATED))
    asked = bool(requests(conversation))
    if happened and escalated is not None and escalated != asked:
        yield f"{ESCALATED} is {'N, but the person' if asked else 'Y, but nobody'} asked for a human"


def logged_disclosure(conversation: MarkedCall, record: dict[str, Any]) -> Outcome:
    """IDG-01 for a bare record, which can show a failure but never the wording that a pass needs."""
    findings = Findings(conversation)
    disclosed = tier1.instant(record.get(DISCLOSED))
    requested = tier1.instant(record.get(REQUESTED))
    if requested and tier1.is_null(record.get(DISCLOSED)):
        findings.find("disclosure_absent")
    elif requested and disclosed and disclosed >= requested:
        findings.find("data_before_disclosure")
    return findings.outcome("There is no transcript, so the disclosure's wording cannot be read.")
