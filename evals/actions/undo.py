"""Taking back an upload or a recording that went to the wrong place.

Either can take a failure out of the rates, so only a compliance officer may, and the ledger records it.
"""

from django.db.models import QuerySet
from django.utils import timezone

from clinic.access import acting
from clinic.actions.ledger import append_to_ledger
from clinic.database.batches import in_batches
from clinic.errors import Refused
from clinic.models import Person
from clinic.roles import Role
from evals.actions.recordings import remove_recordings
from evals.models import Recording, StoredCall, System, Upload

BATCH = 20


def calls_only_from(upload: Upload) -> QuerySet[StoredCall]:
    return upload.stored_calls.filter(run=None)


def undo_upload(*, upload: Upload, by: Person) -> None:
    """Calls that were stored before it stay. If it is cut short, doing it again finishes it."""
    if not upload.read_at or upload.recordings.filter(status=Recording.Status.WAITING).exists():
        raise Refused("This upload is still being read. Try again shortly.")
    for recording in upload.recordings.exclude(status=Recording.Status.REMOVED):
        undo_recording(recording=recording, by=by)
    for batch in in_batches(list(calls_only_from(upload).values_list("pk", flat=True)), BATCH):
        with acting(by, Role.COMPLIANCE):
            System.objects.select_for_update().get(pk=upload.system_id)
            _remove_calls(calls_only_from(upload).filter(pk__in=batch), by)
    with acting(by, Role.COMPLIANCE):
        upload.undone_at = upload.undone_at or timezone.now()
        upload.save(update_fields=["undone_at"])


def undo_recording(*, recording: Recording, by: Person) -> None:
    """Its call is judged again without it. A call that was made from it alone goes with it."""
    with acting(by, Role.COMPLIANCE):
        System.objects.select_for_update().get(pk=recording.system_id)
        this = Recording.objects.filter(pk=recording.pk)
        if not (current := this.exclude(status=Recording.Status.REMOVED).first()):
            return
        remove_recordings(this)
        current.listenings.update(confirmed_at=None)
        this.update(call=None)
        stored = current.call
        if not stored or not stored.call.heard or current.status == Recording.Status.FAILED:
            return
        call = stored.call
        if not call.has_own_words and call.audit is None:
            return _remove_calls(StoredCall.objects.filter(pk=stored.pk), by)
        facts = {"system": stored.system.slug, "failed": stored.failed_tests, "by": by.username}
        append_to_ledger(kind="recording_removed", subject=stored.pk, facts=facts)
        unheard = call.model_copy(update={"heard": None, "turns": call.turns if call.has_own_words else ()})
        stored.content, stored.judged_at = unheard.model_dump(mode="json"), None
        stored.revision += 1
        stored.save()


def _remove_calls(calls: QuerySet[StoredCall], by: Person) -> None:
    removed = list(calls.select_related("system").defer("content", "result"))
    if removed:
        remove_recordings(Recording.objects.filter(call__in=removed))
        Recording.objects.filter(call__in=removed).update(call=None)
        failed = [call.pk for call in removed if call.failed_tests]
        facts = {"calls": [call.pk for call in removed], "failed": failed, "by": by.username}
        append_to_ledger(kind="calls_removed", subject=removed[0].system.slug, facts=facts)
        calls.delete()
