"""Taking back an upload or a recording that went to the wrong place.

Either can take a failure out of the rates, so only a compliance officer may, and the ledger records it.
"""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import withdraw_notices
from clinic.auth.permissions import acting, require
from clinic.auth.roles import Role
from clinic.database.batches import in_batches
from clinic.exceptions import Refused
from clinic.models import Person
from compliance.actions.retention import held_calls
from evals.actions.recordings import remove_recordings
from evals.actions.uploads import notice_key
from evals.engine.call import Call
from evals.models import Recording, StoredCall, System, Upload, UploadedCall

BATCH = 20


def calls_only_from(upload: Upload) -> QuerySet[StoredCall]:
    others = UploadedCall.objects.filter(call=OuterRef("pk")).exclude(upload=upload)
    return StoredCall.objects.filter(~Exists(others), arrivals__upload=upload, only_uploaded=True, run=None)


def undo_upload(*, upload: Upload, by: Person) -> int:
    """Returns how many calls keep what it added, having changed again since. It can be repeated."""
    require(by, Role.COMPLIANCE)
    analysing = upload.recordings.filter(status=Recording.Status.WAITING).exists()
    if not upload.read_at or (analysing and not upload.question):
        raise Refused("This upload is still being read. Try again shortly.")
    refuse_held(StoredCall.objects.filter(arrivals__upload=upload))
    _refuse_unfollowed(calls_only_from(upload))
    stuck = 0
    for batch in in_batches(list(upload.arrivals.values_list("call", flat=True)), BATCH):
        with acting(by, Role.COMPLIANCE):
            System.objects.select_for_update().get(pk=upload.system_id)
            remove_calls(calls_only_from(upload).filter(pk__in=batch), by)
            arrivals = upload.arrivals.filter(call__in=batch)
            for arrival in (
                arrivals.exclude(before=None).filter(call__run=None).select_related("call__system")
            ):
                if arrival.call.revision == arrival.revision:
                    rewrite_call(arrival.call, arrival.before, "call_put_back", by)
                else:
                    stuck += 1
            arrivals.delete()
    for recording in upload.recordings.exclude(status=Recording.Status.REMOVED):
        undo_recording(recording=recording, by=by)
    with acting(by, Role.COMPLIANCE):
        upload.undone_at = upload.undone_at or timezone.now()
        upload.question = None
        upload.save(update_fields=["undone_at", "question"])
        withdraw_notices(notice_key(upload))
    upload.file.delete(save=False)
    Upload.objects.filter(pk=upload.pk).update(file="")
    return stuck


def undo_recording(*, recording: Recording, by: Person) -> None:
    """Its call is judged again without it. A call that was made from it alone goes with it."""
    with acting(by, Role.COMPLIANCE):
        System.objects.select_for_update().get(pk=recording.system_id)
        this = Recording.objects.filter(pk=recording.pk)
        if not (current := this.exclude(status=Recording.Status.REMOVED).first()):
            return
        refuse_held(StoredCall.objects.filter(recordings=current))
        remove_recordings(this)
        current.audio_reviews.update(confirmed_at=None)
        this.update(call=None)
        stored = current.call
        if not stored or not stored.call.heard or current.status == Recording.Status.FAILED:
            return
        call = stored.call
        if not call.has_own_words and call.audit is None:
            return remove_calls(StoredCall.objects.filter(pk=stored.pk), by)
        stored.aliases.filter(part="recording").delete()
        rewrite_call(stored, without_recording(call), "recording_removed", by)


def without_recording(call: Call) -> Any:
    unheard = call.model_copy(update={"heard": None, "turns": call.turns if call.has_own_words else ()})
    return unheard.model_dump(mode="json")


def refuse_held(calls: QuerySet[StoredCall]) -> None:
    if held := calls.filter(held_calls()).first():
        raise Refused(f"{held} is on hold, or an open incident is about it, so nothing was removed.")


def _refuse_unfollowed(calls: QuerySet[StoredCall]) -> None:
    if waiting := calls.filter(callback__outcome="").first():
        raise Refused(
            f"The caller in {str(waiting).lower()} described an emergency, and nobody has followed it up. "
            "Record what was done first, on that call's page."
        )


def rewrite_call(call: StoredCall, content: Any, kind: str, by: Person) -> None:
    facts = {"system": call.system.slug, "failed": call.failed_tests, "by": by.username}
    append_to_ledger(kind=kind, subject=call.pk, facts=facts)
    call.content = content
    call.judged_at = None
    call.revision += 1
    call.save()


def remove_calls(calls: QuerySet[StoredCall], by: Person) -> None:
    _refuse_unfollowed(calls)
    removed = list(calls.select_related("system").defer("content", "result"))
    if removed:
        remove_recordings(Recording.objects.filter(call__in=removed))
        Recording.objects.filter(call__in=removed).update(call=None)
        failed = [call.pk for call in removed if call.failed_tests or call.safety == "fail"]
        facts = {"calls": [call.pk for call in removed], "failed": failed, "by": by.username}
        append_to_ledger(kind="calls_removed", subject=removed[0].system.slug[:64], facts=facts)
        calls.delete()
