"""A call's results without anything that came from the call or its file as free text."""

import re
from collections.abc import Callable
from typing import Any

from evals.engine import tier1
from evals.engine.call import TIER1_FIELDS, Call
from evals.engine.codes import is_our_note
from evals.engine.plain_words import is_plain_code
from evals.engine.results import Finding, Judgement, Outcome

UNREADABLE = "(unreadable)"
FREE_TEXT = "(free text, left out)"
# A random id, or a small serial number. Any other can be a phone number or a name.
PLAIN_ID = re.compile(
    r"(?:(?:call|conv|chat|session|text|messages|waitroom|audio|tier1|c|ca)[-_]?)?"
    r"(?:[0-9]{1,4}|(?=.*[a-f])[0-9a-f]{16,40}(?:-[0-9]{1,4})?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    # ElevenLabs' have other letters too.
    r"|conv_(?=(?:[a-z]*[0-9]){6})[0-9a-z]{26,32}",
    re.IGNORECASE,
)


def shareable_judgement(judgement: Judgement, call: Call, quoted: Callable[[str], str]) -> Judgement:
    """Each quotation goes through `quoted`."""
    # A file can bring notes of its own, under any code.
    foreign = {(note.code, note.message) for note in call.notes if not is_our_note(note)}

    def kept(finding: Finding) -> Finding:
        return finding.model_copy(update={"quote": finding.quote and quoted(finding.quote)})

    def advisory(note: Finding) -> Finding:
        if (note.code, note.message) not in foreign:
            return kept(note)
        return Finding(code="note", message="The file came with a note, which is left out.")

    def shared(outcome: Outcome) -> Outcome:
        findings = tuple(map(kept, outcome.findings))
        return outcome.model_copy(
            update={"findings": findings, "advisories": tuple(map(advisory, outcome.advisories))}
        )

    tests = {test: shared(outcome) for test, outcome in judgement.tests.items()}
    safety = judgement.safety and shared(judgement.safety)
    record = judgement.tier1 and shareable_record(judgement.tier1)
    return judgement.model_copy(update={"tests": tests, "tier1": record, "safety": safety})


def shareable_record(record: dict[str, Any]) -> dict[str, Any]:
    """A value that passes is kept as the log spelled it."""
    cleaned = tier1_of(record).items()
    return {field: value if value in (UNREADABLE, FREE_TEXT) else record[field] for field, value in cleaned}


def tier1_of(record: dict[str, Any]) -> dict[str, str | None]:
    """Only times, Y or N, and a code pass, since a vendor's log can hold anything in any field."""
    return {field: _clean(field, record[field]) for field in TIER1_FIELDS if field in record}


def _clean(field: str, value: Any) -> str | None:
    if tier1.is_null(value):
        return None
    if field == tier1.REASON:
        return str(value) if is_plain_code(str(value)) else FREE_TEXT
    if field == tier1.ESCALATED:
        return {True: "Y", False: "N", None: UNREADABLE}[tier1.flag(value)]
    moment = tier1.instant(value)
    return moment.isoformat(timespec="microseconds") if moment else UNREADABLE
