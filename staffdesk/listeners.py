"""Who may hear the alarm. Its cookie outlasts automatic logoff, and opens nothing that names a patient."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from clinic.models import Person
from clinic.roles import FRONT_DESK, Role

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
