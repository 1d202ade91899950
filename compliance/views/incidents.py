from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.auth.permissions import StaffRequest, for_roles, require
from clinic.auth.releases import READERS, may_read
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import form_page, page_of, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.cases import AUTHORS, add_case_for_incident
from compliance.actions.incidents import CLOSING, HANDLERS, close_incident, report_incident, update_incident
from compliance.forms.incidents import CaseForm, IncidentForm, NewIncidentForm
from compliance.forms.signatures import SignatureForm
from compliance.models import Incident
from evals.queries import our_system


@for_roles(*OVERSIGHT, Role.NURSE)
def incidents(request: StaffRequest) -> HttpResponse:
    rows = Incident.objects.select_related("system", "owner").order_by(
        F("closed_at").desc(nulls_first=True), "-id"
    )
    context = {"page": page_of(request, rows), "can_report": request.user.holds(*HANDLERS, Role.NURSE)}
    return render(request, "compliance/incidents.html", context)


@for_roles(*HANDLERS, Role.NURSE)
def new(request: StaffRequest) -> HttpResponse:
    form = NewIncidentForm(request.POST or None, initial={"system": our_system()})
    if form.is_valid():
        return redirect("incident", report_incident(**form.cleaned_data, by=request.user).pk)
    return form_page(request, form, title="Report an incident", action="Open the incident")


@for_roles(*OVERSIGHT, Role.NURSE)
def incident(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Incident, pk=pk)
    posted = request.method == "POST"
    if posted:
        require(request.user, *HANDLERS)
    form = IncidentForm(request.POST or None, incident=shown, adds=not request.user.holds(*READERS))
    if can_save(request, form):
        with refusals_on(form):
            update_incident(incident=shown, **form.cleaned_data, by=request.user)
            messages.success(request, "Saved.")
            return redirect("incident", pk)
    context = {
        "incident": shown,
        "words": shown.words_for(request.user),
        "unreleased": request.user.holds(Role.COMPLIANCE)
        and not all(may_read(text, None) for text in shown.typed.values()),
        "form": form if posted or (request.user.holds(*HANDLERS) and not shown.closed_at) else None,
        "oversees": request.user.holds(*OVERSIGHT),
        "can_add_case": request.user.holds(*AUTHORS),
        "meaning": CLOSING,
    }
    return render(request, "compliance/incident.html", context)


@for_roles(Role.COMPLIANCE)
def close(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Incident, pk=pk)
    form = SignatureForm(request.POST or None)
    if can_save(
        request, form, {"Cause": shown.cause, "Fix": shown.fix, "Version that fixes it": shown.fixed_in}
    ):
        with refusals_on(form):
            close_incident(incident=shown, **form.cleaned_data, by=request.user)
            return redirect("incident", pk)
    return form_page(
        request, form, "compliance/sign.html", incident=shown, verb="Sign off and close", meaning=CLOSING
    )


@for_roles(*AUTHORS)
def case(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Incident, pk=pk)
    form = CaseForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            add_case_for_incident(incident=shown, **form.cleaned_data, by=request.user)
            messages.success(request, "The suites replay it from their next run.")
            return redirect("incident", pk)
    lead = "Every later run tries this message, and our assistant's next launch needs a pass with it."
    title = f"Turn {str(shown).lower()} into a suite case"
    return form_page(request, form, title=title, lead=lead, action="Add the case")
