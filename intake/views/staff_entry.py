from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import FRONT_DESK
from clinic.queries import locations_of
from intake.actions.staff_entry import enter_visit
from intake.dialogue.script import default_script
from intake.forms.answers import EntryForm
from intake.queries import live_version


@for_roles(*FRONT_DESK)
def enter(request: StaffRequest) -> HttpResponse:
    version = live_version()
    script = version.script if version else default_script()
    form = EntryForm(request.POST or None, script=script, locations=locations_of(request.user))
    if form.is_valid():
        location = form.cleaned_data["at"]
        visit = enter_visit(location=location, version=version, entries=form.entries, by=request.user)
        if visit.escalated:
            messages.warning(request, "These answers raised an emergency. Fetch a clinician.")
        return redirect("visit", visit.pk)
    lead = "For a patient who would rather not use the tablet. Leave out what does not apply."
    context = {"form": form, "title": "Check a patient in", "lead": lead, "action": "Save the check-in"}
    return render(request, "components/form_page.html", context)
