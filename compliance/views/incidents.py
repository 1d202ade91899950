from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clinic.auth.permissions import StaffRequest, for_roles, require
from clinic.auth.releases import may_read
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import form_page, page_of, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.cases import AUTHORS, add_case_for_incident
from compliance.actions.incidents import (
    CLOSING,
    HANDLERS,
    close_incident,
    comment_on_incident,
    report_incident,
    update_incident,
)
from compliance.forms.incidents import CaseForm, CommentForm, IncidentForm, NewIncidentForm
from compliance.forms.signatures import SignatureForm
from compliance.models import Incident
from evals.models import StoredCall
from evals.queries import our_system


@for_roles(*OVERSIGHT, Role.NURSE)
def incidents(request: StaffRequest) -> HttpResponse:
    rows = Incident.objects.select_related("system", "owner").order_by(
        F("closed_at").desc(nulls_first=True), "-serious", "due_on", "id"
    )
    context = {"page": page_of(request, rows), "can_report": request.user.holds(*HANDLERS, Role.NURSE)}
    return render(request, "compliance/incidents.html", context)


@takes_up_to(megabytes=100)
@for_roles(*HANDLERS, Role.NURSE)
def new(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    """`pk` is that of the call that it is about."""
    call = get_object_or_404(StoredCall, pk=pk) if pk else None
    sent = [request.POST, request.FILES] if request.method == "POST" else []
    form = NewIncidentForm(*sent, initial={"system": call.system if call else our_system()}, by=request.user)
    form.fields["system"].disabled = bool(call)
    if form.is_valid():
        with refusals_on(form):
            form.release_if_ticked()
            opened = report_incident(**form.cleaned_data, call=call, by=request.user)
            if call and "then" in request.GET:
                # They are going from call to call, and carry on with this one.
                return redirect(reverse("call", args=[call.pk], query=request.GET))
            return redirect("incident", opened.pk)
    title = f"Open an incident about {str(call).lower()}" if call else "Report an incident"
    lead = call and "The call is kept while the incident is open, whatever the retention period."
    return form_page(request, form, title=title, lead=lead, action="Open the incident")


@for_roles(*OVERSIGHT, Role.NURSE)
def incident(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Incident, pk=pk)
    if posted := request.method == "POST":
        require(request.user, *HANDLERS)
    form = IncidentForm(request.POST or None, incident=shown, by=request.user)
    if can_save(request, form):
        with refusals_on(form):
            typed = {name: value for name, value in form.cleaned_data.items() if name != "release"}
            saved = update_incident(incident=shown, **typed, by=request.user)
            form.release_if_ticked(*saved.typed.values())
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
        "comments": shown.comments.select_related("author"),
        "attachments": shown.attachments.defer("content"),
        "comment_form": CommentForm(by=request.user, prefix="comment")
        if request.user.holds(*HANDLERS, Role.NURSE) and not shown.closed_at
        else None,
    }
    return render(request, "compliance/incident.html", context)


@takes_up_to(megabytes=100)
@for_roles(*HANDLERS, Role.NURSE)
def comment(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Incident, pk=pk)
    sent = [request.POST, request.FILES] if request.method == "POST" else []
    form = CommentForm(*sent, by=request.user, prefix="comment")
    if form.is_valid():
        with refusals_on(form):
            form.release_if_ticked()
            comment_on_incident(incident=shown, **form.cleaned_data, by=request.user)
            return redirect(f"{reverse('incident', args=[pk])}#comments")
    return form_page(request, form, title=f"Add to {str(shown).lower()}", action="Add")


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
