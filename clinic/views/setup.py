from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from clinic.actions.locations import add_holiday, remove_holiday, save_location, update_clinic
from clinic.actions.lockout import locked_out
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.forms.setup import ClinicForm, HolidayForm, LocationForm
from clinic.models import Holiday, Location, Person, Tablet
from clinic.queries import clinic_today, current_clinic, is_open, people_on_duty
from clinic.views.tablets import revision_of
from clinic.web.pages import form_page
from clinic.web.revisions import can_save, note_revision


@for_roles(Role.ADMIN)
def overview(request: StaffRequest) -> HttpResponse:
    locations = Location.objects.prefetch_related("hours")
    tablets = Tablet.objects.filter(removed_at=None).select_related("location")
    note_revision(request, revision_of(*tablets))
    context = {
        "locations": [(place, is_open(place, timezone.now()), people_on_duty(place)) for place in locations],
        "holidays": Holiday.objects.filter(last_day__gte=clinic_today()).select_related("location"),
        "tablets": tablets,
        "people": Person.objects.select_related("authenticator").prefetch_related("locations"),
        "locked_out": locked_out(),
    }
    return render(request, "clinic/setup.html", context)


@for_roles(Role.ADMIN)
def edit_clinic(request: StaffRequest) -> HttpResponse:
    form = ClinicForm(request.POST or None, instance=current_clinic())
    if can_save(request, form):
        update_clinic(**form.cleaned_data, by=request.user)
        messages.success(request, "The clinic's details are saved.")
        return redirect("clinic_settings")
    return form_page(request, form, title="The clinic", action="Save")


@for_roles(Role.ADMIN)
def edit_location(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    form = LocationForm(request.POST or None, instance=get_object_or_404(Location, pk=pk) if pk else None)
    if can_save(request, form):
        location = save_location(location=form.instance, hours=form.hours, by=request.user)
        messages.success(request, f"{location} is saved.")
        if overnight := [str(hours) for hours in location.hours.all() if hours.closes < hours.opens]:
            messages.warning(request, f"It is open past midnight: {'; '.join(overnight)}. Check AM and PM.")
        return redirect("clinic_settings")
    return render(request, "clinic/location.html", {"form": form})


@for_roles(Role.ADMIN)
def new_holiday(request: StaffRequest) -> HttpResponse:
    form = HolidayForm(request.POST or None)
    if form.is_valid():
        add_holiday(holiday=form.instance, by=request.user)
        messages.success(request, f"{form.instance} is saved.")
        return redirect("clinic_settings")
    lead = "On these days an empty desk is no fault, and no callback falls due. Emergencies still page."
    return form_page(request, form, title="Add a holiday", lead=lead, action="Save")


@for_roles(Role.ADMIN)
@require_POST
def drop_holiday(request: StaffRequest, pk: int) -> HttpResponse:
    if holiday := Holiday.objects.filter(pk=pk).first():
        remove_holiday(holiday=holiday, by=request.user)
    messages.success(request, "The holiday is removed.")
    return redirect("clinic_settings")
