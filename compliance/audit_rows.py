"""The audit log's entries in words, for the page and its export."""

from auditlog.models import LogEntry

from clinic.models import Person

ACTIONS = {
    LogEntry.Action.ACCESS: "Opened",
    LogEntry.Action.CREATE: "Created",
    LogEntry.Action.UPDATE: "Changed",
    LogEntry.Action.DELETE: "Deleted",
}
NOTHING = ("None", "", None)
# Entries from 52b445a hold these, which a person typed and which can name a patient.
TYPED = ("agent_label", "answers")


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
        who, kind = str(entry.actor or "The system"), entry.content_type.name.capitalize()
        changed = "; ".join(filter(None, changes))
        return [who, ACTIONS[entry.action], kind, entry.object_repr, changed, entry.remote_addr or ""]

    def _change(self, entry: LogEntry, field: str, change: list | dict) -> str:
        label = field.replace("_", " ")
        if isinstance(change, dict):
            return f"{label}: {change['operation']} {', '.join(change['objects'])}"
        names = self.names if _holds_a_person(entry, field) else {}
        old, new = ("none" if value in NOTHING else names.get(str(value), value) for value in change)
        if entry.action == LogEntry.Action.UPDATE:
            return f"{label}: {old} → {new}"
        value = new if entry.action == LogEntry.Action.CREATE else old
        return "" if value == "none" else f"{label}: {value}"


def _holds_a_person(entry: LogEntry, name: str) -> bool:
    model = entry.content_type.model_class()
    fields = model._meta.concrete_fields if model else ()
    return any(field.name == name and field.related_model is Person for field in fields)
