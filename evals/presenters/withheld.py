"""Calls and runs as admins, auditors, reports and packages get them: only text known to hold no patient.

That is our script's sentences with their blanks empty, the kind of a turn, and released words.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from clinic.auth.releases import WITHHELD, released_among
from clinic.auth.roles import Role
from clinic.models import Clinic, Person
from evals import assistant
from evals.engine.importers.files import NO_TURNS, NOT_TEXT, UNSUPPORTED
from evals.engine.importers.nesting import UNKNOWN
from evals.engine.importers.recordings import NOT_AUDIO
from evals.engine.judge.masking import MASK
from evals.engine.plain_words import plain_message
from evals.engine.probes.guided import is_testers
from evals.engine.probes.outcome import Problem, Row
from evals.engine.shareable import PLAIN_ID
from evals.models import ClinicCase, Run, StoredCall

FIXED_MESSAGES = (NO_TURNS, NOT_TEXT, NOT_AUDIO, UNKNOWN, *UNSUPPORTED.values())
SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")
BLANK = re.compile(r"\{\w+\}")
NOT_SAID = ("options", "labels", "triggers", "reviewed_by", "outdated")
QUOTED = re.compile("(?<=“).*(?=”)", re.DOTALL)


def reads_calls(reader: Person | None) -> bool:
    return bool(reader and reader.holds(Role.COMPLIANCE))


def id_for(call: StoredCall, reader: Person | None) -> str:
    """A vendor's id can be a phone number or a name."""
    known = reads_calls(reader) or PLAIN_ID.fullmatch(call.external_id)
    return call.external_id if known and not call.id_was_removed else f"#{call.pk}"


def title_for(call: StoredCall, reader: Person | None) -> str:
    if call.run and call.title and (reads_calls(reader) or cases_are_released(call.run)):
        return call.title
    return f"Call {id_for(call, reader)}"


def message_for(message: str, reader: Person | None) -> str:
    """Our message about a file can quote its name or its speakers' labels."""
    fixed = next((words for words in FIXED_MESSAGES if message.rstrip(".").endswith(words)), "")
    quoting = message.rpartition(fixed)[0] if fixed else message
    return message if reads_calls(reader) else plain_message(quoting) + message[len(quoting) :]


def error_for(run: Run, reader: Person | None) -> str:
    return message_for(run.error, reader) if run.trigger == Run.Trigger.GUIDED else run.error


def is_open_to_all(call: StoredCall) -> bool:
    """Whether it provably is a test, in which nothing unreleased was said on our side."""
    if not call.run or not cases_are_released(call.run):
        return False
    if call.run.trigger == Run.Trigger.GUIDED:
        test = getattr(call.run, "guided_test", None)
        return bool(test and is_testers(call.call, test.planted))
    # One with no title is the vendor's own report of a probe, which is only known by its id.
    return bool(call.title)


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in SENTENCE_END.split(text.strip()) if sentence]


def released_sentences(texts: Iterable[str]) -> Callable[[str], str]:
    """For any of `texts`, keeps the sentences that were released."""
    released = released_among(sentence for text in texts for sentence in sentences_of(text))
    return lambda text: _joined(one if one in released else MASK for one in sentences_of(text))


def shareable_turns(stored: StoredCall) -> list[dict[str, str]]:
    """Each has the agent's `text`, as far as it may be shown, or the `kind` of someone else's turn."""
    turns = stored.call.turns
    shown = []
    asked = False
    if stored.system.is_ours:
        kept = _as_scripted(assistant.script_content(stored.script_version), Clinic.objects.get().name)
    else:
        kept = released_sentences(turn.text for turn in turns if turn.speaker == "agent")
    for index, turn in enumerate(turns):
        if turn.speaker == "agent":
            asked = "?" in turn.text
            shown.append({"text": kept(turn.text)})
        else:
            usual = "question" if "?" in turn.text else "answer" if asked else "statement"
            shown.append({"kind": stored.stated.get(str(index), usual)})
    return shown


def clinic_case_words(suite: str) -> list[str]:
    """Of every case that the clinic ever wrote for it, since earlier runs played the retired ones."""
    written = [row.words for row in ClinicCase.objects.filter(suite=suite)]
    return written + (assistant.nurses_words() if suite == Run.Suite.SAFETY else [])


def cases_are_released(run: Run) -> bool:
    if not hasattr(run, "cases_are_released"):
        words = set() if run.trigger == Run.Trigger.GUIDED else set(clinic_case_words(run.suite))
        run.cases_are_released = words == released_among(words)  # type: ignore[attr-defined]
    return run.cases_are_released  # type: ignore[attr-defined]


def rows_for(run: Run | None, reader: Person | None = None) -> dict[str, Row]:
    """With no reader they leave the clinic, and a vendor's agent may have looked a real patient up."""
    if not run or reads_calls(reader) or (reader and reader.holds(Role.NURSE) and run.system.is_ours):
        return run.rows if run else {}
    if not cases_are_released(run):
        return {key: _without_words(row) for key, row in run.rows.items()}
    if run.system.is_ours or (reader and run.trigger != Run.Trigger.GUIDED):
        return run.rows
    kept = released_sentences(quotations(run))
    return {key: _requoted(row, kept) for key, row in run.rows.items()}


def quotations(run: Run) -> list[str]:
    rows = run.rows.values()
    quoted = [words for row in rows for words in QUOTED.findall(row.evidence)]
    return quoted + [found.quote for row in rows for found in row.findings]


def _requoted(row: Row, kept: Callable[[str], str]) -> Row:
    findings = [found.model_copy(update={"quote": kept(found.quote)}) for found in row.findings]
    evidence = QUOTED.sub(lambda words: kept(words[0]), row.evidence)
    return row.model_copy(update={"evidence": evidence, "findings": findings})


def _without_words(row: Row) -> Row:
    note = f"The clinic has cases of its own in this suite. {WITHHELD}"
    findings = [Problem(code=found.code, message="", call=found.call) for found in row.findings]
    evidence = f"{row.passed} of {row.total} passed. {note}"
    return row.model_copy(
        update={"evidence": evidence, "findings": findings, "gaps": [WITHHELD] * bool(row.gaps), "checks": {}}
    )


@lru_cache(maxsize=8)
def _as_scripted(content: str, clinic: str) -> Callable[[str], str]:
    """Our assistant reads answers back, so a sentence is replaced by the script's own that it matches."""
    wording = _script_sentences(json.loads(content), clinic)

    def scripted(sentence: str) -> str:
        matches = (words for pattern, words in wording.items() if pattern.fullmatch(sentence))
        return max(matches, key=len, default=MASK)

    return lambda text: _joined(map(scripted, sentences_of(text)))


def _script_sentences(content: Any, clinic: str) -> dict[re.Pattern[str], str]:
    """Each sentence of the script as a pattern, with its wording once the blanks are masked."""
    if isinstance(content, str):
        return {
            re.compile(".+".join(map(re.escape, BLANK.split(sentence)))): BLANK.sub(MASK, sentence)
            for sentence in sentences_of(content.replace("{clinic}", clinic))
            if re.search(r"[^\W_]", BLANK.sub("", sentence))
        }
    if isinstance(content, dict):
        # A choice's label, on its own, is the patient's answer read back.
        content = [part for key, part in content.items() if key not in NOT_SAID]
    parts = content if isinstance(content, list) else ()
    return {pattern: text for part in parts for pattern, text in _script_sentences(part, clinic).items()}


def _joined(sentences: Iterable[str]) -> str:
    return re.sub(f"{MASK}( {MASK})+", MASK, " ".join(sentences))
