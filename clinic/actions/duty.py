"""Staff are on duty while their desk page is connected."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from clinic.models import DeskPresence, Person, Tablet

PRESENCE_LIFE = timedelta(seconds=15)


def stay_on_duty(*, person: Person, channel: str, alarm_only: bool = False) -> None:
    now = timezone.now()
    if not DeskPresence.objects.filter(channel=channel, expires_at__gt=now + PRESENCE_LIFE / 2).exists():
        renewal = {"person": person, "alarm_only": alarm_only, "expires_at": now + PRESENCE_LIFE}
        DeskPresence.objects.update_or_create(channel=channel, defaults=renewal)


def go_off_duty(*, channel: str) -> None:
    DeskPresence.objects.filter(Q(channel=channel) | Q(expires_at__lt=timezone.now())).delete()


def note_tablets_alive(*, ids: Collection[int]) -> None:
    Tablet.objects.filter(pk__in=ids).update(last_seen_at=timezone.now())
