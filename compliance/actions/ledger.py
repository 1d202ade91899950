"""Verifying the ledger, signing its head, and chaining the records of vendors' agents into it."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count, takewhile
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_many_to_ledger, append_to_ledger
from clinic.actions.notices import notify
from clinic.auth.roles import OVERSIGHT
from clinic.database.batches import giving_way
from clinic.exceptions import Refused
from clinic.models import Clinic, LedgerEntry
from clinic.queries import lock_clinic
from compliance.actions.incidents import raise_incident
from compliance.evidence.keys import public_key, signing_key
from compliance.evidence.ledger_check import checkpoint_folder, find_tampering
from compliance.models import Bookmark, Checkpoint, LedgerCheck
from compliance.proof.seals import BadEvidence, seal, unseal
from evals.engine.shareable import tier1_of
from evals.models import StoredCall, System
from evals.queries import our_system, vendors

BATCH = 500
VENDOR_RECORD = "vendor_tier1"
# A verdict is dated a moment before it can be read.
SLOW_COMMIT = timedelta(minutes=2)


def was_checked_in(night: datetime) -> bool:
    return LedgerCheck.objects.filter(checked_at__range=(night, timezone.now()), nightly=True).exists()


def check_nightly() -> None:
    check_ledger(nightly=True)


def check_ledger(*, kept_elsewhere: Sequence[bytes] = (), nightly: bool = False) -> LedgerCheck:
    """A sound ledger gets a checkpoint. A broken one never does, since that would vouch for the damage."""
    try:
        for document in kept_elsewhere:
            unseal("checkpoint", document, public_key())
    except BadEvidence as problem:
        raise Refused(str(problem)) from None
    head = LedgerEntry.objects.last()
    problems = find_tampering(kept_elsewhere)
    check = LedgerCheck.objects.create(
        entries=head.sequence if head else 0, problems=problems, nightly=nightly
    )
    if problems:
        title = "The ledger failed its check"
        incident = raise_incident(
            system=our_system(), key="ledger", title=title, detail=" ".join(problems[:20])
        )
        notify(key=f"ledger:{incident.pk}", roles=OVERSIGHT, text=f"{title}.", link=reverse("evidence"))
    elif head:
        _sign_checkpoint(head)
    return check


def _sign_checkpoint(head: LedgerEntry) -> None:
    content = {"clinic": Clinic.objects.get().name, "sequence": head.sequence, "digest": head.digest}
    document = seal("checkpoint", {**content, "at": timezone.now().isoformat()}, signing_key())
    checkpoint, _ = Checkpoint.objects.get_or_create(sequence=head.sequence, defaults={"document": document})
    path = checkpoint_folder() / f"checkpoint-{head.sequence}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # Half a file would read as tampering.
            path.with_suffix(".part").write_text(checkpoint.document)
            path.with_suffix(".part").replace(path)
    except OSError as error:
        text = f"The ledger's checkpoint could not be copied to {path.parent}: {error.strerror}."
        notify(key=f"checkpoint:{head.sequence}", roles=OVERSIGHT, text=text, link=reverse("evidence"))


def chain_vendor_records() -> None:
    """Our own check-ins are chained as they end. A vendor's calls follow once they are judged."""
    for system in vendors():
        for _ in giving_way(count()):
            if not _chain_new_calls(system):
                break
        _chain_changed_calls(system)


@transaction.atomic
def _chain_new_calls(system: System) -> bool:
    """One agent's calls are stored under a lock, so their ids commit in order. True if there may be more."""
    bookmark = _locked_bookmark(f"calls of {system.pk}")
    new = StoredCall.objects.filter(pk__gt=bookmark.position).order_by("pk")
    rows = new.filter(system=system, run=None).values_list("pk", "judged_at", "result__tier1")[:BATCH]
    judged = list(takewhile(lambda row: row[1], rows))
    if judged:
        records = [(pk, _facts(system, record)) for pk, _, record in judged if record]
        append_many_to_ledger(kind=VENDOR_RECORD, entries=records)
        bookmark.position = judged[-1][0]
        bookmark.save()
    return len(judged) == BATCH


@transaction.atomic
def _chain_changed_calls(system: System) -> None:
    """More of a call can arrive later. Its record is then chained again, if that changed it."""
    chained = _locked_bookmark(f"calls of {system.pk}")
    read = _locked_bookmark(f"changes of {system.pk}")
    recent = StoredCall.objects.filter(judged_at__gt=read.moved_at - SLOW_COMMIT).values("pk")
    again = system.calls.filter(pk__in=recent, run=None, revision__gt=1, pk__lte=chained.position)
    for pk, record in again.order_by("pk").values_list("pk", "result__tier1"):
        last = LedgerEntry.objects.filter(kind=VENDOR_RECORD, subject=pk).last()
        if record and (not last or json.loads(last.body)["facts"] != _facts(system, record)):
            append_to_ledger(kind=VENDOR_RECORD, subject=pk, facts=_facts(system, record))
    read.save()


def _locked_bookmark(name: str) -> Bookmark:
    lock_clinic()
    return Bookmark.objects.get_or_create(name=name)[0]


def _facts(system: System, record: dict[str, Any]) -> dict[str, Any]:
    return {"system": system.slug, **tier1_of(record)}
