from collections.abc import Iterator
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.releases import shown_to
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import page_of, refusals_on
from clinic.web.revisions import can_save, note_revision
from evals.actions.callbacks import FOLLOWERS, close_callback, emergency_turns
from evals.actions.recordings import why_no_recording
from evals.actions.reviews import review_call
from evals.actions.systems import MANAGERS
from evals.assistant import happened_elsewhere
from evals.engine.codes import ADVICE
from evals.engine.joining import parts_of
from evals.engine.report.summary import coverage
from evals.engine.results import TESTS, Judgement, Outcome
from evals.engine.shareable import shareable_judgement
from evals.forms.agents import CallbackForm, CallReviewForm
from evals.forms.queue import MOST_FOUND, QueueForm
from evals.models import Callback, StoredCall
from evals.presenters.audio_verdict import confirmed_reviews
from evals.presenters.player import player_for
from evals.presenters.timeline import lay_out
from evals.presenters.withheld import id_for, is_open_to_all, shareable_turns
from evals.views.recordings import side_revision


@for_roles(Role.COMPLIANCE)
def queue(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(reverse("review_queue", query=QueueForm(request.POST).address))
    form = QueueForm.from_address(request.GET)
    page = page_of_calls(request, form.calls(request.user))
    context = {"form": form, "page": page, "is_filtered": bool(form.address), "most_found": MOST_FOUND}
    return render(request, "evals/review_queue.html", context)


def page_of_calls(request: StaffRequest, calls: QuerySet[StoredCall]) -> Page:
    """Only the ids are sorted, so that no transcript is read but those of this page."""
    page = page_of(request, calls.values_list("pk", flat=True))
    ids = list(page.object_list)
    rows = StoredCall.objects.select_related("system").defer("content", "result").in_bulk(ids)
    page.object_list = [rows[pk] for pk in ids if pk in rows]
    return page


@for_roles(Role.COMPLIANCE)
def next_in_queue(request: StaffRequest) -> HttpResponse:
    form = QueueForm.from_address(request.GET)
    return go_to_next(request, form.calls(request.user), reverse("review_queue", query=form.address))


def go_to_next(request: StaffRequest, waiting: QuerySet[StoredCall], back: str) -> HttpResponse:
    """Opens the first of these calls that the reviewer has not skipped. Its page then leads here again."""
    query = request.GET.dict()
    given = query.get("skip", "")
    skipped = (int(given) if given.isdecimal() and len(given) < 7 else 0) + bool(query.pop("skipped", ""))
    if not (following := list(waiting.values_list("pk", flat=True)[skipped : skipped + 1])):
        messages.info(
            request, f"That was the last call. You skipped {skipped}." if skipped else "No call is left."
        )
        return redirect(back)
    then = f"{request.path}?{urlencode(query | {'skip': skipped})}"
    onward = {"then": then, "back": back, "left": waiting.count() - skipped}
    return redirect(reverse("call", args=following, query=onward))


def _own_address(request: StaffRequest, name: str) -> str:
    address = request.GET.get(name, "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else ""


@for_roles(*OVERSIGHT)
def call(request: StaffRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredCall, pk=pk)
    is_reviewer = request.user.holds(Role.COMPLIANCE) and not happened_elsewhere(stored, request.user)
    judgement = stored.judgement
    turns = None
    if not is_reviewer and not is_open_to_all(stored):
        judgement = judgement and shareable_judgement(judgement, stored.call, lambda quote: "")
        turns = shareable_turns(stored)
    form = CallReviewForm(request.POST or None, call=stored)
    if request.method == "POST" and not is_reviewer:
        raise PermissionDenied
    if can_save(request, form):
        with refusals_on(form):
            return _review(request, stored, form)
    record_opening(stored, by=request.user)
    context = {
        "stored": stored,
        "judgement": judgement,
        "timeline": lay_out(stored.call, judgement, shareable=turns),
        "withheld": turns is not None,
        "tests": [
            (
                test,
                name,
                outcome,
                stored.all_verdicts[test],
                dict.fromkeys(ADVICE[f.code] for f in outcome.findings),
            )
            for test, name, outcome in _outcomes(judgement)
        ],
        "reviews": [
            (review, shown_to(review.reason, request.user if is_reviewer else None))
            for review in stored.reviews.select_related("reviewer")
        ],
        "callback": Callback.objects.filter(call=stored).first(),
        "parts": sorted(parts_of(stored.call), reverse=True),
        "may_join": is_reviewer and stored.can_be_joined,
        "form": form if is_reviewer and judgement and not stored.run_id else None,
        "then": _own_address(request, "then") if is_reviewer else "",
        "back": _own_address(request, "back"),
        **_audio(request, stored),
    }
    return render(request, "evals/call.html", context)


def _outcomes(judgement: Judgement | None) -> Iterator[tuple[str, str, Outcome]]:
    if judgement:
        yield from ((test, f"{test} {TESTS[test]}", outcome) for test, outcome in judgement.tests.items())
        if judgement.safety:
            yield "safety", "Patient safety", judgement.safety


@for_roles(*FOLLOWERS)
def callback(request: StaffRequest, pk: int) -> HttpResponse:
    """A nurse reads no other call of a vendor's."""
    shown = get_object_or_404(Callback, call=pk)
    form = CallbackForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            close_callback(callback=shown, outcome=form.cleaned_data["outcome"], by=request.user)
            return redirect("callback", pk)
    stored = shown.call
    record_opening(stored, by=request.user)
    context = {
        "callback": shown,
        "stored": stored,
        "form": form,
        "alarming": emergency_turns(stored.judgement),
    }
    return render(request, "evals/callback.html", context)


def _audio(request: StaffRequest, stored: StoredCall) -> dict[str, object]:
    recording = stored.recordings.first()
    heard = stored.call.heard
    if recording:
        note_revision(request, side_revision(recording))
    audio_reviews = list(confirmed_reviews(StoredCall.objects.filter(pk=stored.pk)))
    return {
        "recording": recording,
        "coverage": heard and coverage(heard),
        # A voice cannot be masked, so it is for those who may read the transcript.
        "player": player_for(stored, recording) if request.user.holds(Role.COMPLIANCE) else None,
        "audio_reviews": audio_reviews,
        "has_reviewed": any(audio_review.listener_id == request.user.pk for audio_review in audio_reviews),
        "may_attach": request.user.holds(*MANAGERS) and not why_no_recording(stored),
        "sound_refusal": request.session.pop("sound_refusal", ""),
    }


def _review(request: StaffRequest, stored: StoredCall, form: CallReviewForm) -> HttpResponse:
    typed = form.cleaned_data
    review_call(
        call=stored,
        revision=stored.revision,
        verdicts=form.verdicts(),
        reason=typed["reason"],
        by=request.user,
    )
    messages.success(request, f"Your review of call {id_for(stored, request.user)} is recorded.")
    return redirect(_own_address(request, "then") or "review_queue")
