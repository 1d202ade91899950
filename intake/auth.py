"""Who is on the other end of a socket. It is settled when the socket opens, and no frame can change it."""

from dataclasses import dataclass
from datetime import timedelta

from django.core import signing

from clinic.models import Person, Tablet
from clinic.queries import tablet_with_token

PROBE_TOKEN_LIFE = timedelta(minutes=15)
_SALT = "waitroom.probe"


@dataclass(frozen=True)
class Probe:
    version_id: int
    staffed: bool
    # For a preview, its viewer's id and session epoch, so that deactivating them ends it.
    previewer: list[int] | None = None


Caller = Tablet | Probe


def probe_token(*, version_id: int, staffed: bool, by: Person | None = None) -> str:
    return signing.dumps([version_id, staffed, by and [by.pk, by.session_epoch]], salt=_SALT)


def probe_with_token(token: str) -> Probe | None:
    try:
        probe = Probe(*signing.loads(token, salt=_SALT, max_age=PROBE_TOKEN_LIFE))
    except signing.BadSignature:
        return None
    return probe if still_allowed(probe) else None


def caller_with_token(token: str) -> Caller | None:
    return tablet_with_token(token) or probe_with_token(token)


def still_allowed(caller: Caller) -> bool:
    if isinstance(caller, Probe):
        if not caller.previewer:
            return True
        pk, epoch = caller.previewer
        return Person.objects.filter(pk=pk, session_epoch=epoch, is_active=True).exists()
    return Tablet.objects.filter(pk=caller.pk, token_digest=caller.token_digest).exists()
