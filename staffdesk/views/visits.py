from typing import cast
from uuid import UUID

from cryptography.fernet import InvalidToken
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clinic.access import StaffRequest, for_roles, record_opening
from clinic.credentials import decrypt, encrypt
from clinic.rendering import page_of
from clinic.roles import FRONT_DESK, Role
from clinic.web.revisions import note_revision
from intake.actions.takeover import why_no_chat
from intake.queries import visits_for
from staffdesk import worklists
from staffdesk.chart.record import why_no_export
from staffdesk.models import DeskSettings
from staffdesk.presenters.answers import answer_rows, correction_rows, revision_of, signed_as
from staffdesk.queries import latest_round

MOST_FOUND = 100


@for_roles(*FRONT_DESK)
def visits(request: StaffRequest) -> HttpResponse:
    """A search is posted and comes back encrypted, so that no name is in an address and Back still works."""
    if request.method == "POST":
        typed = request.POST.get("search", "").replace("\0", "").strip()[:100]
        return redirect(reverse("visits", query={"q": encrypt(typed, salt=f"search {request.user.pk}")}))
    if text := _searched_for(request):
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
    note_revision(request, revision_of(shown))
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


def _searched_for(request: StaffRequest) -> str:
    try:
        return decrypt(request.GET.get("q", ""), salt=f"search {request.user.pk}")
    except (InvalidToken, ValueError):
        return ""
