from django import forms
from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.retention import (
    give_up_uncharted,
    place_hold,
    release_hold,
    save_policy,
    uncharted_visits,
)
from compliance.forms.records import HoldForm, PolicyForm
from compliance.models import Hold
from compliance.queries import active_holds, policy


@for_roles(Role.COMPLIANCE)
def settings(request: StaffRequest) -> HttpResponse:
    form = PolicyForm(request.POST or None, instance=policy())
    if can_save(request, form):
        save_policy(policy=form.instance, by=request.user)
        messages.success(request, "Saved.")
        return redirect("compliance_settings")
    holds = active_holds().select_related("placed_by")
    return render(
        request,
        "compliance/settings.html",
        {"form": form, "holds": holds, "uncharted": uncharted_visits().count()},
    )


@for_roles(Role.COMPLIANCE)
def hold(request: StaffRequest) -> HttpResponse:
    form = HoldForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            place_hold(**form.cleaned_data, by=request.user)
            return redirect("compliance_settings")
    lead = "Text on hold is kept past the clinic's period, until the hold is released."
    return form_page(request, form, title="Place a hold", lead=lead, action="Place the hold")


@for_roles(Role.COMPLIANCE)
@require_POST
def release(request: StaffRequest, pk: int) -> HttpResponse:
    release_hold(hold=get_object_or_404(Hold, pk=pk), by=request.user)
    messages.success(request, "Released. Any of its text that is past the period is removed tonight.")
    return redirect("compliance_settings")


@for_roles(Role.COMPLIANCE)
def uncharted(request: StaffRequest) -> HttpResponse:
    found = uncharted_visits().aggregate(count=Count("pk"), last=Max("ended_at"))
    form = forms.Form(request.POST or None)
    if not found["count"]:
        messages.info(request, "No visit that is past the period is waiting for the chart.")
        return redirect("compliance_settings")
    if can_save(
        request,
        form,
        {"Visits": found["count"], "The latest ended": f"{timezone.localtime(found['last']):%F %T}"},
    ):
        give_up_uncharted(until=found["last"], by=request.user)
        messages.success(request, "Their text is removed tonight. Later ones will be asked about again.")
        return redirect("compliance_settings")
    lead = (
        f"Visits: {found['count']:,}. Nobody marked them as entered, "
        f"so their allergies and medicines may be in no chart. "
        "Once removed, they cannot be brought back."
    )
    return form_page(
        request,
        form,
        title="Remove visits that never reached the chart",
        lead=lead,
        action="Remove them tonight",
    )
