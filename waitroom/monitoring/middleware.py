import logging
from collections.abc import Callable
from time import monotonic

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from clinic.web.csp import INERT
from waitroom.monitoring.views import health, metrics

logger = logging.getLogger(__name__)
PAGE_SECONDS = Histogram(
    "waitroom_request_seconds", "HTTP requests.", ["status"], buckets=(0.03, 0.1, 0.3, 1, 3, 10)
)
SLOW_SECONDS = 5
# A monitor asks by number over plain HTTP, and needs its answer most when the database is down. So these come
# before the host check, the redirect to HTTPS and the session.
_FIRST = {"/healthz": health, "/metrics": metrics}


def monitor(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        if view := _FIRST.get(request.path_info):
            response = view(request)
            response["Content-Security-Policy"] = INERT
            response["X-Content-Type-Options"] = "nosniff"
            return response
        began = monotonic()
        response = get_response(request)
        seconds = monotonic() - began
        PAGE_SECONDS.labels(f"{response.status_code // 100}xx").observe(seconds)
        if seconds > SLOW_SECONDS:
            facts = {"status": response.status_code, "seconds": round(seconds, 1)}
            logger.warning("A request was slow.", extra={"request": request, "facts": facts})
        return response

    return middleware
