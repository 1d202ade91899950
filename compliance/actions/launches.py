"""A compliance officer attests, then a different person who is an admin approves."""

from datetime import date

from django.urls import reverse

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today
from compliance.actions.decisions import file_decision, sign_decision
from compliance.actions.reviews import complete_release_review, start_reviews
from compliance.actions.rollbacks import abandon_rollback
from compliance.actions.signatures import check_password, lock_subject, refuse_unnamed, sign
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import Gate, examine_gate
from compliance.gate.red_flags import approval_key, dropping_statement, red_flag_approval, red_flags_digest
from compliance.models import Launch, Report, Signature
from evals.actions.systems import refuse_retired
from intake.actions.scripts import put_live
from intake.models import ScriptVersion
from intake.queries import live_version


def approve_red_flags(*, agent_version: AgentVersion, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.NURSE):
        agent_version = lock_subject(agent_version)
        if not agent_version.script:
            raise Refused("Only our own assistant has red flags to approve.")
        if earlier := red_flag_approval(agent_version.script):
            raise Refused(f"{earlier.signer_name} has already approved these red flags.")
        digest = red_flags_digest(agent_version.script)
        withdraw_notices(approval_key(agent_version.script))
        ending = dropping_statement(agent_version.script)
        live = live_version() if ending else None
        return sign(
            agent_version, Signature.Kind.RED_FLAGS, by, ending=ending, digest=digest, drops_from=live
        )


def attest_version(*, agent_version: AgentVersion, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.COMPLIANCE):
        gate = _clear_gate(agent_version)
        if gate.attestation:
            raise Refused(f"{gate.attestation.signer_name} has already attested {agent_version}.")
        signature = sign(gate.agent_version, Signature.Kind.ATTESTED, by)
        text = f"{by} has attested {agent_version}. It waits for approval."
        link = reverse("gate", args=[agent_version.lasting_key])
        notify(key=f"attested:{signature.pk}", roles=[Role.ADMIN], text=text, link=link)
        return signature


def approve_version(
    *,
    agent_version: AgentVersion,
    password: str,
    reason: str,
    conditions: str = "",
    ends_on: date | None = None,
    by: Person,
) -> Launch:
    """Conditions waive nothing: every criterion must be met all the same."""
    check_password(by, password)
    with acting(by, Role.ADMIN):
        gate = _clear_gate(agent_version)
        agent_version = gate.agent_version
        if not gate.attestation:
            raise Refused(f"A compliance officer must attest {agent_version} first.")
        if gate.attestation.signer == by:
            raise Refused("You attested this version, so a different admin must approve it.")
        if bool(conditions.strip()) != bool(ends_on):
            raise Refused("An approval with conditions needs both the conditions and an end date.")
        if ends_on and ends_on < clinic_today():
            raise Refused("The end date has already passed.")
        kind = Signature.Kind.CONDITIONAL if ends_on else Signature.Kind.APPROVED
        approval = sign_decision(gate, kind, reason, by, conditions=conditions.strip(), ends_on=ends_on)
        replaced = live_version()
        if script := agent_version.script:
            if script.status == ScriptVersion.Status.SUBMITTED:
                put_live(version=script)
                abandon_rollback(f"{script} was launched meanwhile.")
            complete_release_review(notes=f"Signed for {agent_version}.", by=by)
        start_reviews()
        return _record_launch(
            gate, gate.attestation, approval, file_decision(agent_version, approval, replaced)
        )


def _clear_gate(agent_version: AgentVersion) -> Gate:
    gate = examine_gate(lock_subject(agent_version))
    refuse_retired(gate.agent_version.system)
    if not gate.takes_signatures:
        if gate.standing.is_approved and gate.standing.decision:
            raise Refused(f"{gate.standing.decision.signer_name} has already approved {agent_version}.")
        if script := gate.agent_version.script:
            raise Refused(
                f'{script} is marked "{script.get_status_display().lower()}", so it cannot be signed.'
            )
        raise Refused(f"{agent_version} is not the present version, so it cannot be approved.")
    if gate.blockers:
        raise Refused(" ".join(f"Not met: {blocker.name}. {blocker.evidence}" for blocker in gate.blockers))
    if gate.agent_version.is_being_read:
        raise Refused(
            "Some of this agent's calls are still being read, and could count against it. Try again shortly."
        )
    refuse_unnamed(agent_version)
    return gate


def _record_launch(gate: Gate, attestation: Signature, approval: Signature, report: Report) -> Launch:
    agent_version = gate.agent_version
    launch = Launch.objects.create(
        **agent_version.identity, attestation=attestation, approval=approval, report=report
    )
    facts = {
        "system": agent_version.system.slug,
        "version": agent_version.label,
        "fingerprint": agent_version.fingerprint,
        "runs": {suite: run.pk for suite, run in gate.runs.items() if run},
        "signatures": [attestation.pk, approval.pk],
        "report": report.pk,
    }
    append_to_ledger(kind="launch", subject=launch.pk, facts=facts)
    return launch
