from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clinic.auth.credentials import digest_of
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.queries import clinic_today
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import form_page, page_of, refusals_on
from clinic.web.revisions import can_save
from compliance.actions.cadences import issue_calendar_feed, save_cadence
from compliance.actions.reviews import complete_review, hand_over_review
from compliance.actions.samples import draw_sample
from compliance.forms.reviews import CadenceForm, HandOverForm, ReviewForm
from compliance.gate.red_flags import awaiting_clinician
from compliance.models import Cadence, CalendarFeed, Review
from compliance.models.reviews import NEW_RELEASE, REVIEWERS
from compliance.presenters.calendar_feed import calendar_text
from compliance.presenters.review_figures import figures_of
from compliance.queries import completed_reviews, reviews_with_states, unread_in_sample
from evals.views.calls import go_to_next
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
    theirs = shown.can_be_done_by(request.user)
    if (posted := request.method == "POST") and not theirs:
        raise PermissionDenied(f"This review is for {shown.owner_name}.")
    form = ReviewForm(*([request.POST, request.FILES] if posted else []), review=shown, by=request.user)
    if can_save(request, form, {"Checklist": cadence.checklist}):
        with refusals_on(form):
            following = complete_review(review=shown, **form.completion(), by=request.user)
            form.release_if_ticked()
            messages.success(request, f"Recorded. The next one is due on {following.due_on:%b %-d, %Y}.")
            return redirect("review", pk)
    if theirs:
        draw_sample(review=shown, by=request.user)
    is_pending = not shown.completed_at
    context = {
        "review": shown,
        "state": shown.state_on(clinic_today()),
        "form": form if posted or (theirs and is_pending) else None,
        "figures": figures_of(shown) if is_pending else shown.figures,
        "sample": shown.sample.select_related("system").defer("content", "result").order_by("pk"),
        "unread": set(unread_in_sample(shown).values_list("pk", flat=True)),
        "attachments": shown.attachments.defer("content"),
        "live": live_version(),
        "oversees": request.user.holds(*OVERSIGHT),
        "can_hand_over": is_pending
        and cadence.key != NEW_RELEASE
        and (theirs or request.user.holds(Role.COMPLIANCE)),
    }
    return render(request, "compliance/review.html", context)


@for_roles(Role.COMPLIANCE)
def next_in_sample(request: StaffRequest, pk: int) -> HttpResponse:
    unread = unread_in_sample(get_object_or_404(Review, pk=pk)).order_by("pk")
    return go_to_next(request, unread, reverse("review", args=[pk]))


@for_roles(*REVIEWERS)
def hand_over(request: StaffRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Review, pk=pk)
    form = HandOverForm(request.POST or None, review=shown, by=request.user)
    if can_save(request, form, {"Owner": shown.owner_name}):
        with refusals_on(form):
            hand_over_review(review=shown, **form.cleaned_data, by=request.user)
            messages.success(request, f"{form.cleaned_data['colleague']} has been told.")
            return redirect("review", pk)
    lead = (
        f"This is only for the one that is due on {shown.due_on:%b %-d}. Later ones keep their usual owner."
    )
    return form_page(request, form, title=f"Hand over: {shown}", lead=lead, action="Hand it over")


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
