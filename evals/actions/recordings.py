"""Recordings are kept first and analysed later, in a worker."""

import logging
from datetime import datetime, timedelta
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.core.files import File
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import OUTAGE, Refused
from clinic.models import Person
from clinic.realtime.wakeups import queue_after_commit
from evals.actions.calls import stem_digest, store_call, stored_as
from evals.engine.call import Call
from evals.engine.importers.recordings import is_recording
from evals.engine.joining import ids_in_name
from evals.models import Recording, StoredCall, System, Upload
from language.screening import ModelUnavailable

logger = logging.getLogger(__name__)
# A worker that has said nothing for this long has stopped.
SILENCE = timedelta(minutes=5)
ATTEMPTS = 3
IN_USE = (Recording.Status.WAITING, Recording.Status.READY)


def keep_recording(
    system: System, file: IO[bytes], name: str, agent: str | None, upload: Upload | None = None
) -> Recording:
    recording = _saved(Recording(system=system, upload=upload, agent_label=agent or ""), file, name)
    recording.save()
    queue_after_commit("evals.tasks.analyse_recordings")
    return recording


def why_no_recording(call: StoredCall) -> str:
    """Empty if the call can take one."""
    if call.system.is_ours or call.run_id:
        return "is not a vendor's imported call"
    if call.call.channel != "voice":
        return "is a text chat"
    if call.text_removed_at:
        return "is past its retention period"
    # Another file in its place would wipe out what was heard, with nobody having dismissed it.
    return "already has a recording" if call.recordings.filter(status__in=IN_USE).exists() else ""


def attach_recording(*, call: StoredCall, file: File, agent_label: str = "", by: Person) -> Recording:
    if not is_recording(file):
        raise Refused("This file does not hold WAV, MP3, Ogg or FLAC audio.")
    recording = _saved(
        Recording(system=call.system, call=call, agent_label=agent_label), file, file.name or ""
    )
    try:
        with acting(by, Role.COMPLIANCE, Role.ADMIN):
            if obstacle := why_no_recording(StoredCall.objects.select_for_update().get(pk=call.pk)):
                raise Refused(f"This call {obstacle}.")
            recording.save()
            queue_after_commit("evals.tasks.analyse_recordings")
    except Exception:
        recording.file.delete(save=False)
        raise
    return recording


def name_the_agent(*, recording: Recording, label: str, by: Person) -> None:
    """Has it analysed again, with this channel or voice as the agent."""
    with acting(by, Role.COMPLIANCE):
        recording = Recording.objects.select_for_update().get(pk=recording.pk)
        if recording.status != Recording.Status.READY:
            raise Refused("This recording is not ready.")
        recording.agent_label = label
        analyse_again(recording)
        facts = {"agent": label, "by": by.username}
        append_to_ledger(kind="agent_named", subject=recording.call_id, facts=facts)


def analyse_again(recording: Recording) -> None:
    recording.status = Recording.Status.WAITING
    recording.percent = 0
    recording.attempts = 0
    recording.worked_at = None
    recording.problem = ""
    recording.save()
    queue_after_commit("evals.tasks.analyse_recordings")


def due_recordings() -> QuerySet[Recording]:
    idle = Q(worked_at=None) | Q(worked_at__lt=timezone.now() - SILENCE)
    # An upload that is still unread may hold the call that a recording is named after.
    early = Q(call=None, system__in=Upload.objects.filter(read_at=None).values("system"))
    asking = Upload.objects.filter(question__kind__in=["agent", "order"]).exclude(batch=None).values("batch")
    early |= Q(call=None, upload__in=Upload.objects.filter(batch__in=asking))
    return Recording.objects.filter(idle, status=Recording.Status.WAITING).exclude(early).order_by("id")


def analyse_next_recording() -> bool:
    """True if there was one. A conditional update claims it, so that no two workers take the same."""
    recording = due_recordings().first()
    if not recording or not due_recordings().filter(pk=recording.pk).update(
        worked_at=timezone.now(), attempts=F("attempts") + 1
    ):
        return False
    try:
        if recording.attempts >= ATTEMPTS:
            raise ValueError(f"the worker stopped {ATTEMPTS} times while analysing it")
        _join_its_call(recording)
        _analyse(recording)
    except ModelUnavailable as error:
        _waiting(recording).update(attempts=0, percent=0, problem=f"{error} It will be tried again shortly.")
    except OUTAGE:
        raise
    except ValueError as error:
        _fail(recording, str(error))
    except Exception as error:
        logger.error("%s could not be analysed: %s", recording, type(error).__name__)
        _fail(recording, f"the analysis broke down ({type(error).__name__})")
    return True


