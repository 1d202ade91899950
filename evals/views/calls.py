from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import page_of, refusals_on
from clinic.web.revisions import can_save, note_revision
from evals.actions.recordings import why_no_recording
from evals.actions.reviews import review_call
from evals.actions.systems import MANAGERS
from evals.assistant import happened_elsewhere
from evals.engine.codes import ADVICE
from evals.engine.report.summary import coverage
from evals.engine.results import TESTS
from evals.engine.shareable import shareable_judgement
from evals.forms.agents import CallReviewForm
from evals.models import StoredCall
from evals.presenters.audio_verdict import confirmed_reviews
from evals.presenters.player import player_for
from evals.presenters.timeline import lay_out
from evals.presenters.withheld import id_for, is_open_to_all, shareable_turns
from evals.queries import review_queue
from evals.views.recordings import side_revision


@for_roles(Role.COMPLIANCE)
def queue(request: StaffRequest) -> HttpResponse:
    waiting = review_queue().select_related("system").defer("content", "result")
    return render(request, "evals/review_queue.html", {"page": page_of(request, waiting)})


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
    outcomes = judgement.tests.items() if judgement else ()
    context = {
        "stored": stored,
        "judgement": judgement,
        "timeline": lay_out(stored.call, judgement, shareable=turns),
        "withheld": turns is not None,
        "tests": [
            (
                test,
                TESTS[test],
                outcome,
                stored.verdicts[test],
                dict.fromkeys(ADVICE[f.code] for f in outcome.findings),
            )
            for test, outcome in outcomes
        ],
        "reviews": stored.reviews.select_related("reviewer"),
        "form": form if is_reviewer and judgement and not stored.run_id else None,
        **_audio(request, stored),
    }
    return render(request, "evals/call.html", context)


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
    verdicts = {test: typed[test] for test in TESTS}
    review_call(
        call=stored, revision=stored.revision, verdicts=verdicts, reason=typed["reason"], by=request.user
    )
    messages.success(request, f"Your review of call {id_for(stored, request.user)} is recorded.")
    return redirect("review_queue")
