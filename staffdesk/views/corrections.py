from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.access import StaffRequest, for_roles, record_opening
from clinic.rendering import refusals_on
from clinic.roles import FRONT_DESK, Role
from clinic.web.revisions import can_save
from intake.actions.corrections import release_words, undo_correction
from intake.forms.answers import CorrectionForm
from intake.models import Answer, Correction
from intake.queries import visits_for
from staffdesk.presenters.answers import removed_by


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
