"""Notices appear on a person's pages until they are dismissed or withdrawn."""

from collections.abc import Iterable

from django.utils import timezone

from clinic.models import Notice, Person


def notify(
    *,
    key: str,
    roles: Iterable[str] = (),
    people: Iterable[Person] = (),
    text: str,
    link: str = "",
    is_urgent: bool = False,
) -> None:
    """Tells these people, and everyone in these roles. Repeating a `key` tells nobody twice."""
    wanted = tuple(roles)
    for person in {*people, *(person for person in Person.objects.all() if person.holds(*wanted))}:
        Notice.objects.get_or_create(
            key=key, person=person, defaults={"text": text, "link": link, "is_urgent": is_urgent}
        )


def withdraw_notices(*keys: str) -> None:
    """What they asked for has been done, so they stop asking. They stay in each person's list, as read."""
    Notice.objects.filter(key__in=keys, read_at=None).update(read_at=timezone.now())


def dismiss_notices(*, by: Person, only: int | None = None) -> None:
    unread = by.notices.filter(read_at=None)
    (unread if only is None else unread.filter(pk=only)).update(read_at=timezone.now())
