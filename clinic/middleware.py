from collections.abc import Callable
from typing import Any

from auditlog.context import auditlog_value
from auditlog.middleware import AuditlogMiddleware
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from clinic.errors import Refused
from clinic.queries import current_clinic
from clinic.visitors import address_of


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
    """Shows times in the clinic's zone, keeps pages out of caches, and explains a refused action."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        clinic = current_clinic()
        with timezone.override(clinic.zone if clinic else None):
            response = self.get_response(request)
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        messages.warning(request, str(exception))
        came_from = request.headers.get("Referer", "")
        return redirect(
            came_from if url_has_allowed_host_and_scheme(came_from, request.get_host()) else "home"
        )
