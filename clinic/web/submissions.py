"""A second press of a form's button gets the first one's answer, and saves to one address take turns."""

import json
from collections.abc import Callable
from datetime import timedelta
from time import sleep

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils import timezone

from clinic.auth.credentials import decrypt, encrypt, keyed_digest
from clinic.models import Submission
from clinic.web.revisions import GUARD
from clinic.web.uploads import with_kept_files

# After this, whoever holds the turn is taken to have died.
LONGEST_SAVE = timedelta(minutes=2)
# A page can show a secret, which must not stay one reload away.
PAGE_LIFE = timedelta(minutes=10)
LIFE = timedelta(days=1)
# Within this, they never saw the first answer.
DOUBLE_TAP = timedelta(seconds=5)
POLL_SECONDS = 0.05


def submit_once(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not _is_for_staff(request) or GUARD not in request.POST:
            return get_response(request)
        guard = request.POST[GUARD]
        digest = _digest(request)
        if earlier := _take_turn(digest, keyed_digest(request.path)):
            return _replay(request, earlier, guard)
        this = Submission.objects.filter(digest=digest)
        try:
            with with_kept_files(request):
                response = get_response(request)
            # A download leaves its page open, and a failure is worth another try.
            if not response.streaming and response.status_code < 400:
                answer = [response.get("Location"), response.content.decode()]
                this.update(busy_with=None, answer=encrypt(json.dumps(answer), salt=guard))
            return response
        finally:
            this.filter(answer="").delete()

    return middleware


def remove_old_submissions() -> None:
    Submission.objects.filter(at__lt=timezone.now() - LIFE).delete()


def _is_for_staff(request: HttpRequest) -> bool:
    """The ways in, the API and webhooks have their own rules, and some must read the body themselves."""
    match = is_valid_path(request.path_info)
    return bool(match and getattr(match.func, "login_required", True)) and request.user.is_authenticated


def _digest(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name, chosen in request.FILES.lists() for file in chosen]
    # After Back, the page has a new CSRF token.
    typed = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    return keyed_digest(json.dumps([request.user.pk, request.path, typed, files]))


def _take_turn(digest: str, address: str) -> Submission | None:
    """Waits for any save to the same address. Returns the earlier press, if this repeats one."""
    while True:
        now = timezone.now()
        if earlier := Submission.objects.filter(digest=digest, busy_with=None).first():
            return earlier
        busy = Submission.objects.filter(busy_with=address)
        if busy.filter(at__range=(now - LONGEST_SAVE, now + LONGEST_SAVE)).exists():
            sleep(POLL_SECONDS)
            continue
        try:
            with transaction.atomic():
                busy.exclude(at__range=(now - LONGEST_SAVE, now + LONGEST_SAVE)).delete()
                Submission.objects.create(digest=digest, busy_with=address, at=now)
        except IntegrityError:
            continue
        return None


def _replay(request: HttpRequest, earlier: Submission, guard: str) -> HttpResponse:
    location, page = json.loads(decrypt(earlier.answer, salt=guard))
    age = timezone.now() - earlier.at
    if not location and age < PAGE_LIFE:
        return HttpResponse(page)
    if age > DOUBLE_TAP:
        messages.info(request, "That form had been sent already, so nothing more was done.")
    return redirect(location or "home")
