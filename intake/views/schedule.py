from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import FRONT_DESK
from clinic.models import Clinic
from clinic.queries import clinic_today, locations_of
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save, is_current, note_revision
from intake.actions import schedule as actions
from intake.forms.schedule import (
    ANSWER,
    DAY_FIRST,
    DayForm,
    MappingForm,
    MatchForm,
    QuestionsForm,
    ScheduleUploadForm,
    seal,
    unseal,
)
from intake.models import Appointment, ScheduleImport
from intake.queries import visits_for
from intake.schedule.rows import Settings, read_schedule
from intake.schedule.sheets import BadSchedule, Grid, guess_columns, heading_row


@for_roles(*FRONT_DESK)
def day(request: StaffRequest) -> HttpResponse:
    form = DayForm(_today_here(request) | request.GET.dict(), locations=locations_of(request.user))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        location = form.cleaned_data["location"]
        shown = form.cleaned_data["day"]
        imports = actions.undoable_imports(request.user).filter(locations=location)
        context |= {
            "appointments": location.appointments.filter(day=shown).prefetch_related("visits"),
            "imports": imports.select_related("imported_by")[:10],
            "here": {"location": location.pk, "day": shown.isoformat()},
        }
    return render(request, "intake/schedule.html", context)


@takes_up_to(megabytes=20)
@for_roles(*FRONT_DESK)
def upload(request: StaffRequest) -> HttpResponse:
    posted = [request.POST, request.FILES] if request.method == "POST" else []
    form = ScheduleUploadForm(*posted, initial=request.GET.dict(), locations=locations_of(request.user))
    if not form.is_valid():
        return form_page(request, form, title="Import a schedule", action="Preview it")
    grid, location, shown = (form.cleaned_data[name] for name in ("file", "location", "day"))
    here = (
        _today_here(request)
        | ({"location": location.pk} if location else {})
        | ({"day": shown} if shown else {})
    )
    return _show(request, grid, here | _first_mapping(grid) | {"grid": seal(grid)})


@takes_up_to(megabytes=20)
@for_roles(*FRONT_DESK)
def preview(request: StaffRequest) -> HttpResponse:
    try:
        return _show(request, unseal(request.POST.get("grid", "")), request.POST)
    except BadSignature:
        return redirect("upload_schedule")


@for_roles(*FRONT_DESK)
@require_POST
def undo(request: StaffRequest, pk: int) -> HttpResponse:
    done = get_object_or_404(
        ScheduleImport.objects.filter(locations__in=locations_of(request.user)).distinct(), pk=pk
    )
    actions.undo_import(done=done, by=request.user)
    messages.success(request, f"{done} is undone.")
    return _to_the_import(done)


@for_roles(*FRONT_DESK)
@require_POST
def remove(request: StaffRequest, pk: int, removed: bool) -> HttpResponse:
    appointment = get_object_or_404(Appointment, pk=pk, location__in=locations_of(request.user))
    actions.set_removed(appointment=appointment, removed=removed, by=request.user)
    return _to_the_day(appointment.location_id, appointment.day)


@for_roles(*FRONT_DESK)
def match(request: StaffRequest, pk: UUID) -> HttpResponse:
    visit = get_object_or_404(visits_for(request.user), pk=pk, text_removed_at=None)
    form = MatchForm(request.POST or None, visit=visit)
    born = visit.date_of_birth
    patient = f"{visit.patient_name}, {f'born {date_format(born)}' if born else 'who gave no date of birth'}"
    if can_save(request, form, {"Patient": patient}):
        with refusals_on(form):
            actions.pick_appointment(
                visit=visit, appointment=form.cleaned_data["appointment"], by=request.user
            )
            return redirect("visit", pk)
    record_opening(visit, by=request.user)
    lead = f"For {patient}. Check with the patient first: twins, and fathers and sons, are easily mixed up."
    return form_page(request, form, title="Pick the appointment", lead=lead, action="Save")


def _show(request: StaffRequest, grid: Grid, data: Mapping[str, Any]) -> HttpResponse:
    headings = grid[heading_row(grid)[0]]
    form = MappingForm(data, headings=headings, locations=locations_of(request.user))
    context: dict[str, Any] = {"form": form}
    if not form.is_valid():
        return render(request, "intake/schedule_preview.html", context)
    settings = _settings(request, form, actions.remembered_choices(headings)["answers"])
    try:
        schedule = read_schedule(grid, settings)
    except BadSchedule as error:
        form.add_error(None, str(error))
        return render(request, "intake/schedule_preview.html", context)
    questions = QuestionsForm(schedule.questions, settings.answers)
    context |= {"schedule": schedule, "questions": questions}
    if not questions.is_valid() or not schedule.slots:
        return render(request, "intake/schedule_preview.html", context)
    changes = actions.plan_import(slots=schedule.slots, unread=schedule.unread, by=request.user)
    latest = ScheduleImport.objects.filter(undone_at=None, locations__in=settings.locations).first()
    # Changing a column or the day and pressing Import at once must not remove what was never shown.
    revision = {
        "The latest import": latest and f"{latest}, by {latest.imported_by}",
        "Appointments to remove": changes.missing
        and f"{len(changes.missing)}, from no. {changes.missing[0].pk}",
    }
    if "import" in data and is_current(request, form, revision):
        done = actions.import_schedule(
            slots=schedule.slots,
            unread=schedule.unread,
            keep_missing=form.cleaned_data["keep_missing"],
            by=request.user,
        )
        actions.remember_choices(headings=headings, settings=settings)
        counts = f"New: {done.new}. Changed: {done.changed}. Removed: {done.removed}."
        left_out = f" Rows left out: {len(schedule.problems)}." * bool(schedule.problems)
        messages.success(request, f"Appointments read: {len(schedule.slots)}. {counts}{left_out}")
        return _to_the_import(done)
    note_revision(request, revision)
    places = Counter(settings.locations[slot.location_id] for slot in schedule.slots)
    return render(
        request, "intake/schedule_preview.html", context | {"changes": changes, "places": places.items()}
    )


def _settings(request: StaffRequest, form: MappingForm, remembered: dict[str, str]) -> Settings:
    given = {
        name.removeprefix(ANSWER): request.POST[name] for name in request.POST if name.startswith(ANSWER)
    }
    return Settings(
        columns=form.columns(),
        day=form.cleaned_data["day"],
        location_id=form.cleaned_data["location"].pk,
        locations={location.pk: location.name for location in locations_of(request.user)},
        zone=Clinic.objects.get().zone,
        day_first=DAY_FIRST[form.cleaned_data["order"]],
        answers=remembered | {key[:12]: str(answer)[:20] for key, answer in given.items()},
    )


def _first_mapping(grid: Grid) -> dict[str, Any]:
    headings = grid[heading_row(grid)[0]]
    known = actions.remembered_choices(headings)
    order = next(order for order, means in DAY_FIRST.items() if means is known.get("day_first"))
    columns = known.get("columns") or guess_columns(headings)
    return {"order": order} | {f"column_{name}": at for name, at in columns.items()}


def _today_here(request: StaffRequest) -> dict[str, Any]:
    return {"location": locations_of(request.user)[0].pk, "day": clinic_today()}


def _to_the_import(done: ScheduleImport) -> HttpResponse:
    today = clinic_today()
    return _to_the_day(
        done.locations.earliest("id").pk,
        today if done.first_day <= today <= done.last_day else done.first_day,
    )


def _to_the_day(location: int, shown: date) -> HttpResponse:
    return redirect(reverse("schedule", query={"location": location, "day": shown.isoformat()}))
