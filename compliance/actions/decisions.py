"""Saying no, which needs no criterion to be met, and the report that every decision files."""

from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from compliance.actions.pauses import pause_because
from compliance.actions.reports import file_report
from compliance.actions.reviews import start_reviews
from compliance.actions.signatures import check_password, lock_subject, refuse_unnamed, sign
from compliance.evidence.reports import gate_html
from compliance.gate.agent_versions import AgentVersion, of_script
from compliance.gate.criteria import Gate, examine_gate
from compliance.models import Report, Signature
from compliance.models.signatures import APPROVALS
from evals.actions.systems import refuse_retired
from evals.models import System
from intake.actions.scripts import mark_rejected
from intake.models import ScriptVersion

DECIDERS = (Role.COMPLIANCE, Role.ADMIN)
Kind = Signature.Kind


def decide_against(
    *, agent_version: AgentVersion, kind: str, password: str, reason: str, by: Person
) -> Signature:
    """Refuses, suspends or withdraws. Our own live script stops serving at once."""
    check_password(by, password)
    with acting(by, *DECIDERS):
        gate = examine_gate(lock_subject(agent_version))
        agent_version = gate.agent_version
        refuse_retired(agent_version.system)
        refuse_unnamed(agent_version)
        if kind not in gate.possible_noes:
            state = str(gate.standing).lower()
            raise Refused(f"{agent_version.name} is “{state}”, so it cannot be {Kind(kind).label.lower()}.")
        decision = sign_decision(gate, kind, reason, by)
        script = agent_version.script
        if script and script.status == ScriptVersion.Status.SUBMITTED:
            mark_rejected(version=script)
        elif script and agent_version.is_present:
            pause_because(f"The live script was {Kind(kind).label.lower()} by {by}.", by)
        elif not script:
            start_reviews()
        file_decision(agent_version, decision)
        return decision


def retire_agent(*, agent_version: AgentVersion, password: str, reason: str, by: Person) -> Signature:
    """Its calls, decisions and packages stay open. No approval comes back with it."""
    check_password(by, password)
    with acting(by, *DECIDERS):
        gate = examine_gate(lock_subject(agent_version))
        system = gate.agent_version.system
        if system.is_ours:
            raise Refused("Our own assistant cannot be retired. Withdraw its script instead.")
        if system.retired_at:
            raise Refused(f"{system} is already retired.")
        decision = sign_decision(gate, Kind.RETIRED, reason, by)
        system.retired_at = timezone.now()
        system.save(update_fields=["retired_at"])
        file_decision(gate.agent_version, decision)
        return decision


def bring_back(*, system: System, by: Person) -> None:
    with acting(by, *DECIDERS):
        system = System.objects.select_for_update().get(pk=system.pk)
        if system.retired_at:
            system.retired_at = None
            system.save(update_fields=["retired_at"])
            append_to_ledger(
                kind="brought_back", subject=system.pk, facts={"system": system.slug, "by": by.name}
            )


def sign_decision(gate: Gate, kind: str, reason: str, by: Person, **terms: object) -> Signature:
    if not any(map(str.isalpha, reason)):
        raise Refused("Give your reason. It is part of the record.")
    if gate.attestation:
        withdraw_notices(f"attested:{gate.attestation.pk}")
    if earlier := gate.standing.decision:
        withdraw_notices(*(f"decide:{earlier.pk}:{why}" for why in ("failing", "ending", "ended")))
    decision = sign(gate.agent_version, kind, by, reason=reason, **terms)  # type: ignore[arg-type]
    others = [one for one in Person.objects.exclude(pk=by.pk) if one.holds(*DECIDERS)]
    text = f"{Kind(kind).label} by {by}: {gate.agent_version}."
    link = reverse("gate", args=[gate.agent_version.lasting_key])
    notify(key=f"decision:{decision.pk}", people=others, text=text, link=link)
    return decision


def file_decision(
    agent_version: AgentVersion, decision: Signature, replaced: ScriptVersion | None = None
) -> Report:
    if agent_version.script:
        agent_version = of_script(ScriptVersion.objects.get(pk=agent_version.script.pk))
    return file_report(
        system=agent_version.system,
        kind=Report.Kind.LAUNCH if decision.kind in APPROVALS else Report.Kind.DECISION,
        title=f"{decision.get_kind_display()}: version {agent_version.label or 'not named'}",
        html=gate_html(examine_gate(agent_version), replaced, on_the_day=True),
        decision=decision,
    )
