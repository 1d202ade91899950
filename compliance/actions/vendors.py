"""A vendor's record, and which of its versions a call counts for."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting, require
from clinic.auth.roles import Role
from clinic.database.batches import in_batches
from clinic.exceptions import Refused
from clinic.models import Location, Person
from compliance.actions.attachments import attach
from compliance.models import VendorRecord
from evals.actions.calls import late_arrival
from evals.actions.systems import MANAGERS, refuse_ours
from evals.models import StoredCall, System, Upload

BATCH = 200


def save_vendor_record(
    *, record: VendorRecord, locations: Iterable[Location], documents: Mapping[str, bytes], by: Person
) -> None:
    with acting(by, *MANAGERS):
        refuse_ours(record.system)
        record.save()
        record.locations.set(locations)
        if digests := attach(documents, system=record.system):
            facts = {"system": record.system.slug, "documents": digests, "by": by.name}
            append_to_ledger(kind="vendor_documents", subject=record.system.pk, facts=facts)


def change_version(
    *,
    system: System,
    calls: QuerySet[StoredCall],
    uploads: QuerySet[Upload] | None = None,
    label: str,
    by: Person,
) -> int:
    """Returns how many moved. That can take a failure out of a version's rates, so the ledger records it.

    Any call that `uploads` have yet to give follows them.
    """
    require(by, Role.COMPLIANCE)
    refuse_ours(system)
    if not system.versions.filter(label=label).exists():
        raise Refused(f"{system} has no version {label}.")
    if uploads is not None:
        uploads.update(version=label)
    others = calls.filter(system=system, run=None).exclude(system_version=label)
    moving = list(others.order_by("pk").values_list("pk", flat=True))
    for batch in in_batches(moving, BATCH):
        with acting(by, Role.COMPLIANCE):
            System.objects.select_for_update().get(pk=system.pk)
            moved = list(StoredCall.objects.filter(pk__in=batch).defer("content", "result"))
            facts = {
                "system": system.slug,
                "from": {str(call.pk): call.system_version for call in moved},
                "to": label,
                "failed": [call.pk for call in moved if call.failures],
                "by": by.username,
            }
            for call in moved:
                call.system_version = label
                # It is news to that version, even if an incident about it was closed.
                call.counted_since = dict.fromkeys(call.counted_since, timezone.now().timestamp())
                call.late_at = late_arrival(call.occurred_at)
                call.save(update_fields=["system_version", "counted_since", "late_at"])
            append_to_ledger(kind="version_changed", subject=system.pk, facts=facts)
    return len(moving)
