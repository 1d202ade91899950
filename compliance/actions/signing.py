"""A compliance officer attests, then a different person who is an admin approves."""

from dataclasses import replace

from django.urls import reverse

from clinic.access import acting
from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.errors import Refused
from clinic.models import Person
from clinic.roles import Role
from compliance.actions.pausing import pause_because
from compliance.actions.reports import file_report
from compliance.actions.reviews import complete_release_review, start_reviews
from compliance.actions.rollbacks import abandon_rollback
from compliance.actions.signatures import check_password, lock_subject, sign
from compliance.gate import Gate, examine_gate
from compliance.models import Launch, Report, Signature
from compliance.red_flags import approval_key, dropping_statement, red_flag_approval, red_flags_digest
from compliance.report import gate_html
from compliance.subjects import Subject
from evals.models import Recording, StoredCall
from intake.actions.scripts import mark_rejected, put_live
from intake.models import ScriptVersion
from intake.queries import live_version


def approve_red_flags(*, subject: Subject, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.NURSE):
        subject = lock_subject(subject)
        if not subject.script:
            raise Refused("Only our own assistant has red flags to approve.")
        if earlier := red_flag_approval(subject.script):
            raise Refused(f"{earlier.signer_name} has already approved these red flags.")
        digest = red_flags_digest(subject.script)
        withdraw_notices(approval_key(subject.script))
        ending = dropping_statement(subject.script)
        live = live_version() if ending else None
        return sign(subject, Signature.Kind.RED_FLAGS, by, ending=ending, digest=digest, drops_from=live)


def attest_version(*, subject: Subject, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.COMPLIANCE):
        gate = _clear_gate(subject)
        if gate.attestation:
            raise Refused(f"{gate.attestation.signer_name} has already attested {subject}.")
        signature = sign(gate.subject, Signature.Kind.ATTESTED, by)
        text, link = (
            f"{by} has attested {subject}. It waits for approval.",
            reverse("gate", args=[subject.key]),
        )
        notify(key=f"attested:{signature.pk}", roles=[Role.ADMIN], text=text, link=link)
        return signature


def approve_version(*, subject: Subject, password: str, by: Person) -> Launch:
    check_password(by, password)
    with acting(by, Role.ADMIN):
        gate = _clear_gate(subject)
        if not gate.attestation:
            raise Refused(f"A compliance officer must attest {subject} first.")
        if gate.attestation.signer == by:
            raise Refused("You attested this version, so a different admin must approve it.")
        approval = sign(gate.subject, Signature.Kind.APPROVED, by)
        withdraw_notices(f"attested:{gate.attestation.pk}")
        replaced = live_version()
        if script := gate.subject.script:
            if script.status == ScriptVersion.Status.SUBMITTED:
                put_live(version=script)
                abandon_rollback(f"{script} was launched meanwhile.")
            complete_release_review(notes=f"Signed for {subject}.", by=by)
        start_reviews()
        return _record_launch(replace(gate, decision=approval), gate.attestation, approval, replaced)


def reject_version(*, subject: Subject, password: str, reason: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.ADMIN):
        if not reason.strip():
            raise Refused("Say why you are rejecting it.")
        gate = _open_gate(subject)
        subject = gate.subject
        if gate.attestation:
            withdraw_notices(f"attested:{gate.attestation.pk}")
        if subject.script and subject.script.status == ScriptVersion.Status.SUBMITTED:
            mark_rejected(version=subject.script)
        elif subject.script:
            pause_because(f"{by} rejected the live script on this release.", by)
        return sign(subject, Signature.Kind.REJECTED, by, remark=reason)


def _open_gate(subject: Subject) -> Gate:
    gate = examine_gate(lock_subject(subject))
    if gate.launch:
        raise Refused(f"{gate.launch.approval.signer_name} has already approved {subject}.")
    if not gate.takes_signatures and (script := gate.subject.script):
        raise Refused(f'{script} is marked "{script.get_status_display().lower()}", so it cannot be signed.')
    return gate


def _clear_gate(subject: Subject) -> Gate:
    gate = _open_gate(subject)
    if gate.blockers:
        raise Refused(" ".join(f"Not met: {blocker.name}. {blocker.evidence}" for blocker in gate.blockers))
    if _evidence_is_unread(gate.subject):
        raise Refused(
            "Some of this agent's calls are still being read, and could count against it. Try again shortly."
        )
    if not subject.label:
        raise Refused("A signature names a version. Give this agent's version under Edit first.")
    return gate


def _evidence_is_unread(subject: Subject) -> bool:
    system = subject.system
    return (
        subject.calls.filter(pk__in=StoredCall.objects.filter(judged_at=None).values("pk")).exists()
        or system.uploads.filter(read_at=None).exists()
        or system.recordings.filter(status=Recording.Status.WAITING).exists()
    )


def _record_launch(
    gate: Gate, attestation: Signature, approval: Signature, replaced: ScriptVersion | None
) -> Launch:
    subject = gate.subject
    title = f"Launch-gate report, version {subject.label}"
    report = file_report(
        system=subject.system, kind=Report.Kind.LAUNCH, title=title, html=gate_html(gate, replaced)
    )
    launch = Launch.objects.create(
        **subject.identity, attestation=attestation, approval=approval, report=report
    )
    facts = {
        "system": subject.system.slug,
        "version": subject.label,
        "fingerprint": subject.fingerprint,
        "runs": {suite: run.pk for suite, run in gate.runs.items() if run},
        "signatures": [attestation.pk, approval.pk],
        "report": report.pk,
    }
    append_to_ledger(kind="launch", subject=launch.pk, facts=facts)
    return launch
