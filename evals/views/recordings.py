import re
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from clinic.auth.credentials import digest_of
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.exceptions import Refused
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import refusals_on
from clinic.web.revisions import require_current
from clinic.web.uploads import FileField
from evals.actions.audio_reviews import confirm_audio_review, note_playing, review_sound
from evals.actions.calls import judge_now
from evals.actions.recordings import attach_recording, name_the_agent
from evals.forms.agents import MAX_UPLOAD_MB
from evals.models import Recording, StoredCall
from evals.presenters.withheld import id_for

# The most that one answer holds. A browser asks again for the rest.
PIECE_BYTES = 512 * 1024
RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})")
LABELS = [f"{side} {number}" for side in ("channel", "speaker") for number in (1, 2)]


class RecordingForm(forms.Form):
    file = FileField(
        label="Recording",
        max_mb=MAX_UPLOAD_MB,
        advice="Save it as MP3 or Ogg.",
        help_text=f"WAV, MP3, Ogg or FLAC, up to {MAX_UPLOAD_MB} MB.",
    )
    agent_label = forms.ChoiceField(
        label="The agent is on",
        required=False,
        choices=[
            ("", "Whichever channel matches the transcript"),
            ("channel 1", "Channel 1 (left)"),
            ("channel 2", "Channel 2 (right)"),
        ],
    )


class SoundForm(forms.Form):
    revision = forms.IntegerField()
    review = forms.ChoiceField(choices=[("confirmed", "Confirm"), ("dismissed", "Dismiss")])


@takes_up_to(megabytes=250)
@for_roles(Role.COMPLIANCE, Role.ADMIN)
def attach(request: StaffRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredCall, pk=pk)
    form = RecordingForm(request.POST, request.FILES) if request.method == "POST" else RecordingForm()
    if form.is_valid():
        with refusals_on(form):
            attach_recording(call=stored, **form.cleaned_data, by=request.user)
            return redirect("call", pk)
    context = {
        "form": form,
        "title": f"Add the recording of call {id_for(stored, request.user)}",
        "action": "Upload",
    }
    return render(request, "components/form_page.html", context)


@for_roles(*OVERSIGHT)
def progress(request: StaffRequest, pk: int) -> HttpResponse:
    """Polled in place of the call's page, which would be audited each time and lose a half-written review."""
    stored = get_object_or_404(StoredCall.objects.defer("content", "result"), pk=pk)
    recording = stored.recordings.defer("outline").first()
    if not recording or (stored.judged_at and recording.status != Recording.Status.WAITING):
        return HttpResponseClientRefresh()
    return render(request, "evals/recording_progress.html", {"recording": recording})


@for_roles(Role.COMPLIANCE)
@never_cache
def audio(request: StaffRequest, pk: int) -> HttpResponse:
    """Django has no ranged responses, and a browser cannot seek without them."""
    recording = _recording_of(pk)
    size = recording.playback.size
    asked = RANGE.fullmatch(request.headers.get("Range", ""))
    first = 0
    last = size - 1
    if asked:
        first = int(asked[1])
        last = min(int(asked[2] or last), last, first + PIECE_BYTES - 1)
    if first > last:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    note_playing(recording=recording, by=request.user)
    with recording.playback.open("rb") as file:
        file.seek(first)
        piece = file.read(last - first + 1)
    headers = {
        "Accept-Ranges": "bytes",
        **({"Content-Range": f"bytes {first}-{last}/{size}"} if asked else {}),
    }
    return HttpResponse(piece, "audio/mpeg", 206 if asked else 200, headers=headers)


@for_roles(Role.COMPLIANCE)
@require_POST
def sound(request: StaffRequest, pk: int, index: int) -> HttpResponse:
    stored = get_object_or_404(StoredCall, pk=pk)
    form = SoundForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("Choose to confirm or dismiss the sound.")
    with _refusal_shown(request):
        review_sound(call=stored, index=index, **form.cleaned_data, by=request.user)
        judge_now(pk)
    return redirect("call", pk)


@for_roles(Role.COMPLIANCE)
@require_POST
def listened(request: StaffRequest, pk: int) -> HttpResponse:
    with _refusal_shown(request):
        confirm_audio_review(recording=_recording_of(pk), by=request.user)
    return redirect("call", pk)


@for_roles(Role.COMPLIANCE)
@require_POST
def agent(request: StaffRequest, pk: int) -> HttpResponse:
    if (label := request.POST.get("label", "")) not in LABELS:
        return HttpResponseBadRequest("Choose a channel or a speaker.")
    require_current(request, side_revision(_recording_of(pk)))
    with _refusal_shown(request):
        name_the_agent(recording=_recording_of(pk), label=label, by=request.user)
    return redirect("call", pk)


def side_revision(recording: Recording) -> dict[str, str]:
    return {"which side is the agent": f"{recording.pk} {digest_of(recording.agent_label)}"}


def _recording_of(call: int) -> Recording:
    if recording := Recording.objects.filter(call=call, status=Recording.Status.READY).first():
        return recording
    raise Http404("This call has no recording.")


@contextmanager
def _refusal_shown(request: StaffRequest) -> Iterator[None]:
    """The call's page shows it beside the sounds, since that part alone is swapped while audio plays."""
    try:
        yield
    except Refused as refusal:
        request.session["sound_refusal"] = str(refusal)
