from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import FRONT_DESK
from clinic.web.pages import refusals_on
from clinic.web.revisions import note_revision, require_current
from intake.actions.takeover import hand_back, take_over, why_no_chat, write_to_patient
from intake.dialogue.state import MAX_TEXT
from intake.queries import visits_for
from staffdesk.queries import may_be_unsafe


class MessageForm(forms.Form):
    text = forms.CharField(
        label="Your message",
        max_length=MAX_TEXT,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )


class SinceForm(forms.Form):
    turn = forms.IntegerField(min_value=0, max_value=2**31)


@for_roles(*FRONT_DESK)
def chat(request: StaffRequest, pk: UUID) -> HttpResponse:
    visit = get_object_or_404(visits_for(request.user), pk=pk)
    revision = {"who has the chat": visit.taken_over_by_id}
    note_revision(request, revision)
    if "join" in request.POST:
        take_over(visit=visit, by=request.user)
        return redirect("chat", pk)
    form = MessageForm(request.POST or None)
    if "hand_back" in request.POST:
        if not request.POST.get("text", "").strip():
            if visit.taken_over_by_id:
                require_current(request, revision)
            hand_back(visit=visit, by=request.user)
            return redirect("chat", pk)
        form.add_error(None, "Your message has not been sent. Send it, or clear it, before you hand back.")
    elif form.is_valid():
        with refusals_on(form):
            write_to_patient(visit=visit, **form.cleaned_data, by=request.user)
            return redirect("chat", pk)
    record_opening(visit, by=request.user)
    context = {
        "visit": visit,
        "form": form,
        "said": visit.messages.filter(turn__lte=visit.turns).select_related("author"),
        "no_chat": why_no_chat(visit),
        "discreet": visits_for(request.user).filter(may_be_unsafe("pk"), pk=pk).exists(),
    }
    return render(request, "staffdesk/chat.html", context)


@for_roles(*FRONT_DESK)
def since(request: StaffRequest, pk: UUID) -> HttpResponse:
    """Only what is new, so that a screen reader hears each message once and typing is not disturbed."""
    visit = get_object_or_404(visits_for(request.user), pk=pk)
    form = SinceForm(request.GET)
    if not form.is_valid():
        return HttpResponse("Give the last turn that you have.", status=400)
    state = f"{visit.taken_over_by_id}-{bool(why_no_chat(visit))}"
    # Reloading would lose a message that is being typed. Sending it says what has changed.
    if request.GET.get("state") != state and not request.headers.get("X-Typing"):
        return HttpResponse(headers={"HX-Refresh": "true"})
    said = visit.messages.filter(turn__gt=form.cleaned_data["turn"], turn__lte=visit.turns)
    if not said:
        return HttpResponse(status=204)
    record_opening(visit, by=request.user)
    return render(
        request, "staffdesk/chat_since.html", {"visit": visit, "said": said, "no_chat": why_no_chat(visit)}
    )
