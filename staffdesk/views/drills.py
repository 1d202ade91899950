from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.models import Location
from clinic.queries import locations_of
from clinic.web.pages import page_of, refusals_on
from staffdesk.actions.drills import MAY_DRILL, start_drill
from staffdesk.models import PagerMessage
from staffdesk.queries import drills_for


class DrillForm(forms.Form):
    location = forms.ModelChoiceField(Location.objects.none(), empty_label=None)
    desks_only = forms.BooleanField(
        required=False,
        label="Ring the desks only",
        help_text="No message goes out, so it does not show that the ladder reaches anyone.",
    )


@for_roles(*MAY_DRILL)
def drills(request: StaffRequest) -> HttpResponse:
    form = DrillForm(request.POST or None)
    form.fields["location"].queryset = locations_of(request.user)  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            sends_pages = not form.cleaned_data["desks_only"]
            start_drill(location=form.cleaned_data["location"], sends_pages=sends_pages, by=request.user)
            return redirect("drills")
    rows = drills_for(request.user).select_related("location", "started_by", "escalation__acknowledged_by")
    page = page_of(request, rows.prefetch_related("escalation__climbs__pages"))
    sending = PagerMessage.objects.filter(
        due_at__isnull=False, climb__escalation__drill__isnull=False
    ).exists()
    ringing = sending or any(drill.response_seconds is None for drill in page)
    return render(request, "staffdesk/drills.html", {"form": form, "page": page, "ringing": ringing})
