"""Removes the words and audio of production calls. Their verdicts, timing and Tier 1 fields stay."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from evals.actions.recordings import remove_recordings
from evals.engine.plain_words import is_plain_code
from evals.engine.shareable import shareable_judgement, shareable_record
from evals.engine.tier1 import fields
from evals.models import CallAlias, CallReview, Recording, StoredCall, Upload, UploadedCall
from evals.models.calls import removed_id

REMOVED = "(Removed after the retention period.)"


@transaction.atomic
def remove_call_text(calls: list[int]) -> None:
    remove_recordings(Recording.objects.filter(call__in=calls))
    for stored in StoredCall.objects.select_for_update().filter(pk__in=calls):
        call = stored.call
        kept = {
            "turns": tuple(turn.model_copy(update={"text": REMOVED}) for turn in call.turns),
            "id": call.id if stored.system.is_ours or stored.id_was_removed else removed_id(call.id),
            "end_reason": call.end_reason
            if is_plain_code(call.end_reason or "")
            else call.end_reason and REMOVED,
            "audit": shareable_record(fields(call.audit))
            if isinstance(call.audit, dict)
            else call.audit and REMOVED,
            "notes": (),
        }
        StoredCall.objects.filter(pk=stored.pk).update(
            external_id=kept["id"],
            content=call.model_copy(update=kept).model_dump(mode="json"),
            result=stored.judgement
            and _without_quotes(shareable_judgement(stored.judgement, call, str).model_dump(mode="json")),
            title="",
            # Nobody can review a call that has no words.
            attention="",
            text_removed_at=timezone.now(),
        )
    CallAlias.objects.filter(call__in=calls).update(external_id="")
    UploadedCall.objects.filter(call__in=calls).update(before=None)
    CallReview.objects.filter(call__in=calls).exclude(reason="").update(reason=REMOVED)


def remove_upload_names(before: datetime) -> None:
    """A file is often named after its patient, and a problem can quote it."""
    old = Upload.objects.filter(read_at__lt=before).exclude(name="")
    for unanswered in old.exclude(file=""):
        unanswered.file.delete()
    old.update(name="", agent_label="", problems=[], reading={}, question=None, settled={})


def _without_quotes(result: Any) -> Any:
    if isinstance(result, list):
        return [_without_quotes(part) for part in result]
    if not isinstance(result, dict):
        return result
    gone = {"quote": "", "span": [0, 0]}
    return {key: gone[key] if key in gone and part else _without_quotes(part) for key, part in result.items()}
