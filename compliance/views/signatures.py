from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from clinic.auth.permissions import StaffRequest, for_roles, require
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.decisions import DECIDERS, decide_against, retire_agent
from compliance.actions.launches import approve_red_flags, approve_version, attest_version
from compliance.actions.levels import record_submission, sign_audit
from compliance.actions.signatures import meaning_of
from compliance.forms.signatures import ConditionsForm, DecisionForm, SignatureForm, SubmissionForm
from compliance.gate.agent_versions import VENDOR_PREFIX, AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.gate.red_flags import dropped_red_flags, dropping_statement, red_flag_approval
from compliance.models import Signature
from compliance.models.signatures import DECISIONS
from compliance.views.shortcuts import agent_version_or_404
from language.screening import CATEGORIES

Kind = Signature.Kind
VERBS = {Kind.REFUSED: "Refuse", Kind.SUSPENDED: "Suspend", Kind.WITHDRAWN: "Withdraw"}


@for_roles(Role.COMPLIANCE)
def attest(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(request, agent_version_or_404(key), Kind.ATTESTED, attest_version, verb="Attest")


@for_roles(Role.ADMIN)
def approve(request: StaffRequest, key: str, kind: Kind) -> HttpResponse:
    agent_version = agent_version_or_404(key)
    launches = agent_version.script and agent_version.script.status != "live"
    verb = (
        "Approve with conditions" if kind == Kind.CONDITIONAL else "Approve" + " and launch" * bool(launches)
    )
    return _sign(request, agent_version, kind, approve_version, verb=verb)


@for_roles(*DECIDERS)
def say_no(request: StaffRequest, key: str, kind: Kind) -> HttpResponse:
    agent_version = agent_version_or_404(key)
    gate = examine_gate(agent_version)
    too_late = None if kind in gate.possible_noes else gate.standing
    action = partial(decide_against, kind=kind)
    return _sign(request, agent_version, kind, action, verb=VERBS[kind], is_no=True, too_late=too_late)


@for_roles(*DECIDERS)
def retire(request: StaffRequest, slug: str) -> HttpResponse:
    agent_version = agent_version_or_404(VENDOR_PREFIX + slug)
    return _sign(request, agent_version, Kind.RETIRED, retire_agent, verb="Retire", is_no=True)


@for_roles(Role.COMPLIANCE)
def submitted(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(
        request, agent_version_or_404(key), Kind.SUBMITTED, record_submission, verb="Record the submission"
    )


@for_roles(Role.AUDITOR)
def audit(request: StaffRequest, key: str) -> HttpResponse:
    return _sign(request, agent_version_or_404(key), Kind.AUDITED, sign_audit, verb="Sign as auditor")


@for_roles(*OVERSIGHT, Role.NURSE)
def red_flags(request: StaffRequest, number: int) -> HttpResponse:
    agent_version = agent_version_or_404(str(number))
    assert agent_version.script
    if request.method == "POST":
        require(request.user, Role.NURSE)
    shown = {
        "categories": CATEGORIES.values(),
        "script": agent_version.script.script,
        "dropped": dropped_red_flags(agent_version.script),
        "approval": red_flag_approval(agent_version.script),
    }
    return _sign(
        request, agent_version, Kind.RED_FLAGS, approve_red_flags, verb="Approve the red flags", **shown
    )


def _sign(
    request: StaffRequest, agent_version: AgentVersion, kind: Kind, action: Callable, **shown: Any
) -> HttpResponse:
    data = request.POST or None
    form: forms.Form
    if kind in DECISIONS:
        form = (ConditionsForm if kind == Kind.CONDITIONAL else DecisionForm)(data, by=request.user)
    else:
        form = (SubmissionForm if kind == Kind.SUBMITTED else SignatureForm)(data)
    form.initial = {"fingerprint": agent_version.fingerprint}
    clinical = kind == Kind.RED_FLAGS
    meaning = meaning_of(kind, agent_version)
    if clinical and agent_version.script:
        meaning = f"{meaning} {dropping_statement(agent_version.script)}".strip()
    latest = None if clinical else agent_version.decisions.last()
    decided = latest and f"{latest.get_kind_display()} by {latest.signer_name} (signature {latest.pk})"
    if can_save(request, form, {"Version": agent_version.label, "Statement": meaning, "Decision": decided}):
        with refusals_on(form):
            # First, so that the decision's report has the words.
            if isinstance(form, DecisionForm):
                form.release_if_ticked()
            action(agent_version=agent_version, **form.cleaned_data, by=request.user)
            messages.success(request, "Your signature is recorded.")
            return redirect("approve_red_flags" if clinical else "gate", agent_version.key)
    template = "compliance/red_flags.html" if clinical else "compliance/sign.html"
    return form_page(
        request, form, template, agent_version=agent_version, meaning=meaning, kind=kind, **shown
    )
