"""Searching the audit log, and its entries in words for the page and its export."""

import re
from datetime import date, datetime, time

from auditlog.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.utils import timezone

from clinic.models import Person
from evals.models import AudioReview, StoredCall
from intake.models import Visit
from intake.queries import visit_named

ACTIONS = {
    LogEntry.Action.ACCESS: "Opened",
    LogEntry.Action.CREATE: "Created",
    LogEntry.Action.UPDATE: "Changed",
    LogEntry.Action.DELETE: "Deleted",
}
NOTHING = ("None", "", None)
# Entries from 52b445a hold these, which a person typed and which can name a patient.
TYPED = ("agent_label", "answers")


def search_audit_log(
    *,
    record: str = "",
    person: Person | None = None,
    action: int | None = None,
    kind: ContentType | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
) -> QuerySet[LogEntry]:
    zone = timezone.get_current_timezone()
    wanted = {
        "actor": person,
        "action": action,
        "content_type": kind,
        "timestamp__gte": first_day and datetime.combine(first_day, time(), zone),
        "timestamp__lte": last_day and datetime.combine(last_day, time.max, zone),
    }
    entries = LogEntry.objects.filter(**{key: value for key, value in wanted.items() if value is not None})
    return (
        entries.filter(_about(record) if record else Q())
        .select_related("actor", "content_type")
        .order_by("-id")
    )


def _about(record: str) -> Q:
    """A visit can also be read as its stored call, and either through any row that belongs to it."""
    visit = visit_named(record)
    calls = StoredCall.objects.filter(external_id=str(visit.pk) if visit else record)
    if number := re.fullmatch(r"(?:call|#) *#?([0-9]{1,18})", record, re.IGNORECASE):
        calls |= StoredCall.objects.filter(pk=number[1])
    rows: list[QuerySet] = [AudioReview.objects.filter(recording__call__in=calls)]
    for some in (calls, Visit.objects.filter(pk__in=[visit.pk] if visit else [])):
        rows.append(some)
        rows += [
            link.related_model._base_manager.filter(**{f"{link.field.name}__in": some})
            for link in some.model._meta.related_objects
        ]
    about = Q(pk__in=[])
    for some in rows:
        keys = [str(pk) for pk in some.values_list("pk", flat=True)]
        about |= Q(content_type=ContentType.objects.get_for_model(some.model), object_pk__in=keys)
    return about


class Describer:
    def __init__(self) -> None:
        self.names = {str(pk): name for pk, name in Person.objects.values_list("pk", "name")}

    def cells(self, entry: LogEntry) -> list[str]:
        """Who, the action, the kind of record, the record, what changed, and the address."""
        changes = (
            self._change(entry, field, change)
            for field, change in (entry.changes or {}).items()
            if field not in TYPED
        )
        who = str(entry.actor or "The system")
        kind = entry.content_type.name.capitalize()
        changed = "; ".join(filter(None, changes))
        return [who, ACTIONS[entry.action], kind, entry.object_repr, changed, entry.remote_addr or ""]

    def _change(self, entry: LogEntry, field: str, change: list | dict) -> str:
        label = field.replace("_", " ")
        if isinstance(change, dict):
            return f"{label}: {change['operation']} {', '.join(change['objects'])}"
        names = self.names if _holds_a_person(entry, field) else {}
        old, new = ("none" if value in NOTHING else names.get(str(value), value) for value in change)
        if entry.action == LogEntry.Action.ACCESS:
            return f"{label}: {new}"
        if entry.action == LogEntry.Action.UPDATE:
            return f"{label}: {old} → {new}"
        value = new if entry.action == LogEntry.Action.CREATE else old
        return "" if value == "none" else f"{label}: {value}"


def _holds_a_person(entry: LogEntry, name: str) -> bool:
    model = entry.content_type.model_class()
    fields = model._meta.concrete_fields if model else ()
    return any(field.name == name and field.related_model is Person for field in fields)
