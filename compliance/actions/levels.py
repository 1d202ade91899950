"""The two signatures that only the higher levels need."""

from clinic.access import acting
from clinic.errors import Refused
from clinic.models import LedgerEntry, Person
from clinic.roles import Role
from compliance.actions.reports import file_report
from compliance.actions.signatures import check_password, lock_subject, sign
from compliance.gate import examine_gate
from compliance.levels import auditors_run, is_independent
from compliance.models import Report, Signature
from compliance.report import gate_html
from compliance.runs import problem_with
from compliance.subjects import Subject


def record_submission(*, subject: Subject, password: str, reviewer: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.COMPLIANCE):
        subject = lock_subject(subject)
        if not reviewer.strip():
            raise Refused("Say who is reviewing the package.")
        if not LedgerEntry.objects.filter(kind="package", subject=subject.fingerprint).exists():
            raise Refused(
                "No evidence package has been made for this version. Download one and send it first."
            )
        return sign(subject, Signature.Kind.SUBMITTED, by, ending=reviewer)


def sign_audit(*, subject: Subject, password: str, by: Person) -> Signature:
    check_password(by, password)
    with acting(by, Role.AUDITOR):
        subject = lock_subject(subject)
        if not is_independent(by) or Signature.objects.filter(signer=by).exclude(kind=Signature.Kind.AUDITED):
            raise Refused("An independent auditor holds no other role here, and has signed in no other.")
        run = auditors_run(subject, by)
        if not run or problem_with(run, subject):
            raise Refused(
                "Run the five tests on this version yourself first. That run must pass, within seven days."
            )
        signature = sign(subject, Signature.Kind.AUDITED, by, ending=f"({run}.)")
        title, html = f"Audit report, version {subject.label}", gate_html(examine_gate(subject))
        file_report(system=subject.system, kind=Report.Kind.AUDIT, title=title, html=html)
        return signature
