from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.decisions import DECIDERS
from compliance.actions.packages import write_package
from compliance.actions.reports import gate_pdf
from compliance.actions.rollbacks import roll_back
from compliance.evidence.reports import as_pdf, gate_html
from compliance.forms.signatures import ReasonForm
from compliance.gate.checklist import checklist
from compliance.gate.criteria import examine_gate
from compliance.gate.levels import examine_levels, highest
from compliance.gate.red_flags import dropped_red_flags
from compliance.models import Rollback, Signature
from compliance.monitoring.faults import Findings
from compliance.views.shortcuts import agent_version_or_404, pdf_response, zip_response
from intake.models import ScriptVersion
from intake.queries import current_pause, live_version


@for_roles(*OVERSIGHT)
def gate(request: StaffRequest, key: str) -> HttpResponse:
    agent_version = agent_version_or_404(key)
    examined = examine_gate(agent_version)
    levels = examine_levels(agent_version, examined)
    attester = examined.attestation.signer if examined.attestation else None
    signatures = Signature.objects.filter(
        system=agent_version.system, version_label__in=agent_version.spellings
    )
    rollback = Rollback.objects.filter(version=agent_version.script).first() if agent_version.script else None
    context = {
        "gate": examined,
        "agent_version": agent_version,
        "script": agent_version.script,
        "busy": examined.busy or (rollback and rollback.status == Rollback.Status.WAITING),
        "rollback": rollback,
        "dropped": dropped_red_flags(agent_version.script) if agent_version.script else [],
        "standing": examined.standing,
        "decides": request.user.holds(*DECIDERS),
        "findings": Findings(agent_version),
        "letters": agent_version.letters,
        "dbc_passed": any(
            test.key == "DBC-01" and test.row.verdict == "pass" for test in checklist(examined)
        ),
        "levels": levels,
        "level": highest(levels),
        "signatures": signatures.exclude(kind=Signature.Kind.RED_FLAGS).order_by("-id"),
        "can_approve": request.user.holds(Role.ADMIN) and attester != request.user,
    }
    return render(request, "compliance/gate.html", context)


@for_roles(*OVERSIGHT)
def report(request: StaffRequest, key: str) -> HttpResponseBase:
    return pdf_response(gate_pdf(agent_version_or_404(key), request.user), f"launch-gate-{key}")


@for_roles(*OVERSIGHT)
def report_of_today(request: StaffRequest, key: str) -> HttpResponseBase:
    return pdf_response(
        as_pdf(gate_html(examine_gate(agent_version_or_404(key)))), f"launch-gate-{key}-today"
    )


@for_roles(*OVERSIGHT)
@require_POST
def package(request: StaffRequest, key: str) -> HttpResponseBase:
    agent_version = agent_version_or_404(key)
    return zip_response(
        lambda file: write_package(agent_version=agent_version, file=file, by=request.user), f"evidence-{key}"
    )


@for_roles(Role.ADMIN)
def rollback(request: StaffRequest, number: int) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    form = ReasonForm(request.POST or None)
    if can_save(request, form, {"Live script": str(live_version())}):
        with refusals_on(form):
            asked = roll_back(version=version, reason=form.cleaned_data["reason"], by=request.user)
            if asked.status == Rollback.Status.DONE:
                when = ", once the assistant is resumed" * bool(current_pause())
                messages.success(request, f"New visits get {str(version).lower()} again{when}.")
            return redirect("gate", number)
    lead = "Visits in progress are left alone. If the software has changed since, its suites run first."
    if dropped := "; ".join(dropped_red_flags(version)):
        lead = f"This drops red flags that are live, which a clinician must approve: {dropped}. {lead}"
    return form_page(
        request, form, title=f"Roll back to {str(version).lower()}", lead=lead, action="Roll back"
    )
