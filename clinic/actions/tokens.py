"""API tokens. Only a digest is kept, so a token is seen once."""

from datetime import timedelta

from django.utils import timezone

from clinic.auth.credentials import digest_of, new_token
from clinic.auth.permissions import acting, require_self_or_admin
from clinic.auth.roles import EVERYONE
from clinic.models import ApiToken, Person

# Saves a write on most requests.
USE_NOTED_EVERY = timedelta(minutes=5)


def issue_api_token(*, person: Person, name: str = "Command line") -> str:
    token = new_token()
    ApiToken.objects.create(person=person, name=name, digest=digest_of(token))
    return token


def use_api_token(*, token: str) -> Person | None:
    usable = ApiToken.objects.filter(digest=digest_of(token), person__is_active=True)
    now = timezone.now()
    found = usable.select_related("person").first()
    if not found:
        return None
    if not found.last_used_at or now - found.last_used_at > USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=found.pk).update(last_used_at=now)
    return found.person


def revoke_api_token(*, token: ApiToken, by: Person) -> None:
    require_self_or_admin(token.person, by=by)
    with acting(by, *EVERYONE):
        token.delete()


def revoke_all_api_tokens(*, person: Person) -> int:
    return person.api_tokens.all().delete()[0]
