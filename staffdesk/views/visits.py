from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clinic.access import StaffRequest, for_roles, record_opening
from clinic.rendering import page_of
from clinic.roles import FRONT_DESK, Role
from intake.actions.takeover import why_no_chat
from intake.queries import visits_for
from staffdesk import worklists
from staffdesk.chart.record import why_no_export
from staffdesk.models import DeskSettings
from staffdesk.presenters.answers import answer_rows, correction_rows, signed_as
from staffdesk.queries import latest_round

MOST_FOUND = 100


@for_roles(*FRONT_DESK)
def visits(request: StaffRequest) -> HttpResponse:
    """A search is posted, to keep a patient's name out of addresses and the browser's history."""
    if text := request.POST.get("search", "").replace("\0", "").strip()[:100]:
        found = worklists.rows_of(request.user, worklists.search(request.user, text)[: MOST_FOUND + 1])
        context = {"search": text, "visits": found[:MOST_FOUND], "more": len(found) > MOST_FOUND}
        return render(request, "staffdesk/visits.html", context)
    rows = worklists.not_in_chart if "not-in-chart" in request.GET else visits_for
    page = page_of(request, rows(request.user))
    listed = worklists.rows_of(request.user, cast(QuerySet, page.object_list))
    return render(request, "staffdesk/visits.html", {"page": page, "visits": listed})


@for_roles(*FRONT_DESK)
def visit(request: StaffRequest, pk: UUID) -> HttpResponse:
    shown = get_object_or_404(worklists.listed_visits(request.user), pk=pk)
    # Waiting on a delivery shows nothing of the patient, so it is not another opening.
    if request.headers.get("HX-Request"):
        return render(request, "staffdesk/delivery.html", {"delivery": shown.deliveries.first()})
    record_opening(shown, by=request.user)
    answers = answer_rows(shown)
    context = {
        "visit": shown,
        "answers": answers,
        "all_answers": "\n".join(f"{row.label}: {row.exported}" for row in answers if row.answer),
        "corrections": correction_rows(shown),
        "signer": signed_as(shown, shown.consent) if hasattr(shown, "consent") and answers else "",
        "flags": shown.flags.select_related("settled_by", "asked_by"),
        "alerts": shown.escalations.select_related("acknowledged_by", "resolved_by").prefetch_related(
            latest_round()
        ),
        "said": shown.messages.select_related("author"),
        "delivery": shown.deliveries.first(),
        "can_send": bool(DeskSettings.current().fhir_url),
        "can_chat": not why_no_chat(shown),
        "no_export": why_no_export(shown),
        "is_nurse": request.user.holds(Role.NURSE),
    }
    return render(request, "staffdesk/visit.html", context)
