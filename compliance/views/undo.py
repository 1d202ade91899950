from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.undo import calls_only_from, undo_recording, undo_upload
from evals.models import Recording, StoredCall, Upload


@for_roles(Role.COMPLIANCE)
def upload(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Upload, pk=pk)
    form = forms.Form(request.POST or None)
    calls = calls_only_from(shown).count()
    if shown.undone_at:
        messages.info(request, "That upload has already been undone.")
        return redirect("system", shown.system.slug)
    if can_save(request, form, {"Calls to remove": calls}):
        with refusals_on(form):
            stuck = undo_upload(upload=shown, by=request.user)
            messages.success(request, "The upload is undone.")
            if stuck:
                messages.warning(
                    request, f"Calls that keep what it added, because they have changed since: {stuck}."
                )
            return redirect("system", shown.system.slug)
    lead = (
        f"This removes from {shown.system} the {calls:,} "
        f"call{pluralize(calls)} that came only in {shown.name}, "
        "with their reviews, and takes back the words and recordings that it added to others. "
        "The ledger records who did it, and which calls had failed."
    )
    return form_page(request, form, title="Undo this upload", lead=lead, action="Undo the upload")


@for_roles(Role.COMPLIANCE)
def recording(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Recording, pk=pk)
    form = forms.Form(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            undo_recording(recording=shown, by=request.user)
            messages.success(request, "The recording is removed.")
            if StoredCall.objects.filter(pk=shown.call_id or 0).exists():
                return redirect("call", shown.call_id)
            return redirect("system", shown.system.slug)
    lead = (
        f"This deletes {shown.name or 'the audio'} and what was heard in it. A call that was made from it "
        "alone goes too. The ledger records who did it, and which tests the call had failed."
    )
    return form_page(
        request, form, title="Remove a wrong recording", lead=lead, action="Remove the recording"
    )
