from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save
from compliance.actions.pauses import PAUSERS, obstacles_to_resuming, pause_assistant, resume_assistant
from compliance.evidence.reports import as_pdf, monitoring_html
from compliance.forms.signatures import ReasonForm
from compliance.gate.agent_versions import in_use, of_script
from compliance.gate.criteria import examine_gate
from compliance.models import LedgerCheck, Rollback
from compliance.monitoring.rates import Window, last_days, rates, trends
from compliance.queries import open_incidents, reviews_with_states
from compliance.views.shortcuts import pdf_response
from evals.models import System
from evals.queries import WINDOW_DAYS, WINDOWS, our_system, production_calls, vendors
from intake.models import ScriptVersion
from intake.queries import current_pause, open_pauses, submitted_versions


@for_roles(*OVERSIGHT)
def dashboard(request: StaffRequest) -> HttpResponse:
    system = our_system()
    window = last_days()
    live = in_use(system)
    submitted = submitted_versions()
    waiting = [examine_gate(of_script(version)) for version in submitted]
    shown = examine_gate(live) if live else next(iter(waiting), None)
    rollback = Rollback.objects.filter(status=Rollback.Status.WAITING).first()
    vendor_rates = {one: rates(production_calls(one), window) for one in vendors()}
    retired = ScriptVersion.objects.filter(status=ScriptVersion.Status.RETIRED)
    context = {
        "live": live,
        "launch": live.launches.first() if live else None,
        "gate": shown,
        "waiting": waiting,
        "rollback": rollback,
        "busy": rollback or any(gate.busy for gate in [*waiting, shown] if gate),
        "pauses": open_pauses(),
        "can_pause": request.user.holds(*PAUSERS),
        "system": system,
        "trends": trends(production_calls(system), window),
        "vendors": [(in_use(vendor), own) for vendor, own in vendor_rates.items()],
        "breaching": [
            vendor for vendor, own in vendor_rates.items() if any(r.state == "breach" for r in own)
        ],
        "earlier": retired.values_list("number", flat=True)[:5],
        "ledger_check": LedgerCheck.objects.first(),
        "incidents": open_incidents(),
        "reviews": reviews_with_states(),
    }
    return render(request, "compliance/dashboard.html", context)


@for_roles(*PAUSERS)
@require_POST
def pause(request: StaffRequest) -> HttpResponse:
    pause_assistant(by=request.user)
    return redirect("compliance")


@for_roles(*PAUSERS)
def resume(request: StaffRequest) -> HttpResponse:
    form = ReasonForm(request.POST or None)
    pause = current_pause()
    if can_save(request, form, {"Paused because": pause and f"{pause.reason} ({pause})"}):
        with refusals_on(form):
            resume_assistant(reason=form.cleaned_data["reason"], by=request.user)
            messages.success(request, "The assistant is serving patients again.")
            return redirect("compliance")
    context = {"form": form, "pause": pause, "obstacles": obstacles_to_resuming()}
    return render(request, "compliance/resume.html", context)


@for_roles(*OVERSIGHT)
def monitoring(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(System, slug=slug)
    context = {
        "system": system,
        "systems": System.objects.all(),
        "agent_version": in_use(system),
        "windows": WINDOWS,
        "trends": trends(production_calls(system), _chosen_window(request)),
        "incidents": open_incidents().filter(system=system),
    }
    return render(request, "compliance/monitoring.html", context)


@for_roles(*OVERSIGHT)
def report(request: StaffRequest, slug: str) -> HttpResponseBase:
    html = monitoring_html(get_object_or_404(System, slug=slug), _chosen_window(request))
    return pdf_response(as_pdf(html), f"monitoring-{slug}")


def _chosen_window(request: StaffRequest) -> Window:
    return last_days(next((days for days in WINDOWS if str(days) == request.GET.get("days")), WINDOW_DAYS))
