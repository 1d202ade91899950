import os

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from clinic.queries import current_clinic
from clinic.realtime.database import DATABASE_POOL
from intake.dialogue.screening import SCREEN
from waitroom.demo.middleware import PROGRESS
from waitroom.monitoring.gauges import SiteGauges
from waitroom.monitoring.vitals import disk_is_full

# A sockets' thread that one piece of work has held this long is holding up calls for help.
LONGEST_WAIT_SECONDS = 4


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Whether a patient could check in here. Redis and the workers are not needed for that."""
    failing = {"database": not _database_answers(), "disk": disk_is_full()}
    failing |= {"message screen": bool(SCREEN.problem), "demo": bool(PROGRESS.problem)}
    if parts := [part for part, fails in failing.items() if fails]:
        return JsonResponse({"status": "failing", "failing": parts}, status=503)
    if not SCREEN.ready or (settings.DEMO and not PROGRESS.done):
        return JsonResponse({"status": "starting"}, status=503)
    return JsonResponse({"status": "ok"})


def _database_answers() -> bool:
    if DATABASE_POOL.longest_wait() > LONGEST_WAIT_SECONDS:
        return False
    try:
        current_clinic()
    except DatabaseError:
        return False
    return True


@login_not_required
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")):
        advice = "Set WAITROOM_METRICS_TOKEN, and send it as a bearer token.\n"
        return HttpResponse(advice, status=403, content_type="text/plain")
    registry = CollectorRegistry()
    registry.register(SiteGauges())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
