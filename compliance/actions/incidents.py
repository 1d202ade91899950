import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today, lock_clinic
from compliance.actions.attachments import attach
from compliance.actions.signatures import check_password
from compliance.gate.agent_versions import AgentVersion, in_use, labelled
from compliance.models import Incident, Review
from compliance.monitoring.rates import breaches_among, tally
from compliance.queries import open_incidents, policy
from evals.models import StoredCall, System
from intake.queries import visit_named

HANDLERS = (Role.COMPLIANCE, Role.ADMIN)
VERSION = re.compile(r"(?:v|version )?\d{1,4}(?:[.-]\d{1,4}){0,3}[a-z]?", re.IGNORECASE)
# By whether it is serious.
TIME_TO_FIX = {True: timedelta(days=7), False: timedelta(days=30)}
CLOSING = "I have checked the cause and the fix of this incident, and close it."


def report_incident(
    *,
    system: System,
    title: str,
    detail: str,
    serious: bool,
    call: StoredCall | None = None,
    review: Review | None = None,
    due_on: date | None = None,
    attachments: Mapping[str, bytes] | None = None,
    by: Person,
) -> Incident:
    """One about a call is against that call's version. Any other is against the present one."""
    with acting(by, *HANDLERS, Role.NURSE):
        lock_clinic()
        _check_due(due_on)
        incident = Incident(
            system=system, title=title, detail=detail, serious=serious, call=call, review=review, opened_by=by
        )
        incident.due_on = due_on
        if call and system.is_ours:
            incident.visit = visit_named(call.external_id)
        label = call.version_label if call else ""
        _open(incident, labelled(system, label) if label else None)
        _note_files(incident, attachments, by)
        return incident


@transaction.atomic
def raise_incident(
    *, system: System, key: str, title: str, at_fault: AgentVersion | None = None, **details: Any
) -> Incident:
    """For the site's own checks. An open one with this key is the same problem, seen again."""
    lock_clinic()
    existing = open_incidents().filter(system=system, key=key).first()
    return existing or _open(Incident(system=system, key=key, title=title, **details), at_fault)


def revoke_fixes(*, system: System, label: str, **same_problem: str) -> None:
    """A version that has the same problem is no fix of it, so those incidents block it again."""
    named = open_incidents().filter(system=system, **same_problem).exclude(fixed_in="")
    for incident in named:
        if not incident.is_fixed_in(label):
            continue
        with transaction.atomic():
            lock_clinic()
            if not named.filter(pk=incident.pk, fixed_in=incident.fixed_in).update(fixed_in=""):
                continue
            text = f"Version {label} was named as the fix, and has failed in the same way."
            comment = incident.comments.create(text=text)
            append_to_ledger(kind="incident_fix_failed", subject=incident.pk, facts={"version": label})
            _tell_owner(incident, f"comment:{comment.pk}", f"{incident}: {text}")


def comment_on_incident(
    *, incident: Incident, text: str, attachments: Mapping[str, bytes] | None = None, by: Person
) -> None:
    with acting(by, *HANDLERS, Role.NURSE):
        incident = lock_open(incident)
        if not text.strip() and not attachments:
            raise Refused("Write a comment, or choose a file.")
        _note_files(incident, attachments, by)
        if text.strip():
            comment = incident.comments.create(text=text, author=by)
            if incident.owner and incident.owner != by:
                _tell_owner(incident, f"comment:{comment.pk}", f"{by} commented on {str(incident).lower()}.")


def remind_of_overdue_incidents() -> None:
    for incident in open_incidents().filter(due_on__lt=clinic_today()):
        text = f"{incident} is overdue. It was due on {incident.due_on:%b %-d}."
        _tell_owner(incident, _overdue_key(incident), text, Role.COMPLIANCE)


def update_incident(
    *,
    incident: Incident,
    cause: str,
    fix: str,
    fixed_in: str,
    owner: Person | None,
    due_on: date | None = None,
    by: Person,
) -> Incident:
    """Whether it is serious cannot be changed, since that would be a way round the gate.

    With no `due_on`, it keeps the one that it has.
    """
    with acting(by, *HANDLERS):
        incident = lock_open(incident)
        if fixed_in and fixed_in != incident.fixed_in:
            _check_fix(incident, fixed_in, fix)
            append_to_ledger(
                kind="incident_fix", subject=incident.pk, facts={"version": fixed_in, "by": by.name}
            )
        if due_on and due_on != incident.due_on:
            _check_due(due_on)
            withdraw_notices(_overdue_key(incident))
            if incident.due_on:
                moved = f"{by} moved the due date from {incident.due_on:%b %-d, %Y} to {due_on:%b %-d, %Y}."
                incident.comments.create(text=moved)
            incident.due_on = due_on
        incident.cause = cause
        incident.fix = fix
        incident.fixed_in = fixed_in
        incident.owner = owner
        incident.save()
        if owner and owner != by:
            _tell_of_opening(incident)
        return incident


