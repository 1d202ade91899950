from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from clinic.access import StaffRequest, for_roles
from clinic.queries import clinic_today, locations_of
from clinic.roles import FRONT_DESK
from intake.actions.schedule import import_schedule, remember_columns
from intake.forms.schedule import DAY_FIRST, DayForm, MappingForm, UploadForm, seal, unseal
from intake.models import ColumnMapping
from intake.schedule.columns import guess_columns, heading_row, headings_digest
from intake.schedule.rows import read_schedule
from intake.schedule.sheets import BadSchedule, Grid


@for_roles(*FRONT_DESK)
def day(request: StaffRequest) -> HttpResponse:
    form = DayForm(_today_here(request) | request.GET.dict(), locations=locations_of(request.user))
    chosen = form.cleaned_data if form.is_valid() else None
    rows = (
        chosen["location"].appointments.filter(day=chosen["day"]).prefetch_related("visits") if chosen else []
    )
    return render(request, "intake/schedule.html", {"form": form, "appointments": rows})


@for_roles(*FRONT_DESK)
def upload(request: StaffRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        context = {"form": form, "title": "Import a schedule", "action": "Preview it"}
        return render(request, "components/form_page.html", context)
    grid = form.cleaned_data["file"]
    return _show(request, grid, _today_here(request) | _first_mapping(grid) | {"grid": seal(grid)})


@for_roles(*FRONT_DESK)
def preview(request: StaffRequest) -> HttpResponse:
    try:
        return _show(request, unseal(request.POST.get("grid", "")), request.POST)
    except BadSignature:
        return redirect("upload_schedule")


def _show(request: StaffRequest, grid: Grid, data: Mapping[str, Any]) -> HttpResponse:
    headings = grid[heading_row(grid)[0]]
    form, schedule = MappingForm(data, headings=headings, locations=locations_of(request.user)), None
    if form.is_valid():
        location, day_first = form.cleaned_data["location"], DAY_FIRST[form.cleaned_data["order"]]
        try:
            schedule = read_schedule(grid, form.columns(), day=form.cleaned_data["day"], day_first=day_first)
        except BadSchedule as error:
            form.add_error(None, str(error))
    if not (schedule and schedule.slots and "import" in data):
        return render(request, "intake/schedule_preview.html", {"form": form, "schedule": schedule})
    new = import_schedule(location=location, slots=schedule.slots, by=request.user)
    remember_columns(headings=headings, columns=form.columns(), day_first=day_first)
    left_out = f" Rows left out: {len(schedule.problems)}." if schedule.problems else ""
    messages.success(request, f"Appointments read: {len(schedule.slots)}. New: {new}.{left_out}")
    days = {slot.day for slot in schedule.slots}
    shown = clinic_today() if clinic_today() in days else min(days)
    return redirect(reverse("schedule", query={"location": location.pk, "day": shown.isoformat()}))


def _first_mapping(grid: Grid) -> dict[str, Any]:
    headings = grid[heading_row(grid)[0]]
    known = ColumnMapping.objects.filter(headings_digest=headings_digest(headings)).first()
    columns, day_first = (
        (known.columns["columns"], known.columns["day_first"]) if known else (guess_columns(headings), None)
    )
    order = next(order for order, means in DAY_FIRST.items() if means is day_first)
    return {"order": order} | {f"column_{name}": at for name, at in columns.items()}


def _today_here(request: StaffRequest) -> dict[str, Any]:
    return {"location": locations_of(request.user)[0].pk, "day": clinic_today()}
