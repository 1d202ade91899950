"""The content security policy, which depends on what is being sent."""

from contextlib import suppress

from csp.constants import HEADER
from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

# Opened as a page, such a response runs nothing, loads nothing and has an origin of its own.
INERT = "sandbox; default-src 'none'; frame-ancestors 'none'"
# Browsers show a PDF through a viewer that a sandbox would block.
FOR_OUR_PDFS = "script-src 'none'; frame-ancestors 'none'"


class ContentPolicyMiddleware(CSPMiddleware):
    """Pages get the policy in the settings. Everything else is inert, so no upload can act as a page."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        if response.get("Content-Disposition", "").startswith("attachment"):
            response[HEADER] = INERT
        elif kind == "application/pdf":
            response[HEADER] = FOR_OUR_PDFS
        elif kind != "text/html":
            response[HEADER] = INERT
        return super().process_response(request, response)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        # Before Safari 15.4, 'self' left out a site's own websockets, and clinics keep old iPads.
        if not report_only:
            with suppress(DisallowedHost):
                own_sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
                parts.update = {"connect-src": [own_sockets]}
        return parts
