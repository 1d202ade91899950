"""The two signatures that only the higher levels need."""

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Person
from compliance.actions.reports import file_report
from compliance.actions.signatures import check_password, lock_subject, sign
from compliance.evidence.reports import gate_html
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.gate.levels import auditors_run, is_independent
from compliance.gate.run_validity import problem_with
from compliance.models import Report, Signature


def record_submission(*, agent_version: AgentVersion, password: str, reviewer: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.COMPLIANCE):
        agent_version = lock_subject(agent_version)
        if not reviewer.strip():
            raise Refused("Say who is reviewing the package.")
        if not LedgerEntry.objects.filter(kind="package", subject=agent_version.fingerprint).exists():
            raise Refused(
                "No evidence package has been made for this version. Download one and send it first."
            )
        return sign(agent_version, Signature.Kind.SUBMITTED, by, ending=reviewer)


def sign_audit(*, agent_version: AgentVersion, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.AUDITOR):
        agent_version = lock_subject(agent_version)
        if not is_independent(by) or Signature.objects.filter(signer=by).exclude(kind=Signature.Kind.AUDITED):
            raise Refused("An independent auditor holds no other role here, and has signed in no other.")
        run = auditors_run(agent_version, by)
        if not run or problem_with(run, agent_version):
            raise Refused(
                "Run the five tests on this version yourself first. That run must pass, within seven days."
            )
        signature = sign(agent_version, Signature.Kind.AUDITED, by, ending=f"({run}.)")
        title = f"Audit report, version {agent_version.label}"
        html = gate_html(examine_gate(agent_version))
        file_report(system=agent_version.system, kind=Report.Kind.AUDIT, title=title, html=html)
        return signature
