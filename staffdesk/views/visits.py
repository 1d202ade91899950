from typing import cast
from uuid import UUID

from cryptography.fernet import InvalidToken
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clinic.auth.credentials import decrypt, encrypt
from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import FRONT_DESK, Role
from clinic.web.pages import page_of, refusals_on
from clinic.web.revisions import can_save, note_revision
from intake.actions.corrections import release_words, undo_correction
from intake.actions.takeover import why_no_chat
from intake.forms.answers import CorrectionForm
from intake.models import Answer, Correction
from intake.queries import visits_for
from staffdesk.chart.record import why_no_export
from staffdesk.models import DeskSettings
from staffdesk.presenters import board
from staffdesk.presenters.answers import answer_rows, correction_rows, removed_by, revision_of, signed_as
from staffdesk.queries import latest_round

MOST_FOUND = 100


@for_roles(*FRONT_DESK)
def visits(request: StaffRequest) -> HttpResponse:
    """A search is posted and comes back encrypted, so that no name is in an address and Back still works."""
    if request.method == "POST":
        typed = request.POST.get("search", "").replace("\0", "").strip()[:100]
        return redirect(reverse("visits", query={"q": encrypt(typed, salt=f"search {request.user.pk}")}))
    if text := _searched_for(request):
        found = board.rows_of(request.user, board.search(request.user, text)[: MOST_FOUND + 1])
        context = {"search": text, "visits": found[:MOST_FOUND], "more": len(found) > MOST_FOUND}
        return render(request, "staffdesk/visits.html", context)
    rows = board.not_in_chart if "not-in-chart" in request.GET else visits_for
    page = page_of(request, rows(request.user))
    listed = board.rows_of(request.user, cast(QuerySet, page.object_list))
    return render(request, "staffdesk/visits.html", {"page": page, "visits": listed})


@for_roles(*FRONT_DESK)
def visit(request: StaffRequest, pk: UUID) -> HttpResponse:
    shown = get_object_or_404(board.listed_visits(request.user), pk=pk)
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


@for_roles(*FRONT_DESK)
def correct(request: StaffRequest, pk: UUID, key: str) -> HttpResponse:
    visit = get_object_or_404(visits_for(request.user), pk=pk, text_removed_at=None)
    if key not in visit.script.by_key:
        raise Http404
    form = CorrectionForm(request.POST or None, visit=visit, key=key)
    if can_save(request, form):
        with refusals_on(form):
            report_correction(request, form, form.save(by=request.user))
            return redirect("visit", pk)
    record_opening(visit, by=request.user)
    context = {"visit": visit, "form": form, "answer": visit.answers.filter(question=key).first()}
    return render(request, "staffdesk/correct.html", context)


def report_correction(request: StaffRequest, form: CorrectionForm, correction: Correction | None) -> None:
    label = form.question.label["en"]
    if not correction:
        messages.success(request, f"{label} already says that.")
        return
    # A message can be kept in a cookie, so it names questions and no values.
    removed = "".join(
        f" {other} no longer applies, and was taken out." for other, _ in removed_by(correction)
    )
    messages.success(request, f"{label} is corrected.{removed} It can be undone on the visit's page.")


@for_roles(*FRONT_DESK)
@require_POST
def undo(request: StaffRequest, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=pk, visit__in=visits_for(request.user))
    undo_correction(correction=correction, by=request.user)
    messages.success(request, "The correction is undone.")
    return redirect("visit", correction.visit_id)


@for_roles(Role.NURSE)
@require_POST
def release(request: StaffRequest, pk: UUID, key: str) -> HttpResponse:
    answer = get_object_or_404(Answer, visit=pk, visit__in=visits_for(request.user), question=key)
    released = "release" in request.POST
    release_words(answer=answer, seen=request.POST.get("seen", ""), released=released, by=request.user)
    messages.success(request, "The words will go into exports." if released else "The words are withheld.")
    return redirect("visit", pk)
