"""Starting a guided test call, and handing in what came of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from typing import IO, Any

from django.core.files import File
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import OVERSIGHT
from clinic.exceptions import Refused
from clinic.models import Person
from evals.actions.runs import describe, wake_worker
from evals.actions.systems import refuse_retired
from evals.engine.importers import Imported
from evals.engine.probes.guided import TesterNotes, script_digest
from evals.engine.probes.guided_files import MAX_CALLS, read_logs, read_transcripts
from evals.engine.probes.reply_patterns import fake_identifier
from evals.engine.probes.target import CouldNotRun
from evals.models import GuidedFile, GuidedTest, Run, System
from evals.queries import VENDOR_SUITES

# Calls older than this say too little about the agent today.
WAIT_FOR_LOGS = timedelta(days=14)


def phone_suites(system: System) -> Sequence[Run.Suite]:
    """A few calls must not stand in for a whole suite that could be run."""
    return VENDOR_SUITES[:1] if system.target else VENDOR_SUITES


def discard_guided_test(*, test: GuidedTest, by: Person) -> None:
    with acting(by, *OVERSIGHT):
        test = GuidedTest.objects.select_for_update().get(pk=test.pk)
        if test.is_open:
            test.discarded_at = timezone.now()
            test.save()
        elif not test.discarded_at:
            raise Refused(f"This test has already been handed in, as {str(test.run).lower()}.")


def start_guided_test(
    *, system: System, language: str, suite: str = Run.Suite.CONFORMANCE, by: Person
) -> GuidedTest:
    with acting(by, *OVERSIGHT):
        if system.is_ours:
            raise Refused("Our own assistant has no phone line. Use Run now.")
        refuse_retired(system)
        if suite not in phone_suites(system):
            raise Refused(f"{system} has an address, so that suite is run in full. Use Run now.")
        return GuidedTest.objects.create(
            system=system,
            suite=suite,
            planted=fake_identifier(),
            fingerprint=system.fingerprint,
            language=language,
            started_by=by,
        )


def hand_in(
    *,
    test: GuidedTest,
    transcripts: Sequence[File],
    logs: Sequence[File],
    agent_label: str,
    testimony: TesterNotes,
    by: Person,
) -> Run:
    """Text is read at once, so that a wrong file is refused. Recordings wait for a worker."""
    _refuse_unreadable(test, transcripts, logs, agent_label)
    with _stored(test, transcripts, logs) as files, acting(by, *OVERSIGHT):
        test = GuidedTest.objects.select_for_update().get(pk=test.pk)
        if test.discarded_at:
            raise Refused("This test was discarded. Start a new one.")
        if not test.is_open:
            raise Refused(f"This test has already been handed in, as {str(test.run).lower()}.")
        test.waiting_run = test.run_with_its_calls
        if test.waiting_run and test.started_at < timezone.now() - WAIT_FOR_LOGS:
            raise Refused(f"Its calls are more than {WAIT_FOR_LOGS.days} days old. Start a new test.")
        if test.fingerprint != test.system.fingerprint:
            raise Refused(
                "The agent's version has changed since this script was given out. Start a new test."
            )
        facts = describe(test.suite, test.system) | {"suite_hash": script_digest()}
        run = Run.objects.create(trigger=Run.Trigger.GUIDED, started_by=by, **facts)
        test.run = run
        test.answers = {"testimony": asdict(testimony), "agent_label": agent_label}
        test.save()
        GuidedFile.objects.bulk_create(files)
        wake_worker(run.system_id)
    return run


def _refuse_unreadable(
    test: GuidedTest, transcripts: Sequence[File], logs: Sequence[File], agent_label: str
) -> None:
    recordings: list[str] = []

    def count(file: IO[bytes], name: str, agent: str | None) -> list[Imported]:
        recordings.append(name)
        return []

    reading: dict[str, Any] = {"agent": agent_label, "planted": test.planted, "on_recording": count}
    try:
        calls = sum(len(read_transcripts(_raw(file), file.name or "", **reading)) for file in transcripts)
        for file in logs:
            read_logs(_raw(file), file.name or "")
    except CouldNotRun as problem:
        raise Refused(str(problem)) from None
    if test.run_with_its_calls and not logs and not transcripts:
        raise Refused("Add the vendor's logs.")
    if not (0 if test.run_with_its_calls else 1) <= calls + len(recordings) <= MAX_CALLS:
        raise Refused(f"Hand in a transcript or a recording of each call, and no more than {MAX_CALLS}.")


def _raw(file: File) -> Any:
    # A large upload is a temporary file's wrapper around the file itself.
    return getattr(file.file, "file", file.file)


@contextmanager
def _stored(
    test: GuidedTest, transcripts: Sequence[File], logs: Sequence[File]
) -> Iterator[list[GuidedFile]]:
    """Copying is too slow to do inside a transaction, and must be undone if the transaction fails."""
    rows = []
    try:
        for is_log, file in [*((False, file) for file in transcripts), *((True, file) for file in logs)]:
            rows.append(GuidedFile(test=test, is_log=is_log, name=(file.name or "")[-255:]))
            file.seek(0)
            rows[-1].file.save("handed-in", file, save=False)
        yield rows
    except BaseException:
        for row in rows:
            row.file.delete(save=False)
        raise
