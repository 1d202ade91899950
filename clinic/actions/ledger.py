import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from django.db import transaction

from clinic.models import LedgerEntry
from clinic.queries import lock_clinic

GENESIS = "0" * 64


def append_to_ledger(*, kind: str, subject: object, facts: Mapping[str, Any]) -> LedgerEntry:
    """`facts` can never be removed, so they must hold no patient's text."""
    return append_many_to_ledger(kind=kind, entries=[(subject, facts)])[0]


@transaction.atomic(savepoint=False)
def append_many_to_ledger(
    *, kind: str, entries: Iterable[tuple[object, Mapping[str, Any]]]
) -> list[LedgerEntry]:
    lock_clinic()
    last, digest = LedgerEntry.objects.values_list("sequence", "digest").last() or (0, GENESIS)
    # The system's clock, not Django's: even the demo's invented history is chained at its true time.
    at = datetime.now(UTC).isoformat()
    rows = []
    for sequence, (subject, facts) in enumerate(entries, last + 1):
        entry = {"sequence": sequence, "kind": kind, "subject": str(subject)}
        body = json.dumps({**entry, "at": at, "facts": facts}, sort_keys=True)
        digest = sha256((digest + body).encode()).hexdigest()
        rows.append(LedgerEntry(**entry, body=body, digest=digest))
    return LedgerEntry.objects.bulk_create(rows)
