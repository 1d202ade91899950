from typing import Any, get_args

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.gzip import gzip_page

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.queries import tablet_with_token
from clinic.views.tablets import TABLET_COOKIE, keep_paired
from intake.auth import PROBE_TOKEN_LIFE, probe_token
from intake.dialogue.languages import built_in_labels, interpreter_lines
from intake.dialogue.script import Script, default_script
from intake.dialogue.state import MAX_TEXT
from intake.dialogue.validation import PLACEHOLDER
from intake.models import ScriptVersion
from intake.queries import live_version
from intake.tablet.consumers import PREVIEW_COOKIE
from language.lexicon import NameList, suggestions


@login_not_required
def tablet(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(TABLET_COOKIE, "")
    if not tablet_with_token(token):
        return redirect("pair")
    return keep_paired(request, _page(request, _live_script(), socket="/ws/intake/"), token)


@for_roles(*OVERSIGHT, Role.NURSE)
def preview(request: StaffRequest, number: int) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    response = _page(request, version.script, socket="/ws/preview/", preview=version)
    token = probe_token(version_id=version.pk, staffed=True, by=request.user)
    response.set_cookie(
        PREVIEW_COOKIE, token, PROBE_TOKEN_LIFE, path="/ws/preview/", httponly=True, samesite="Strict"
    )
    return response


@login_not_required
@gzip_page
def names(request: HttpRequest, kind: str) -> HttpResponse:
    """The page searches the whole list itself, so that half-typed words never leave it."""
    if kind not in get_args(NameList):
        raise Http404
    return JsonResponse(suggestions(kind), safe=False)


@login_not_required
@gzip_page
def labels(request: HttpRequest) -> HttpResponse:
    """A tablet stays open for weeks, and a launch may add a language."""
    return JsonResponse(_labels(_live_script()))


def _live_script() -> Script:
    live = live_version()
    return live.script if live else default_script()


def _labels(script: Script) -> dict[str, dict[str, str]]:
    keys = [key for key, wording in built_in_labels().items() if not PLACEHOLDER.search(wording["en"])]
    return {code: {key: script.label(key, code) for key in keys} for code in script.languages}


def _page(request: HttpRequest, script: Script, **context: Any) -> HttpResponse:
    # The page holds every language, so that switching needs no reload and works with the server down.
    context |= {"words": _labels(script), "interpreters": interpreter_lines(), "max_text": MAX_TEXT}
    return render(request, "intake/tablet.html", context)
