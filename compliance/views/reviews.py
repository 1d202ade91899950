from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clinic.auth.credentials import digest_of
from clinic.auth.permissions import StaffRequest, for_roles, record_opening, require
from clinic.auth.releases import may_read
from clinic.auth.roles import OVERSIGHT, Role
from clinic.queries import clinic_today
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import form_page, page_of, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.cadences import issue_calendar_feed, save_cadence
from compliance.actions.reviews import complete_review
from compliance.actions.samples import draw_sample, unread_in_sample
from compliance.forms.reviews import CadenceForm, ReviewForm
from compliance.gate.criteria import drills_are_recent
from compliance.gate.red_flags import awaiting_clinician
from compliance.models import Attachment, Cadence, CalendarFeed, Review
from compliance.models.reviews import NEW_RELEASE
from compliance.presenters.calendar_feed import calendar_text
from compliance.queries import completed_reviews, reviews_with_states
from intake.queries import live_version

READERS = (*OVERSIGHT, Role.NURSE)


@for_roles(*READERS)
def reviews(request: StaffRequest) -> HttpResponse:
    context = {
        "reviews": reviews_with_states(),
        "stopped": Cadence.objects.filter(is_active=False),
        "page": page_of(request, completed_reviews()),
        "awaiting_clinician": awaiting_clinician(),
    }
    return render(request, "compliance/reviews.html", context)


@takes_up_to(megabytes=100)
@for_roles(*READERS)
def review(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Review, pk=pk)
    cadence = shown.cadence
    posted = request.method == "POST"
    if posted:
        require(request.user, Role(cadence.role))
    form = ReviewForm(*([request.POST, request.FILES] if posted else []), review=shown)
    if can_save(request, form, {"Checklist": cadence.checklist}):
        with refusals_on(form):
            following = complete_review(review=shown, **form.cleaned_data, by=request.user)
            messages.success(request, f"Recorded. The next one is due on {following.due_on:%b %-d, %Y}.")
            return redirect("reviews")
    theirs = request.user.holds(cadence.role) and cadence.key != NEW_RELEASE
    if theirs:
        draw_sample(review=shown, by=request.user)
    context = {
        "review": shown,
        "state": shown.state_on(clinic_today()),
        "form": form if posted or (theirs and not shown.completed_at) else None,
        "sample": shown.sample.select_related("system").defer("content", "result"),
        "unread": set(unread_in_sample(shown).values_list("pk", flat=True)),
        "attachments": shown.attachments.defer("content"),
        "drills": drills_are_recent() if cadence.key == "drill" else None,
        "live": live_version(),
        "oversees": request.user.holds(*OVERSIGHT),
    }
    return render(request, "compliance/review.html", context)


@for_roles(*READERS)
def attachment(request: StaffRequest, pk: int) -> HttpResponseBase:
    file = get_object_or_404(Attachment, pk=pk)
    if not may_read(file.words, request.user):
        raise PermissionDenied("A compliance officer has not released this file.")
    record_opening(file, by=request.user)
    # Always a download, so that an attached page never runs as this site.
    return FileResponse(
        BytesIO(file.content), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )


@for_roles(Role.COMPLIANCE)
def edit_cadence(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    form = CadenceForm(request.POST or None, instance=get_object_or_404(Cadence, pk=pk) if pk else None)
    if can_save(request, form):
        with refusals_on(form):
            save_cadence(cadence=form.instance, by=request.user)
            return redirect("reviews")
    return form_page(request, form, title=f"{'Change' if pk else 'Add'} a recurring review", action="Save")


@for_roles(*READERS)
def subscribe(request: StaffRequest) -> HttpResponse:
    address = None
    if request.method == "POST":
        address = request.build_absolute_uri(
            reverse("review_calendar", args=[issue_calendar_feed(by=request.user)])
        )
    return render(request, "compliance/calendar.html", {"address": address})


@login_not_required
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    if not get_object_or_404(CalendarFeed, digest=digest_of(token)).person.holds(*READERS):
        raise Http404
    return HttpResponse(
        calendar_text(request.build_absolute_uri), content_type="text/calendar; charset=utf-8"
    )
