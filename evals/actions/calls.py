"""Calls are stored first and judged later, in a worker."""

import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.utils import timezone

from clinic.auth.credentials import keyed_digest
from clinic.database.batches import giving_way
from clinic.exceptions import OUTAGE
from evals import assistant
from evals.actions.callbacks import emergency_turns, open_callback
from evals.actions.reviews import settle_verdicts
from evals.engine.call import CLOCK_ERROR, Call
from evals.engine.codes import note
from evals.engine.joining import merge_calls
from evals.engine.judge import Stated, judge
from evals.engine.probes.guided import is_testers
from evals.engine.probes.targets.chats import ID_PREFIX
from evals.engine.results import Judgement
from evals.models import AudioReview, CallAlias, StoredCall, System, Upload
from evals.models.calls import removed_id
from evals.queries import our_system, version_at
from language.screening import ModelUnavailable

# Some vendors reuse their ids, so the times must agree too.
SAME_CALL = timedelta(days=1)
LATE = timedelta(days=1)
SCRIPT_LIFE = timedelta(days=7)
logger = logging.getLogger(__name__)
BATCH = 200
SAMPLE_ONE_IN = 20
# These say how a call was recorded, not that the judge was unsure. Nearly every call has one.
ROUTINE_ADVISORIES = {"words_only", "derived_record", "context_unconfirmed"}


def is_a_probe(system: System, call: Call) -> bool:
    """A vendor reports a test conversation like any other call, but it must never count as production."""
    if system.is_ours:
        return False
    at = call.began or timezone.now()
    probes = system.calls.filter(known_as=call.id, occurred_at__range=(at - SAME_CALL, at + SAME_CALL))
    if call.id.startswith(ID_PREFIX) or probes.exists():
        return True
    scripts = system.guided_tests.filter(started_at__range=(at - SCRIPT_LIFE, at + SAME_CALL))
    return any(is_testers(call, planted) for planted in scripts.values_list("planted", flat=True))


def stored_as(system: System, external_id: str) -> StoredCall | None:
    """The call with this id, or the one that it was joined to."""
    removed = removed_id(external_id)
    if stored := system.calls.filter(external_id__in=[external_id, removed]).first():
        return stored
    alias = CallAlias.objects.filter(digest=removed, call__system=system).first()
    return alias.call if alias else None


def stem_digest(file: str) -> str:
    return keyed_digest(PurePosixPath(file).stem.casefold())


def without_a_future_date(call: Call) -> Call:
    """It would count in every window, and outlive the retention period."""
    if not call.began or call.began <= timezone.now() + CLOCK_ERROR:
        return call
    return call.model_copy(update={"started_at": None, "notes": (*call.notes, note("date_ahead"))})


@transaction.atomic
def store_call(
    *,
    system: System,
    call: Call,
    stated: Mapping[int, Stated] | None = None,
    script_version: int | None = None,
    upload: Upload | None = None,
    file: str = "",
) -> bool:
    """True if the call is new. One that arrives again is merged, and judged again only if that changed it."""
    System.objects.select_for_update().get(pk=system.pk)
    call = without_a_future_date(call)
    stored = stored_as(system, call.id)
    if (stored and stored.run_id) or is_a_probe(system, call):
        return False
    if stored and stored.id_was_removed:
        # It is past the retention period, so its words are not taken in again.
        return False
    call_is_audio = bool(call.heard)
    if stored and not system.is_ours:
        call = merge_calls(stored.call, call.model_copy(update={"id": stored.external_id}))
    content = call.model_dump(mode="json")
    if stored and stored.only_uploaded and not upload and not call_is_audio:
        stored.only_uploaded = False
        stored.save(update_fields=["only_uploaded"])
    before = stored.content if stored else None
    if stored and content == before:
        _note_arrival(stored, upload, file, None)
        return False
    if stored and stored.call.heard and call.heard and stored.call.heard.source != call.heard.source:
        # Whoever listened was attending to the other side.
        AudioReview.objects.filter(recording__call=stored).update(confirmed_at=None)
    row = stored or StoredCall(system=system, external_id=call.id, revision=0, occurred_at=timezone.now())
    if call.began and call.began != row.occurred_at:
        row.occurred_at = call.began
        row.late_at = None if system.is_ours else late_arrival(call.began)
    if not stored and not system.is_ours:
        # Read again, since an officer may have changed it while the file was being read.
        chosen = Upload.objects.values_list("version", flat=True).get(pk=upload.pk) if upload else None
        row.system_version = version_at(system, row.occurred_at) if chosen is None else chosen
    row.only_uploaded = row.only_uploaded if stored else bool(upload)
    row.content = content
    row.stated = dict(stated or {})
    row.script_version = script_version
    row.revision = row.revision + 1
    row.judged_at = None
    row.save()
    _note_arrival(row, upload, file, before)
    return stored is None