def close_incident(*, incident: Incident, password: str, by: Person) -> Incident:
    check_password(by, password)
    with acting(by, Role.COMPLIANCE):
        read = incident
        incident = lock_open(incident)
        if (read.cause, read.fix) != (incident.cause, incident.fix):
            raise Refused("Its cause or its fix changed a moment ago. Read them again.")
        if not (incident.cause.strip() and incident.fix.strip()):
            raise Refused("Record its cause and its fix before closing it.")
        incident.closed_by = by
        incident.closed_at = timezone.now()
        incident.save()
        withdraw_notices(f"incident:{incident.pk}", f"ledger:{incident.pk}", _overdue_key(incident))
        append_to_ledger(
            kind="incident_closed", subject=incident.pk, facts={"by": by.name, "meaning": CLOSING}
        )
        return incident


def lock_open(incident: Incident) -> Incident:
    lock_clinic()
    incident = Incident.objects.get(pk=incident.pk)
    if incident.closed_by:
        raise Refused(f"{incident.closed_by} has already closed {str(incident).lower()}.")
    return incident


def _open(incident: Incident, at_fault: AgentVersion | None) -> Incident:
    incident.due_on = incident.due_on or clinic_today() + TIME_TO_FIX[incident.serious]
    if agent_version := at_fault or in_use(incident.system):
        incident.version_label = agent_version.label
        incident.fingerprint = agent_version.fingerprint
    owner = policy().incident_owner
    incident.owner = owner if owner and owner.holds(*HANDLERS) else None
    incident.save()
    facts = {"system": incident.system.slug, "version": incident.version_label, "serious": incident.serious}
    append_to_ledger(kind="incident", subject=incident.pk, facts=facts)
    _tell_of_opening(incident)
    return incident


def _note_files(incident: Incident, files: Mapping[str, bytes] | None, by: Person) -> None:
    if digests := attach(files, incident=incident):
        facts = {"attachments": digests, "by": by.name}
        append_to_ledger(kind="incident_files", subject=incident.pk, facts=facts)


def _check_due(day: date | None) -> None:
    if day and day < clinic_today():
        raise Refused("The due date has already passed.")


def _overdue_key(incident: Incident) -> str:
    return f"incident:{incident.pk}:overdue:{incident.due_on}"


def _check_fix(incident: Incident, label: str, fix: str) -> None:
    if not fix.strip():
        raise Refused("Say what the fix is, as well as which version has it.")
    agent_version = labelled(incident.system, label)
    is_exact = bool(agent_version and agent_version.label == label)
    if incident.system.is_ours and not is_exact:
        raise Refused(f"There is no script version {label}. Give its number alone.")
    # It goes into the ledger and on every report, so it must be a version and nothing more.
    if not is_exact and not VERSION.fullmatch(label):
        raise Refused("Give the version alone, such as 2.1, or first record it under the agent's Edit.")
    if agent_version and agent_version.fingerprint == incident.fingerprint:
        raise Refused(f"Version {label} is the same as the one at fault, so it cannot be the fix.")
    breaches = breaches_among(tally(agent_version.calls).rates) if agent_version else []
    if any(rate.metric.key == incident.metric for rate in breaches):
        raise Refused(f"Version {label} is in breach of the same threshold, so it cannot be the fix.")


def _tell_of_opening(incident: Incident) -> None:
    # What a person typed stays out of it, since a notice can leave the site by email.
    about = incident.title if incident.key else "It was reported by a member of staff"
    _tell_owner(
        incident,
        f"incident:{incident.pk}",
        f"{incident} is open for {incident.system}. {about}.",
        actor=incident.opened_by,
    )


def _tell_owner(incident: Incident, key: str, text: str, *others: Role, actor: Person | None = None) -> None:
    owner = incident.owner if incident.owner and incident.owner.holds(*HANDLERS) else None
    roles = others if owner else (Role.COMPLIANCE,)
    people = {one for one in Person.objects.all() if one == owner or one.holds(*roles)}
    notify(key=key, people=people - {actor}, text=text, link=reverse("incident", args=[incident.pk]))