@transaction.atomic
def remove_recordings(recordings: QuerySet[Recording]) -> None:
    """Deletes the audio. The rows stay, to say who listened."""
    for recording in recordings.exclude(status=Recording.Status.REMOVED).select_for_update():
        _delete_files(recording)
        recording.status = Recording.Status.REMOVED
        recording.name = ""
        recording.outline = []
        recording.agent_label = recording.problem = ""
        recording.save()


def remove_stray_recordings(before: datetime) -> None:
    """Those that never became a call, and so have no call to expire with."""
    remove_recordings(Recording.objects.filter(call=None, uploaded_at__lt=before))


def _saved(recording: Recording, file: IO[bytes], name: str) -> Recording:
    """Copies the audio into storage, which is too slow to do inside a transaction."""
    recording.name = name[-255:]
    file.seek(0)
    recording.file.save("audio", File(file), save=False)
    return recording


def _waiting(recording: Recording) -> QuerySet[Recording]:
    return Recording.objects.filter(pk=recording.pk, status=Recording.Status.WAITING)


@transaction.atomic
def _join_its_call(recording: Recording) -> None:
    if recording.call or recording.was_parted:
        return
    System.objects.select_for_update().get(pk=recording.system_id)
    if call := _named_like(recording):
        if obstacle := why_no_recording(call):
            raise ValueError(f"the call that it is named after {obstacle}")
        recording.call = call
        _waiting(recording).update(call=call)


def _named_like(recording: Recording) -> StoredCall | None:
    """The call whose id is in its name or, of the files that came with it, the one that has its name."""
    for found in (stored_as(recording.system, each) for each in ids_in_name(recording.name)):
        if found and not found.run_id and not found.id_was_removed:
            return found
    if not recording.upload:
        return None
    together = Q(arrivals__upload=recording.upload)
    together |= Q(arrivals__upload__batch=recording.upload.batch) if recording.upload.batch else Q()
    alike = recording.system.calls.filter(together, run=None, arrivals__file_stem=stem_digest(recording.name))
    found_alike = set(alike.values_list("pk", flat=True)[:10])
    return alike.first() if len(found_alike) == 1 else None


def _analyse(recording: Recording) -> None:
    # Imported here so that the site starts without the audio libraries.
    from evals.engine.audio.pipeline import analyse
    from evals.engine.audio.playback import prepare

    def progress(first: int, last: int, share: float) -> None:
        percent = int(first + share * (last - first))
        now = timezone.now()
        if (
            percent != recording.percent
            or not recording.worked_at
            or now - recording.worked_at > SILENCE / 10
        ):
            recording.percent = percent
            recording.worked_at = now
            _waiting(recording).update(percent=percent, worked_at=now, problem="")

    with recording.file.open("rb") as file, TemporaryFile() as copy:
        known = recording.call.call if recording.call else None
        call, _ = analyse(
            file.file, agent=recording.agent_label, call=known, progress=partial(progress, 0, 90)
        )
        if not recording.playback:
            recording.outline = prepare(file.file, copy, partial(progress, 90, 100))
            recording.playback.save("playback", File(copy), save=False)
            # Saved at once, so that the file is never without a row that leads to its removal.
            _waiting(recording).update(playback=recording.playback.name, outline=recording.outline)
    _keep(recording, call)


@transaction.atomic
def _keep(recording: Recording, call: Call) -> None:
    if not _waiting(recording).select_for_update().exists():
        return _delete_files(recording)
    System.objects.select_for_update().get(pk=recording.system_id)
    earlier = stored_as(recording.system, call.id)
    if earlier and call.heard and earlier.call.has_own_words:
        # The transcript, or more of it, may have arrived meanwhile.
        heard = call.heard if earlier.call.turns == call.turns else call.heard.without_words()
        call = earlier.call.model_copy(update={"heard": heard})
    store_call(system=recording.system, call=call, upload=recording.upload)
    stored = stored_as(recording.system, call.id)
    if not stored or stored.run_id or stored.id_was_removed:
        raise ValueError("it is of a test call, or of one that is past the retention period")
    if recording.parted_from_version and not earlier:
        stored.system_version = recording.parted_from_version
        stored.save(update_fields=["system_version"])
    recording.call = stored
    remove_recordings(stored.recordings.exclude(pk=recording.pk))
    recording.status = Recording.Status.READY
    recording.percent = 100
    recording.problem = ""
    recording.save()


@transaction.atomic
def _fail(recording: Recording, cause: str) -> None:
    if not _waiting(recording).select_for_update().exists():
        return
    recording.problem = f"{cause[:1].upper()}{cause[1:]}."
    if recording.call and recording.call.call.heard:
        # Only a second analysis failed, and the first still stands.
        recording.status = Recording.Status.READY
    else:
        recording.status = Recording.Status.FAILED
        _delete_files(recording)
    recording.save()


def _delete_files(recording: Recording) -> None:
    for file in (recording.file, recording.playback):
        if file.name:
            transaction.on_commit(partial(file.storage.delete, file.name))
    recording.file = recording.playback = ""
