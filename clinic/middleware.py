from collections.abc import Callable
from typing import Any

from auditlog.context import auditlog_value
from auditlog.middleware import AuditlogMiddleware
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from clinic.actions.restores import WAITING
from clinic.auth.known_browsers import address_of
from clinic.auth.roles import FRONT_DESK, Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import current_clinic

OPEN_AFTER_A_RESTORE = {
    *("sign_in", "second_step", "forgot_password", "join", "sign_out", "session", "confirm_access"),
    # The help buttons, and the alarm view that they ring, which shows nothing about any patient.
    *("tablet", "names", "alarm"),
    *("health", "metrics", "webhook"),
}


class AuditMiddleware(AuditlogMiddleware):
    """The library's own believes any X-Forwarded-For header, so a visitor could choose what is recorded."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # The library leaves its context behind, and later work on this thread would be logged under nobody.
        restore = auditlog_value.set({})
        try:
            return super().__call__(request)
        finally:
            auditlog_value.reset(restore)

    def get_extra_data(self, request: HttpRequest) -> dict[str, Any]:
        address = address_of(request)
        return {"actor": self._get_actor(request), "remote_addr": address and str(address)}


class ClinicMiddleware:
    """Sets the clinic's zone, keeps pages out of caches, explains a refusal, and shuts a restored site."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        clinic = current_clinic()
        request.awaits_confirmation = bool(clinic and clinic.restored_from)  # type: ignore[attr-defined]
        with timezone.override(clinic.zone if clinic else None):
            response = self.get_response(request)
        add_never_cache_headers(response)
        if request.awaits_confirmation:  # type: ignore[attr-defined]
            self._sign_out_all_but_admins(request, response)
        return response

    def _sign_out_all_but_admins(self, request: HttpRequest, response: HttpResponse) -> None:
        """The session ends before it is saved. The desk keeps the alarm cookie that it was just given."""
        person = request.user
        if isinstance(person, Person) and not person.holds(Role.ADMIN):
            logout(request)
            messages.warning(request, WAITING)
            if response.has_header("Location"):
                response["Location"] = reverse("alarm" if person.holds(*FRONT_DESK) else "sign_in")

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        match = request.resolver_match
        if not request.awaits_confirmation or (match and match.url_name in OPEN_AFTER_A_RESTORE):  # type: ignore[attr-defined]
            return None
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": WAITING}, status=403)
        # Only an admin's session lasts.
        return redirect("confirm_access" if request.user.is_authenticated else "sign_in")

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        messages.warning(request, str(exception))
        came_from = request.headers.get("Referer", "")
        return redirect(
            came_from if url_has_allowed_host_and_scheme(came_from, request.get_host()) else "home"
        )