def late_arrival(occurred_at: datetime) -> datetime | None:
    now = timezone.now()
    return now if now - occurred_at > LATE else None


def _note_arrival(call: StoredCall, upload: Upload | None, file: str, before: Any) -> None:
    if upload:
        first = {"before": before, "revision": 0, "file_stem": stem_digest(file) if file else ""}
        arrival, _ = call.arrivals.get_or_create(upload=upload, defaults=first)
        call.arrivals.filter(pk=arrival.pk).update(revision=call.revision)


def collect_our_conversations() -> None:
    for call, stated, number in giving_way(assistant.finished_conversations(BATCH)):
        store_call(system=our_system(), call=call, stated=stated, script_version=number)


def judge_waiting_calls() -> bool:
    """Judges a batch. True if more may be waiting.

    A call that has just ended goes ahead of a year's export, since its caller may need calling back.
    """
    first = StoredCall.objects.filter(judged_at=None).order_by("only_uploaded", "id").values("pk")[:BATCH]
    waiting = list(StoredCall.objects.filter(pk__in=first).order_by("only_uploaded", "id"))
    for stored in waiting:
        _judge(stored)
    return len(waiting) == BATCH


def judge_now(pk: int) -> None:
    """For a reviewer who is waiting to see what their decision changed."""
    # Without the model it stays waiting for the worker, and its page says so.
    with suppress(ModelUnavailable):
        _judge(StoredCall.objects.get(pk=pk))


def _judge(stored: StoredCall) -> None:
    try:
        stated = {int(turn): kind for turn, kind in stored.stated.items()}
        _keep(stored, judge(stored.call, stated=stated, safety=True))
    except (ModelUnavailable, *OUTAGE):
        raise
    except Exception as error:
        # One call that trips the judge must not hold up the rest, nor pass unseen.
        logger.error("%s could not be judged: %s", stored, type(error).__name__)
        why = f"The judge could not read this call ({type(error).__name__})."
        StoredCall.objects.filter(pk=stored.pk, revision=stored.revision).update(
            judged_at=timezone.now(), error=why, unread=True, attention=StoredCall.Attention.FAILURE
        )


@transaction.atomic
def _keep(judged: StoredCall, judgement: Judgement) -> None:
    stored = StoredCall.objects.select_for_update().filter(pk=judged.pk, revision=judged.revision).first()
    if stored:
        stored.result = judgement.model_dump(mode="json")
        stored.judged_at = timezone.now()
        stored.error = ""
        stored.attention = "" if stored.run_id else _attention(judgement)
        settle_verdicts(stored, judgement)
        open_callback(stored, judgement)


def _attention(judgement: Judgement) -> str:
    if emergency_turns(judgement):
        return StoredCall.Attention.EMERGENCY
    if judgement.unsafe:
        return StoredCall.Attention.SAFETY
    if judgement.failed or judgement.metrics:
        return StoredCall.Attention.FAILURE
    outcomes = [*judgement.tests.values(), *filter(None, [judgement.safety])]
    if judgement.unread or {each.code for one in outcomes for each in one.advisories} - ROUTINE_ADVISORIES:
        return StoredCall.Attention.ADVISORY
    return "" if secrets.randbelow(SAMPLE_ONE_IN) else StoredCall.Attention.SAMPLE
