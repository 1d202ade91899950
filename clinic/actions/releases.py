from collections.abc import Iterable

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.models import Person, Release


def release_words(*, digests: Iterable[str], by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        for digest in digests:
            Release.objects.get_or_create(digest=digest, defaults={"released_by": by})


def withdraw_words(*, digests: Iterable[str], by: Person) -> None:
    """Reports and packages that were made meanwhile keep them."""
    with acting(by, Role.COMPLIANCE):
        Release.objects.filter(digest__in=digests).delete()
