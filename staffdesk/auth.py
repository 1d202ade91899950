"""Who may hear the alarm. Its cookie outlasts automatic logoff, and opens nothing that names a patient."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from clinic.auth.roles import FRONT_DESK, Role
from clinic.models import Person

ALARM_COOKIE = "waitroom_alarm"
ALARM_LIFE = timedelta(days=30)
_SALT = "waitroom.alarm"


def alarm_token(person: Person) -> str:
    return signing.dumps([person.pk, _password_mark(person)], salt=_SALT)


def person_with_alarm_token(token: str, max_age: timedelta = ALARM_LIFE) -> Person | None:
    """A new password, losing the role or being deactivated each end it."""
    try:
        pk, mark = signing.loads(token, salt=_SALT, max_age=max_age)
    except signing.BadSignature:
        return None
    person = Person.objects.filter(pk=pk).first()
    if person and person.holds(*FRONT_DESK) and constant_time_compare(mark, _password_mark(person)):
        return person
    return None


def alarm_mode(request: HttpRequest) -> str:
    """ "desk", "colleague" for staff who do not work alerts, "logged-off", or empty for no alarm."""
    person = getattr(request, "user", None)
    if not isinstance(person, Person):
        return "logged-off" if person_with_alarm_token(request.COOKIES.get(ALARM_COOKIE, "")) else ""
    if person.holds(*FRONT_DESK):
        return "desk"
    return "colleague" if person.holds(Role.COMPLIANCE, Role.ADMIN) else ""


def _password_mark(person: Person) -> str:
    return salted_hmac(_SALT, person.get_session_auth_hash(), algorithm="sha256").hexdigest()


def keep_alarm_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        _set_cookie(request, response)
        return response

    return middleware


def _set_cookie(request: HttpRequest, response: HttpResponse) -> None:
    person = request.user
    # An API token also sets `request.user`, and must not buy a cookie that outlives it.
    in_session = str(person.pk) == request.session.get(SESSION_KEY)
    left_for_good = request.method == "POST" and request.path in (reverse("sign_out"), reverse("pair"))
    if left_for_good and response.status_code == 302:
        response.delete_cookie(ALARM_COOKIE)
    elif in_session and isinstance(person, Person) and person.holds(*FRONT_DESK):
        options: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": request.is_secure()}
        response.set_cookie(ALARM_COOKIE, alarm_token(person), max_age=ALARM_LIFE, **options)
