from typing import Any, get_args

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.gzip import gzip_page

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.queries import tablet_with_token
from clinic.views.tablets import TABLET_COOKIE, keep_paired
from intake.auth import PROBE_TOKEN_LIFE, probe_token
from intake.dialogue.state import MAX_TEXT
from intake.models import ScriptVersion
from intake.tablet.consumers import PREVIEW_COOKIE
from intake.tablet.labels import CONTROL_WORDS, WORDS
from language.lexicon import NameList, suggestions


@login_not_required
def tablet(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(TABLET_COOKIE, "")
    if not tablet_with_token(token):
        return redirect("pair")
    return keep_paired(request, _page(request, socket="/ws/intake/"), token)


@for_roles(*OVERSIGHT, Role.NURSE)
def preview(request: StaffRequest, number: int) -> HttpResponse:
    version = get_object_or_404(ScriptVersion, number=number)
    response = _page(request, socket="/ws/preview/", preview=version)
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


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    # The page holds every language, so that switching needs no reload and works with the server down.
    words = {}
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            words[code] = {key: str(text) for key, text in (WORDS | CONTROL_WORDS).items()}
    return render(request, "intake/tablet.html", {"words": words, "max_text": MAX_TEXT, **context})
