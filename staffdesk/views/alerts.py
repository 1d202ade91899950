from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from clinic.auth.logoff import seconds_left, start_idle_clock
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import EVERYONE, FRONT_DESK
from clinic.exceptions import Refused
from clinic.web.pages import page_of
from intake.actions.escalations import acknowledge_escalation, keep_working_on, resolve_escalation
from intake.dialogue.parsers.contacts import phones_to_call
from intake.models import Escalation
from intake.queries import alerts_for
from staffdesk.actions.faults import silence_faults
from staffdesk.auth import alarm_mode
from staffdesk.paging.routes import ALL_STAFF
from staffdesk.queries import callbacks_for


@for_roles(*FRONT_DESK)
@require_POST
def answer_alert(request: StaffRequest, reference: str, verb: str) -> HttpResponse:
    alert = get_object_or_404(alerts_for(request.user), reference=reference)
    from_a_card = request.headers.get("HX-Request")
    try:
        if verb == "resolve":
            resolve_escalation(escalation=alert, outcome=request.POST.get("outcome", ""), by=request.user)
        elif verb == "keep":
            keep_working_on(escalation=alert, by=request.user)
        else:
            acknowledge_escalation(escalation=alert, by=request.user, in_person="in_person" in request.POST)
    except Refused as refusal:
        if "from_queue" in request.POST:
            raise
        return render(request, "components/notice.html", {"text": refusal, "level": "warning"})
    if verb == "resolve" and "from_queue" in request.POST:
        messages.success(request, f"{reference} is resolved.")
    # The socket redraws the card. Staying on the page keeps the alarm connected and allowed to sound.
    return (
        HttpResponse() if from_a_card else redirect("callbacks" if "from_queue" in request.POST else "desk")
    )


@for_roles(*FRONT_DESK)
def callbacks(request: StaffRequest) -> HttpResponse:
    owed = callbacks_for(request.user).select_related("visit", "acknowledged_by")
    page = page_of(request, owed)
    for alert in page:
        promised = alert.visit.state.get("callback_number") or alert.phone
        given = [promised, *reversed(phones_to_call(alert.words)), alert.phone]
        alert.numbers = list(dict.fromkeys(filter(None, given)))
    context = {"page": page, "outcomes": Escalation.Outcome.choices, "now": timezone.now()}
    return render(request, "staffdesk/callbacks.html", context)


@for_roles(*ALL_STAFF)
@require_POST
def silence(request: StaffRequest) -> HttpResponse:
    silence_faults(by=request.user)
    return HttpResponse(status=204)


@login_not_required
def alarm_view(request: HttpRequest) -> HttpResponse:
    mode = alarm_mode(request)
    if mode == "logged-off":
        return render(request, "staffdesk/alarm.html")
    return redirect("desk" if mode == "desk" else "sign_in")


@for_roles(*EVERYONE)
def session(request: StaffRequest) -> HttpResponse:
    """A page asks how long is left before logoff, or posts that its person is typing or clicking."""
    if request.method == "POST":
        start_idle_clock(request)
    return JsonResponse({"seconds_left": seconds_left(request.session)})
