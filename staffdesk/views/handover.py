from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import FRONT_DESK
from clinic.web.revisions import require_current
from intake.models import Visit
from intake.queries import visits_for
from staffdesk.actions.handover import (
    mark_called_in,
    mark_entered,
    mark_left,
    put_back_in_waiting,
    send_to_chart,
    unmark_entered,
)
from staffdesk.chart.bundle import FHIR_JSON, bundle_of
from staffdesk.chart.summary import summary_of
from staffdesk.presenters.answers import revision_of


@for_roles(*FRONT_DESK)
def summary(request: StaffRequest, pk: UUID) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="check-in-{pk}.pdf"'}
    return HttpResponse(summary_of(_opened(request, pk)), "application/pdf", headers=headers)


@for_roles(*FRONT_DESK)
def bundle(request: StaffRequest, pk: UUID) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="check-in-{pk}.json"'}
    content = bundle_of(_opened(request, pk))
    return JsonResponse(content, content_type=FHIR_JSON, headers=headers, json_dumps_params={"indent": 2})


@for_roles(*FRONT_DESK)
@require_POST
def send(request: StaffRequest, pk: UUID) -> HttpResponse:
    send_to_chart(visit=_as_shown(request, pk), by=request.user)
    return redirect("visit", pk)


@for_roles(*FRONT_DESK)
@require_POST
def entered(request: StaffRequest, pk: UUID) -> HttpResponse:
    nothing = "nothing" in request.POST
    with transaction.atomic():
        mark_entered(visit=_as_shown(request, pk, lock=True), nothing_to_enter=nothing, by=request.user)
    messages.success(
        request, f"The visit is marked as {'having nothing to enter' if nothing else 'entered in the chart'}."
    )
    return redirect("desk")


@for_roles(*FRONT_DESK)
@require_POST
def not_entered(request: StaffRequest, pk: UUID) -> HttpResponse:
    unmark_entered(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    return redirect("visit", pk)


@for_roles(*FRONT_DESK)
@require_POST
def still_waiting(request: StaffRequest, pk: UUID) -> HttpResponse:
    put_back_in_waiting(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    return redirect("desk")


@for_roles(*FRONT_DESK)
@require_POST
def called_in(request: StaffRequest, pk: UUID) -> HttpResponse:
    mark_called_in(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    return redirect("desk")


@for_roles(*FRONT_DESK)
@require_POST
def left(request: StaffRequest, pk: UUID) -> HttpResponse:
    mark_left(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    return redirect("desk")


def _as_shown(request: StaffRequest, pk: UUID, *, lock: bool = False) -> Visit:
    visits = visits_for(request.user)
    visit = get_object_or_404(visits.select_for_update(of=["self"]) if lock else visits, pk=pk)
    require_current(request, revision_of(visit))
    return visit


def _opened(request: StaffRequest, pk: UUID) -> Visit:
    visit = get_object_or_404(visits_for(request.user), pk=pk)
    record_opening(visit, by=request.user)
    return visit
