"""Joining a call's transcript, recording and log by hand, and parting them.

Either can take a failure out of the rates, so only a compliance officer may, and the ledger records it.
"""

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from compliance.actions.undo import refuse_held, remove_calls, rewrite_call, without_recording
from compliance.models import Incident
from evals.actions.callbacks import REMIND_AFTER
from evals.actions.calls import late_arrival
from evals.actions.recordings import analyse_again
from evals.engine.call import Call
from evals.engine.joining import is_recording_of, parts_of
from evals.models import Callback, Recording, StoredCall, System
from evals.models.calls import removed_id


def why_not_one_call(one: StoredCall, other: StoredCall) -> str:
    """Empty if they can be joined."""
    if one.pk == other.pk or one.system_id != other.system_id:
        return "Choose another call of the same agent."
    if not (one.can_be_joined and other.can_be_joined):
        return "Only a vendor's real calls can be joined, within their retention period."
    if one.system_version != other.system_version:
        return "They count for different versions. Change the version of one of them first."
    if both := parts_of(one.call) & parts_of(other.call):
        return f"Each already has a {min(both)}."
    words, rest = sorted((one.call, other.call), key=lambda call: not call.has_own_words)
    if words.has_own_words and rest.heard and not is_recording_of(rest, words):
        return "The recording's words are not in that transcript. It is of another call."
    return ""


def join_calls(*, one: StoredCall, other: StoredCall, by: Person) -> StoredCall:
    """The one with the transcript stays or, failing that, the one with the recording."""
    with acting(by, Role.COMPLIANCE):
        System.objects.select_for_update().get(pk=one.system_id)
        both = StoredCall.objects.filter(pk__in=[one.pk, other.pk])
        if one.pk == other.pk:
            raise Refused("That is this call's own ID. Give the other call's.")
        if len(both) < 2:
            raise Refused("One of these calls has already been joined or removed.")
        kept, gone = sorted(both, key=lambda each: (not each.call.has_own_words, not each.call.heard))
        if obstacle := why_not_one_call(kept, gone):
            raise Refused(obstacle)
        refuse_held(both)
        if Recording.objects.filter(call__in=both, status=Recording.Status.WAITING).exists():
            raise Refused("A recording of one of them is being analysed. Try again shortly.")
        added = gone.call
        joined = kept.call.model_copy(
            update={
                "audit": kept.call.audit if added.audit is None else added.audit,
                "heard": added.heard.without_words() if added.heard else kept.call.heard,
                "started_at": kept.call.started_at or added.started_at,
            }
        )
        if added.started_at and not kept.call.started_at:
            kept.occurred_at = gone.occurred_at
            kept.late_at = late_arrival(gone.occurred_at)
        kept.only_uploaded = kept.only_uploaded and gone.only_uploaded
        before = kept.content
        rewrite_call(kept, joined.model_dump(mode="json"), "calls_joined", by)
        _move_records(gone, kept, before)
        remove_calls(StoredCall.objects.filter(pk=gone.pk), by)
    return kept


def _move_records(gone: StoredCall, kept: StoredCall, before: object) -> None:
    gone.recordings.update(call=kept)
    for recording in kept.recordings.filter(status=Recording.Status.READY) if gone.call.heard else ():
        # The transcript tells which side is the agent, and its words have to be timed.
        analyse_again(recording)
    gone.aliases.update(call=kept)
    Incident.objects.filter(call=gone).update(call=kept)
    part = "recording" if gone.call.heard else "log"
    kept.aliases.create(part=part, external_id=gone.external_id, digest=removed_id(gone.external_id))
    theirs = gone.arrivals.exclude(upload__in=kept.arrivals.values("upload"))
    theirs.update(call=kept, before=before, revision=kept.revision)
    if not Callback.objects.filter(call=kept).exists():
        # Its notice links to the call that goes, so a new one is due at once.
        Callback.objects.filter(call=gone).update(call=kept, told_at=timezone.now() - REMIND_AFTER)


def part_call(*, call: StoredCall, part: str, by: Person) -> None:
    """Its "recording" or its "log" becomes a call of its own."""
    with acting(by, Role.COMPLIANCE):
        System.objects.select_for_update().get(pk=call.system_id)
        this = StoredCall.objects.filter(pk=call.pk)
        stored = this.first()
        if not stored or part not in parts_to_take(stored):
            raise Refused(f"This call has no {part} that could be parted from it.")
        refuse_held(this)
        (_part_recording if part == "recording" else _part_log)(stored, by)


def parts_to_take(stored: StoredCall) -> list[str]:
    parts = parts_of(stored.call)
    if len(parts) < 2 or not stored.can_be_joined:
        return []
    is_ready = stored.recordings.filter(status=Recording.Status.READY).exists()
    return sorted(parts & ({"log", "recording"} if is_ready else {"log"}))


def _part_recording(stored: StoredCall, by: Person) -> None:
    recording = stored.recordings.get(status=Recording.Status.READY)
    recording.audio_reviews.update(confirmed_at=None)
    recording.call = None
    recording.was_parted = True
    recording.parted_from_version = stored.system_version
    analyse_again(recording)
    stored.aliases.filter(part="recording").delete()
    rewrite_call(stored, without_recording(stored.call), "recording_parted", by)


def _part_log(stored: StoredCall, by: Person) -> None:
    call = stored.call
    alias = stored.aliases.filter(part="log").last()
    own_id = alias.external_id if alias else f"{stored.external_id}-log-{stored.revision}"
    bare = Call(id=own_id, turns=(), audit=call.audit, started_at=call.started_at)
    stored.system.calls.create(
        external_id=own_id,
        content=bare.model_dump(mode="json"),
        occurred_at=stored.occurred_at,
        system_version=stored.system_version,
        late_at=stored.late_at,
    )
    stored.aliases.filter(part="log").delete()
    rewrite_call(stored, call.model_copy(update={"audit": None}).model_dump(mode="json"), "log_parted", by)
