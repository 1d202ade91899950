from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from clinic.access import StaffRequest, for_roles, record_opening
from clinic.roles import FRONT_DESK
from intake.models import Visit
from intake.queries import visits_for
from staffdesk.actions.charting import mark_called_in, mark_entered, mark_left, send_to_chart
from staffdesk.chart.bundle import FHIR_JSON, bundle_of
from staffdesk.chart.summary import summary_of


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
    send_to_chart(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    return redirect("visit", pk)


@for_roles(*FRONT_DESK)
@require_POST
def entered(request: StaffRequest, pk: UUID) -> HttpResponse:
    mark_entered(visit=get_object_or_404(visits_for(request.user), pk=pk), by=request.user)
    messages.success(request, "The visit is marked as entered in the chart.")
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


def _opened(request: StaffRequest, pk: UUID) -> Visit:
    visit = get_object_or_404(visits_for(request.user), pk=pk)
    record_opening(visit, by=request.user)
    return visit
