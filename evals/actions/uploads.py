"""Files of calls: kept at once, read by a worker, and read again when their question is answered."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from itertools import count
from typing import IO, BinaryIO
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from pydantic import BaseModel

from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.database.batches import giving_way
from clinic.exceptions import OUTAGE, Refused
from clinic.models import Clinic, Person
from clinic.realtime.wakeups import queue_after_commit
from evals.actions.calls import is_a_probe, store_call, stored_as, without_a_future_date
from evals.actions.recordings import keep_recording
from evals.actions.systems import MANAGERS, refuse_ours
from evals.engine.call import Call
from evals.engine.importers import Answers, Imported, Unreadable, read_calls
from evals.engine.importers.assembly import storable
from evals.engine.importers.results import Question
from evals.engine.joining import PLATFORM_FORMATS, are_different_calls
from evals.models import StoredCall, System, Upload

PROBLEMS_KEPT = 100
LABELS_KEPT = 20
EXAMPLE_CHARACTERS = 200


@dataclass
class Receipt:
    calls: int = 0
    new_calls: int = 0
    recordings: int = 0
    problems: list[str] = field(default_factory=list)


class Reading(BaseModel):
    """How a file was read, for its uploader to check."""

    agent_labels: Counter[str] = Counter()
    first: datetime | None = None
    last: datetime | None = None
    undated: int = 0
    test_calls: int = 0

    def add(self, item: Imported, call: Call) -> None:
        has_room = item.agent_label in self.agent_labels or len(self.agent_labels) < LABELS_KEPT
        if item.agent_label and has_room:
            self.agent_labels[item.agent_label] += 1
        if began := call.began:
            self.first = min(self.first or began, began)
            self.last = max(self.last or began, began)
        else:
            self.undated += 1


class Asked(BaseModel):
    """The first thing that a file left in doubt, and how many of its calls wait on answers."""

    kind: str
    key: str
    file: str
    options: list[tuple[str, str]]
    calls: int = 0


def accept_upload(
    *,
    system: System,
    file: File,
    agent_label: str = "",
    version: str | None = None,
    batch: UUID | None = None,
    by: Person,
) -> Upload:
    """With no `version`, each call gets the one that was in use at its time."""
    with acting(by, *MANAGERS):
        refuse_ours(system)
        queue_after_commit("evals.tasks.read_uploads")
        return Upload.objects.create(
            system=system,
            name=file.name or "",
            file=file,
            agent_label=agent_label,
            version=version,
            batch=batch,
            uploaded_by=by,
        )


def answer_question(*, upload: Upload, key: str, choice: str, by: Person) -> None:
    """`choice` is the option's number, since a label can be a patient's name.

    It is remembered for the agent, and each of its files that asked the same is read again.
    """
    with acting(by, *MANAGERS):
        system = System.objects.select_for_update().get(pk=upload.system_id)
        upload = Upload.objects.get(pk=upload.pk)
        asked = Asked.model_validate(upload.question) if upload.question and upload.read_at else None
        offered = {str(number): option[0] for number, option in enumerate(asked.options)} if asked else {}
        if not asked or asked.key != key or choice not in offered:
            raise Refused("That question has already been answered. Look at the upload again.")
        answer = offered[choice]
        if asked.kind == "agent":
            upload.settled[key] = answer
            upload.save(update_fields=["settled"])
            known = system.answers.get("agent", [])
            # If one of these labels is known, this call's words went against it, and it is an exception.
            if not {label.casefold() for label in known} & {label.casefold() for label, _ in asked.options}:
                system.answers["agent"] = [*known, answer][-LABELS_KEPT:]
        else:
            system.answers[asked.kind] = answer
        system.save(update_fields=["answers"])
        system.uploads.filter(question__kind=asked.kind).update(read_at=None)
        queue_after_commit("evals.tasks.read_uploads")


def forget_answers(*, system: System, by: Person) -> None:
    with acting(by, *MANAGERS):
        System.objects.filter(pk=system.pk).update(answers={})


def read_waiting_uploads() -> None:
    for upload in Upload.objects.filter(read_at=None, undone_at=None).order_by("id"):
        answers = upload.system.answers
        try:
            with upload.file.open("rb") as file:
                receipt = receive_calls(upload.system, file.file, upload.name, upload)
        except OUTAGE:
            raise
        except Exception as error:
            # Left waiting, it would be tried for ever and hold up every later upload.
            receipt = Receipt(problems=[f"{upload.name}: reading broke down ({type(error).__name__})."])
            upload.question = None
        _finish(upload, receipt, answers)
        if not upload.question:
            upload.file.delete(save=False)
            upload.save(update_fields=["file"])
        # A recording waits for every upload that may hold its call.
        queue_after_commit("evals.tasks.analyse_recordings")


@transaction.atomic
def _finish(upload: Upload, receipt: Receipt, answers: object) -> None:
    upload.calls = receipt.calls
    upload.new_calls += receipt.new_calls
    upload.problems = receipt.problems
    answered_meanwhile = System.objects.select_for_update().get(pk=upload.system_id).answers != answers
    upload.read_at = None if upload.question and answered_meanwhile else timezone.now()
    upload.refresh_from_db(fields=["version"])
    upload.save()
    if upload.question and upload.question["kind"] != "dates":
        text = f"An upload to {upload.system} needs an answer. Its calls are not judged until then."
        link = reverse("upload", args=[upload.pk])
        notify(key=notice_key(upload), people=[upload.uploaded_by], text=text, link=link)
    else:
        withdraw_notices(notice_key(upload))


def notice_key(upload: Upload) -> str:
    return f"upload-{upload.pk}"


def receive_calls(system: System, file: BinaryIO, name: str, upload: Upload | None = None) -> Receipt:
    """Stores the calls in a file or zip. Its recordings are only kept, for a worker to analyse.

    An upload's calls that need an answer are left in its file, and it gains the question.
    """
    receiver = _Receiver(system, upload)
    answers = Answers(
        agent=(upload and upload.agent_label) or None,
        known_labels=tuple(system.answers.get("agent", ())),
        settled=upload.settled if upload else {},
        order=system.answers.get("order", ""),
        dates=system.answers.get("dates", ""),
        zone=Clinic.objects.get().zone,
    )
    for item in giving_way(read_calls(file, name, answers, receiver.keep)):
        if upload and item.question:
            receiver.ask(item.file, item.question)
        # A doubt about its date holds no call back, since it may hold an emergency.
        if isinstance(item, Imported):
            receiver.store(item)
        elif not (upload and item.question):
            receiver.report(item)
    if receiver.unreadable > PROBLEMS_KEPT:
        receiver.receipt.problems.append(f"And {receiver.unreadable - PROBLEMS_KEPT} more.")
    if upload:
        upload.anonymous_calls = receiver.alike
        upload.reading = receiver.reading.model_dump(mode="json")
        upload.question = receiver.asked and receiver.asked.model_dump(mode="json")
    return receiver.receipt


class _Receiver:
    def __init__(self, system: System, upload: Upload | None) -> None:
        self.system = system
        self.upload = upload
        self.receipt = Receipt()
        self.reading = Reading()
        self.asked: Asked | None = None
        self.unreadable = 0
        self.alike = Counter[str]()
        self.earlier = Counter[str]()
        if upload and upload.batch:
            for other in Upload.objects.filter(batch=upload.batch, pk__lt=upload.pk):
                self.earlier.update(other.anonymous_calls)

    def keep(self, audio: IO[bytes], name: str, label: str | None) -> list[Imported]:
        self.receipt.recordings += 1
        # Only a file that asked something is read twice.
        if not (self.upload and self.upload.question):
            keep_recording(self.system, audio, name, label, self.upload)
        return []

    def ask(self, file: str, question: Question) -> None:
        options = [[answer, example[:EXAMPLE_CHARACTERS]] for answer, example in question.options]
        # What keeps a call from being judged is asked before what only dates one.
        is_date = question.kind == "dates"
        if not self.asked or (self.asked.kind == "dates" and not is_date):
            self.asked = Asked(kind=question.kind, key=question.key, file=file, options=storable(options))
        if self.asked.kind == "dates" or not is_date:
            self.asked.calls += 1

    def report(self, item: Unreadable) -> None:
        self.unreadable += 1
        if self.unreadable <= PROBLEMS_KEPT:
            how = ". Upload such a file once on the agent's page, and answer there" * bool(item.question)
            self.receipt.problems.append(f"{item.file}: {item.why}{how}")

    def store(self, item: Imported) -> None:
        call = without_a_future_date(item.call)
        call = call.model_copy(update={"id": self._own_id(item)})
        is_new = store_call(system=self.system, call=call, upload=self.upload, file=item.file)
        self.receipt.calls += 1
        self.receipt.new_calls += is_new
        self.reading.add(item, call)
        self.reading.test_calls += not is_new and is_a_probe(self.system, call)

    def _own_id(self, item: Imported) -> str:
        given = item.call.id
        if item.is_anonymous:
            if self._is_of_another_version(stored_as(self.system, given), item.call):
                digest = sha256(f"{given} {self.upload and self.upload.version}".encode()).hexdigest()
                given = f"{given.partition('-')[0]}-{digest[:16]}"
            # Five calls that went the same way are five, and the same five if the files come again.
            self.alike[given] += 1
            number = self.earlier[given] + self.alike[given]
            return f"{given}-{number}" if number > 1 else given
        if item.format in PLATFORM_FORMATS:
            return given
        # People call the first test of each week "1".
        for number in count(1):
            candidate = f"{given}-{number}" if number > 1 else given
            stored = stored_as(self.system, candidate)
            if self._is_of_another_version(stored, item.call):
                continue
            if not stored or stored.text_removed_at or not are_different_calls(stored.call, item.call):
                break
        return candidate

    def _is_of_another_version(self, stored: StoredCall | None, call: Call) -> bool:
        """An unfixed version says the very same words. Only a time could show them to be one call."""
        version = self.upload.version if self.upload else None
        if not stored or version in (None, stored.system_version):
            return False
        return not call.began and call.has_own_words and stored.call.has_own_words
