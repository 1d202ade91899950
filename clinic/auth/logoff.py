"""Automatic logoff. Only what a person does counts as activity: a page refreshing itself does not."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from clinic.auth.permissions import record_account_event
from clinic.database.clock import CLOCK
from clinic.models import Clinic, Person

ACTIVE_AT = "active_at"
# Saves a write on most requests. Pages count down from the stored time, so the warning is still on time.
NOTED_EVERY_SECONDS = 45


@receiver(user_logged_in)
def start_idle_clock(request: HttpRequest, **details: Any) -> None:
    request.session[ACTIVE_AT] = timezone.now().timestamp()


def seconds_left(session: SessionBase) -> int:
    return max(0, round(Clinic.objects.get().logoff_minutes * 60 - _idle_seconds(session)))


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
        return response

    return middleware


def _idle_seconds(session: SessionBase) -> float:
    return timezone.now().timestamp() - session.get(ACTIVE_AT, 0)
