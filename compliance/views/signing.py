from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from clinic.access import StaffRequest, for_roles, require
from clinic.rendering import form_page, refusals_on
from clinic.roles import OVERSIGHT, Role
from clinic.web.revisions import can_save
from compliance.actions.levels import record_submission, sign_audit
from compliance.actions.signatures import meaning_of
from compliance.actions.signing import approve_red_flags, approve_version, attest_version, reject_version
from compliance.forms.signing import PasswordForm, RejectionForm, SubmissionForm
from compliance.models import Signature
from compliance.red_flags import dropped_red_flags, dropping_statement, red_flag_approval
from compliance.subjects import Subject
from compliance.views.lookups import subject_or_404
from language.screening import CATEGORIES

Kind = Signature.Kind
FORMS = {Kind.REJECTED: RejectionForm, Kind.SUBMITTED: SubmissionForm}


@for_roles(Role.COMPLIANCE)
def attest(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(request, subject_or_404(key), Kind.ATTESTED, attest_version, verb="Attest")


@for_roles(Role.ADMIN)
def approve(request: StaffRequest, key: str) -> HttpResponse:
    subject = subject_or_404(key)
    launches = subject.script and subject.script.status != "live"
    return _sign(
        request, subject, Kind.APPROVED, approve_version, verb="Approve and launch" if launches else "Approve"
    )


@for_roles(Role.ADMIN)
def reject(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(request, subject_or_404(key), Kind.REJECTED, reject_version, verb="Reject")


@for_roles(Role.COMPLIANCE)
def submitted(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(
        request, subject_or_404(key), Kind.SUBMITTED, record_submission, verb="Record the submission"
    )


@for_roles(Role.AUDITOR)
def audit(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(request, subject_or_404(key), Kind.AUDITED, sign_audit, verb="Sign as auditor")


@for_roles(*OVERSIGHT, Role.NURSE)
def red_flags(request: StaffRequest, number: int) -> HttpResponse:
    subject = subject_or_404(str(number))
    assert subject.script
    if request.method == "POST":
        require(request.user, Role.NURSE)
    shown = {
        "categories": CATEGORIES.values(),
        "script": subject.script.script,
        "dropped": dropped_red_flags(subject.script),
        "approval": red_flag_approval(subject.script),
    }
    return _sign(request, subject, Kind.RED_FLAGS, approve_red_flags, verb="Approve the red flags", **shown)


def _sign(
    request: StaffRequest, subject: Subject, kind: Kind, action: Callable, **shown: Any
) -> HttpResponse:
    form = FORMS.get(kind, PasswordForm)(request.POST or None, initial={"fingerprint": subject.fingerprint})
    clinical, meaning = kind == Kind.RED_FLAGS, meaning_of(kind, subject)
    if clinical and subject.script:
        meaning = f"{meaning} {dropping_statement(subject.script)}".strip()
    if can_save(request, form, {"Version": subject.label, "Statement": meaning}):
        with refusals_on(form):
            action(subject=subject, **form.cleaned_data, by=request.user)
            messages.success(request, "Your signature is recorded.")
            return redirect("approve_red_flags" if clinical else "gate", subject.key)
    template = "compliance/red_flags.html" if clinical else "compliance/sign.html"
    return form_page(request, form, template, subject=subject, meaning=meaning, **shown)
