import re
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
from clinic.queries import lock_clinic
from compliance.actions.signatures import check_password
from compliance.gate.agent_versions import find_agent_version, in_use
from compliance.models import Incident
from compliance.queries import open_incidents, policy
from evals.models import System
from evals.models.systems import version_key

HANDLERS = (Role.COMPLIANCE, Role.ADMIN)
VERSION = re.compile(r"(?:v|version )?\d{1,4}(?:[.-]\d{1,4}){0,3}[a-z]?", re.IGNORECASE)
CLOSING = "I have checked the cause and the fix of this incident, and close it."


def report_incident(*, system: System, title: str, detail: str, serious: bool, by: Person) -> Incident:
    with acting(by, *HANDLERS, Role.NURSE):
        lock_clinic()
        return _open(Incident(system=system, title=title, detail=detail, serious=serious, opened_by=by))


@transaction.atomic
def raise_incident(*, system: System, key: str, title: str, **details: Any) -> Incident:
    """For the site's own checks. An open one with this key is the same problem, seen again."""
    lock_clinic()
    existing = open_incidents().filter(system=system, key=key).first()
    return existing or _open(Incident(system=system, key=key, title=title, **details))


def update_incident(
    *, incident: Incident, cause: str, fix: str, fixed_in: str, owner: Person | None, by: Person
) -> Incident:
    """Whether it is serious cannot be changed, since that would be a way round the gate."""
    with acting(by, *HANDLERS):
        incident = lock_open(incident)
        if fixed_in and fixed_in != incident.fixed_in:
            _check_fix(incident, fixed_in, fix)
            append_to_ledger(
                kind="incident_fix", subject=incident.pk, facts={"version": fixed_in, "by": by.name}
            )
        incident.cause = cause
        incident.fix = fix
        incident.fixed_in = fixed_in
        incident.owner = owner
        incident.save()
        if owner and owner != by:
            _tell_owner(incident)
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
        withdraw_notices(f"incident:{incident.pk}", f"ledger:{incident.pk}")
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


def _open(incident: Incident) -> Incident:
    if not incident.version_label and (agent_version := in_use(incident.system)):
        incident.version_label = agent_version.label
        incident.fingerprint = agent_version.fingerprint
    owner = policy().incident_owner
    incident.owner = owner if owner and owner.holds(*HANDLERS) else None
    incident.save()
    facts = {"system": incident.system.slug, "version": incident.version_label, "serious": incident.serious}
    append_to_ledger(kind="incident", subject=incident.pk, facts=facts)
    _tell_owner(incident)
    return incident


def _check_fix(incident: Incident, label: str, fix: str) -> None:
    if not fix.strip():
        raise Refused("Say what the fix is, as well as which version has it.")
    agent_version = find_agent_version(label) if incident.system.is_ours else in_use(incident.system)
    if incident.system.is_ours and not (
        agent_version and agent_version.script and agent_version.label == label
    ):
        raise Refused(f"There is no script version {label}. Give its number alone.")
    # It goes into the ledger and on every report, so it must be a version and nothing more.
    if not (agent_version and agent_version.label == label) and not VERSION.fullmatch(label):
        raise Refused("Give the version alone, such as 2.1, or first record it under the agent's Edit.")
    if (
        agent_version
        and version_key(agent_version.label) == version_key(label)
        and agent_version.fingerprint == incident.fingerprint
    ):
        raise Refused(f"Version {label} is the same as the one at fault, so it cannot be the fix.")


def _tell_owner(incident: Incident) -> None:
    # What a person typed stays out of it, since a notice can leave the site by email.
    about = incident.title if incident.key else "It was reported by a member of staff"
    notify(
        key=f"incident:{incident.pk}",
        roles=[] if incident.owner else [Role.COMPLIANCE],
        people=[incident.owner] if incident.owner else [],
        text=f"{incident} is open for {incident.system}. {about}.",
        link=reverse("incident", args=[incident.pk]),
    )
