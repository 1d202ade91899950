from django.contrib.sessions.backends.db import SessionStore
from django.db.models import F
from django.utils import timezone

from clinic.actions.rate_limits import remove_spent_tallies
from clinic.auth.permissions import acting, record_account_event, require_self_or_admin
from clinic.auth.roles import EVERYONE
from clinic.models import Invitation, Person
from clinic.realtime.wakeups import DESKS, wake_after_commit


def note_sign_in(*, person: Person, site_address: str) -> None:
    with acting(person, *EVERYONE):
        Person.objects.filter(pk=person.pk).update(site_address=site_address)
        record_account_event(person, "signed in", by=person)


def sign_out_everywhere(*, person: Person, by: Person) -> None:
    require_self_or_admin(person, by=by)
    with acting(by, *EVERYONE):
        end_sessions(person)
        record_account_event(person, "signed out everywhere", by=by)


def end_sessions(person: Person) -> None:
    """Sockets check their session before every reading, so waking them closes theirs."""
    Person.objects.filter(pk=person.pk).update(session_epoch=F("session_epoch") + 1)
    person.refresh_from_db(fields=["session_epoch"])
    wake_after_commit(DESKS)


def remove_expired_access() -> None:
    SessionStore.clear_expired()
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
    remove_spent_tallies()
