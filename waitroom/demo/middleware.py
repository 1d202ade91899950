from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from waitroom.demo.progress import PROGRESS


def show_progress(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.DEMO and not PROGRESS.done and request.path != "/healthz":
            status = 200 if request.path == "/" else 503
            return render(request, "demo/progress.html", {"progress": PROGRESS}, status=status)
        return get_response(request)

    return middleware
