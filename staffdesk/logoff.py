"""Automatic logoff. Only what a person does counts as activity: a page refreshing itself does not."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY, logout
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from clinic.access import record_account_event
from clinic.actions.restores import WAITING
from clinic.clock import CLOCK
from clinic.models import Person
from clinic.roles import FRONT_DESK, Role
from intake.actions.takeover import hand_back_chats
from staffdesk.listeners import ALARM_COOKIE, ALARM_LIFE, alarm_token
from staffdesk.models import DeskSettings

ACTIVE_AT = "active_at"
# Saves a write on most requests. Pages count down from the stored time, so the warning is still on time.
NOTED_EVERY_SECONDS = 45


def start_idle_clock(request: HttpRequest, **details: Any) -> None:
    request.session[ACTIVE_AT] = timezone.now().timestamp()


def leave_chats(user: Person | None, **details: Any) -> None:
    if user:
        hand_back_chats(of=user)


def seconds_left(session: SessionBase) -> int:
    return max(0, round(DeskSettings.current().logoff_minutes * 60 - _idle_seconds(session)))


def log_off_when_idle(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.session.session_key:
            CLOCK.correct_deadlines()
        from_htmx = "HX-Request" in request.headers
        if isinstance(request.user, Person):
            is_polling = from_htmx and request.method == "GET"
            if not seconds_left(request.session):
                record_account_event(request.user, "logged off when idle", by=None)
                logout(request)
                if not from_htmx:
                    messages.info(request, "You were logged off because nothing was pressed for a while.")
            elif not is_polling and _idle_seconds(request.session) > NOTED_EVERY_SECONDS:
                start_idle_clock(request)
        response = get_response(request)
        if from_htmx and response.get("Location", "").startswith(reverse("sign_in")):
            # htmx would follow the redirect, and draw the sign-in page inside the old one.
            return HttpResponse(status=401)
        _keep_alarm_cookie(request, response)
        _hold_back_after_a_restore(request, response)
        return response

    return middleware


def _hold_back_after_a_restore(request: HttpRequest, response: HttpResponse) -> None:
    """The session of anyone but an admin ends before it is saved. The desk keeps its alarm cookie."""
    person = request.user
    if (
        getattr(request, "awaits_confirmation", False)
        and isinstance(person, Person)
        and not person.holds(Role.ADMIN)
    ):
        logout(request)
        messages.warning(request, WAITING)
        if response.has_header("Location"):
            response["Location"] = reverse("alarm" if person.holds(*FRONT_DESK) else "sign_in")


def _idle_seconds(session: SessionBase) -> float:
    return timezone.now().timestamp() - session.get(ACTIVE_AT, 0)


def _keep_alarm_cookie(request: HttpRequest, response: HttpResponse) -> None:
    person = request.user
    # An API token also sets `request.user`, and must not buy a cookie that outlives it.
    in_session = str(person.pk) == request.session.get(SESSION_KEY)
    left_for_good = request.method == "POST" and request.path in (reverse("sign_out"), reverse("pair"))
    if left_for_good and response.status_code == 302:
        response.delete_cookie(ALARM_COOKIE)
    elif in_session and isinstance(person, Person) and person.holds(*FRONT_DESK):
        options: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": request.is_secure()}
        response.set_cookie(ALARM_COOKIE, alarm_token(person), max_age=ALARM_LIFE, **options)
