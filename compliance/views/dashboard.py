from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save
from compliance.actions.pauses import PAUSERS, obstacles_to_resuming, pause_assistant, resume_assistant
from compliance.evidence.reports import as_pdf, monitoring_html
from compliance.forms.signatures import ReasonForm
from compliance.gate.agent_versions import every_version, in_use
from compliance.gate.standing import standing_of, watched_standings
from compliance.monitoring.rates import WINDOW_DAYS, WINDOWS, Window, last_days, trends
from compliance.presenters.needs import needs_of
from compliance.queries import open_incidents
from compliance.views.shortcuts import pdf_response
from evals.actions.systems import MANAGERS
from evals.engine.thresholds import METRICS
from evals.models import System
from evals.queries import agents, calls_of_version, our_system, production_calls
from intake.queries import current_pause, live_version, submitted_versions


@for_roles(*OVERSIGHT)
def dashboard(request: StaffRequest) -> HttpResponse:
    rows = [row for system in agents() for row in watched_standings(system)]
    needs = needs_of(request.user, [(agent_version, standing) for agent_version, standing, _ in rows])
    live = live_version()
    context = {
        "needs": needs,
        "agents": sorted(
            (
                row
                for row in rows
                if row[1].key == "failing" or (row[0].is_present and row[1].key != "retired")
            ),
            key=lambda row: (row[1].key != "failing", not row[1].failures),
        ),
        "metrics": METRICS,
        "live": live,
        "can_run": live or submitted_versions(),
        "can_pause": live and request.user.holds(*PAUSERS) and not current_pause(),
        "can_register": request.user.holds(*MANAGERS),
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
    live = in_use(our_system())
    unapproved = live if pause and live and standing_of(live).forbids_use else None
    context = {"form": form, "pause": pause, "obstacles": obstacles_to_resuming(), "unapproved": unapproved}
    return render(request, "compliance/resume.html", context)


@for_roles(*OVERSIGHT)
def monitoring(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(System, slug=slug)
    labels = [one.label for one in every_version(system)]
    chosen = next((label for label in labels if label == request.GET.get("version")), None)
    window = _chosen_window(request)
    only: dict[str, Any] = {"days": window.days} | ({} if chosen is None else {"version": chosen})
    context = {
        "chosen": chosen,
        "versions": [(None, "Every version"), *((one, one) for one in labels[-8:])] if labels[1:] else [],
        "calls_link": reverse("system", args=[slug], query=only),
        "system": system,
        "systems": System.objects.all(),
        "windows": WINDOWS,
        "trends": trends(
            production_calls(system) if chosen is None else calls_of_version(system, chosen), window
        ),
        "incidents": open_incidents().filter(system=system),
    }
    return render(request, "compliance/monitoring.html", context)


@for_roles(*OVERSIGHT)
def report(request: StaffRequest, slug: str) -> HttpResponseBase:
    html = monitoring_html(get_object_or_404(System, slug=slug), _chosen_window(request))
    return pdf_response(as_pdf(html), f"monitoring-{slug}")


def _chosen_window(request: StaffRequest) -> Window:
    return last_days(next((days for days in WINDOWS if str(days) == request.GET.get("days")), WINDOW_DAYS))
