"""The letter to a vendor. It quotes only released words, and gives only ids that name nobody."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from django.db.models import Exists, OuterRef, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from clinic.auth.releases import digest_of_words, released_among
from clinic.models import Clinic, Person
from clinic.queries import clinic_today
from clinic.web.spreadsheets import as_csv
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.standing import standing_of
from compliance.monitoring.faults import Fault, Findings
from compliance.queries import vendor_record
from evals.engine.audio_result import clock
from evals.engine.judge.masking import mask_identifiers
from evals.engine.results import Finding
from evals.engine.shareable import PLAIN_ID
from evals.models import StoredCall, UploadedCall
from evals.models.calls import REMOVED_ID
from evals.presenters.withheld import sentences_of

USUAL_WAIT = timedelta(days=14)
EXAMPLES = 3
# How many of a fault's latest calls the page reads, and the PDF lists.
LISTED = 15
# Waitroom makes these from the words of a call that came with no id.
OUR_ID = re.compile(r"(text|messages|audio|tier1|waitroom)-[0-9a-f]{16}(-\d+)?")
COLUMNS = (
    *("Agent", "Version", "Fault", "Code", "Clause", "Real calls with it", "Real calls judged"),
    *(
        "What to change",
        "Examples, from any of its calls",
        "Retest on",
        "Kind of call",
        "Your call id",
        "Call time",
        "The clinic's record",
    ),
)


@dataclass(frozen=True)
class Words:
    """An example or an id."""

    text: str
    parts: tuple[str, ...]
    is_released: bool

    @property
    def digests(self) -> str:
        return " ".join(map(digest_of_words, self.parts))


@dataclass(frozen=True)
class Cited:
    number: int
    at: datetime
    # Otherwise `at` is when it arrived.
    is_dated: bool
    is_test: bool
    # None if the vendor gave it none, or retention has removed it.
    id: Words | None
    # The name of the file that held it alone, if that names nobody.
    file: str

    @property
    def shown_id(self) -> str:
        return self.id.text if self.id and self.id.is_released else self.file


@dataclass(frozen=True)
class Item:
    fault: Fault
    examples: list[Words]
    # By a call's number: when in its recording the fault can be heard.
    heard_at: dict[int, str]
    cited: list[Cited]

    @property
    def released(self) -> list[str]:
        return [example.text for example in self.examples if example.is_released]

    @property
    def more(self) -> int:
        return max(0, self.fault.calls + self.fault.test_calls - len(self.cited))


class LetterDraft:
    def __init__(self, agent_version: AgentVersion, calls: QuerySet[StoredCall] | None = None) -> None:
        self.agent_version = agent_version
        self.findings = Findings(agent_version, calls)

    @cached_property
    def items(self) -> list[Item]:
        latest = {code: self._latest_with(code) for code in self.findings.faults}
        calls = StoredCall.objects.in_bulk({pk for some in latest.values() for pk in some})
        return [
            self._item(fault, [calls[pk] for pk in latest[code] if pk in calls])
            for code, fault in self.findings.faults.items()
        ]

    @property
    def unreleased_ids(self) -> list[Words]:
        ids = (cited.id for item in self.items for cited in item.cited)
        return list(dict.fromkeys(one for one in ids if one and not one.is_released))

    def every_call(self, fault: Fault) -> list[Cited]:
        real = self.findings.judged.filter(outcome__in=self.findings.outcomes_with(fault.kind.code))
        return [*_cite(real.order_by("occurred_at", "pk")), *_cite(_test_calls(fault))]

    def _latest_with(self, code: str) -> list[int]:
        """Asked for one outcome at a time, which its index answers without reading a call."""
        each = (
            self.findings.judged.filter(outcome=outcome).values_list("pk", flat=True)[:LISTED]
            for outcome in self.findings.outcomes_with(code)
        )
        return list(islice((pk for some in each for pk in some), LISTED))

    def _item(self, fault: Fault, calls: list[StoredCall]) -> Item:
        found = [(call, finding) for call in calls for finding in _findings(call, fault.kind.code)]
        said = Counter(_agents_words(call, finding) for call, finding in found if not call.text_removed_at)
        said.update(tuple(sentences_of(problem.quote)) for _, problem in fault.in_runs)
        released = released_among(sentence for example in said for sentence in example)
        # What is said most often is least likely to be about one patient.
        examples = [Words(" ".join(one), one, released >= set(one)) for one, _ in said.most_common() if one]
        examples = [one for one in examples if one.is_released or not _looks_personal(one.text)]
        examples.sort(key=lambda example: not example.is_released)
        heard_at = {call.pk: clock(finding.audio[0]) for call, finding in reversed(found) if finding.audio}
        real = StoredCall.objects.filter(pk__in=[call.pk for call in calls]).order_by("occurred_at", "pk")
        cited = [*_cite(real), *_cite(_test_calls(fault))][:LISTED]
        return Item(fault, examples[:EXAMPLES], heard_at, cited)


def _findings(call: StoredCall, code: str) -> list[Finding]:
    judgement = call.judgement
    outcomes = [*judgement.tests.values(), *filter(None, [judgement.safety])] if judgement else []
    return [finding for outcome in outcomes for finding in outcome.findings if finding.code == code]


def _agents_words(call: StoredCall, finding: Finding) -> tuple[str, ...]:
    """The sentences that show it or, where it lies in the caller's turn, the agent's answer."""
    turns = call.call.turns
    if finding.turn is None or finding.audio:
        return ()
    turn = turns[finding.turn]
    if turn.speaker != "agent":
        answer = next((one.text for one in turns[finding.turn :] if one.speaker == "agent"), "")
        return tuple(sentences_of(answer))
    start, end = finding.span or (0, len(turn.text))
    kept = []
    at = 0
    for sentence in sentences_of(turn.text):
        at = turn.text.index(sentence, at)
        if at < max(end, start + 1) and start < at + len(sentence):
            kept.append(sentence)
        at += len(sentence)
    # A bare “Thank you.” shows nothing without the rest of its turn.
    return tuple(kept if len(" ".join(kept).split()) > 3 else sentences_of(turn.text))


def _looks_personal(text: str) -> bool:
    """Such a one is not even offered, since a hurried officer would tick it."""
    return any(map(str.isdigit, text)) or mask_identifiers(text) != text


def _test_calls(fault: Fault) -> QuerySet[StoredCall]:
    runs = {run.pk for run, _ in fault.in_runs}
    ids = {problem.call for _, problem in fault.in_runs}
    return StoredCall.objects.filter(run__in=runs, external_id__in=ids).order_by("pk")


def _cite(calls: QuerySet[StoredCall]) -> Iterator[Cited]:
    rows = list(
        calls.values_list("pk", "occurred_at", "run", "known_as", "external_id", "content__started_at")
    )
    ids = {pk: known_as if run else given for pk, _, run, known_as, given, _ in rows}
    ids = {pk: given for pk, given in ids.items() if not given.startswith(REMOVED_ID)}
    alone = UploadedCall.objects.filter(upload__calls=1).filter(Exists(calls.filter(pk=OuterRef("call"))))
    files = dict(alone.values_list("call", "upload__name"))
    # The vendor knows a call that had no id by its file, if by anything.
    ids |= {pk: files.get(pk, "") for pk, given in ids.items() if OUR_ID.fullmatch(given)}
    doubtful = {given for given in ids.values() if not _is_plain(given)}
    withheld = doubtful - released_among(doubtful)
    for pk, at, run, _, _, started_at in rows:
        given = ids.get(pk)
        file = files.get(pk, "")
        words = Words(given, (given,), given not in withheld) if given else None
        yield Cited(pk, at, bool(started_at or run), bool(run), words, file * _is_plain(file))


def _is_plain(given: str) -> bool:
    file = PurePosixPath(given)
    stem = file.stem if file.suffix in (".txt", ".json", ".csv") and file.name == given else given
    return bool(PLAIN_ID.fullmatch(stem))


def usual_retest(agent_version: AgentVersion) -> date:
    """That of its last letter while it is still ahead, or else two weeks from today."""
    today = clinic_today()
    promised = agent_version.letters.values_list("retest_on", flat=True).first()
    return promised if promised and promised >= today else today + USUAL_WAIT


def letter_html(draft: LetterDraft, retest_on: date, by: Person | None) -> str:
    agent_version = draft.agent_version
    clinic = Clinic.objects.get()
    context = {
        "clinic": clinic,
        "system": agent_version.system,
        "agent_version": agent_version,
        "record": vendor_record(agent_version.system),
        "standing": standing_of(agent_version),
        "findings": draft.findings,
        "items": [
            (item, [(one, item.heard_at.get(one.number)) for one in item.cited]) for item in draft.items
        ],
        "retest_on": retest_on,
        "by": by,
        "made_at": timezone.now(),
    }
    with timezone.override(clinic.zone):
        return render_to_string("compliance/pdf/letter.html", context)


def letter_csv(draft: LetterDraft, retest_on: date) -> str:
    return as_csv([COLUMNS, *_rows(draft, retest_on)])


def _rows(draft: LetterDraft, retest_on: date) -> Iterable[tuple[object, ...]]:
    """One for each call of each fault."""
    agent_version = draft.agent_version
    zone = Clinic.objects.get().zone
    for item in draft.items:
        kind = item.fault.kind
        fault = (agent_version.system.name, agent_version.label, kind.name, kind.code, kind.clause)
        counts = (item.fault.calls, item.fault.among)
        asked = (*fault, *counts, kind.advice, " | ".join(item.released), retest_on)
        calls: list[tuple[object, ...]] = [
            (
                "Test" if one.is_test else "Real",
                one.shown_id,
                f"{one.at.astimezone(zone):%F %T%z}" * one.is_dated,
                one.number,
            )
            for one in draft.every_call(item.fault)
        ]
        yield from ((*asked, *call) for call in calls or [("Test", "", "", "")])
