"""Rate limits, counted in the database. Count outside any transaction that a refusal would roll back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from clinic.auth.credentials import keyed_digest
from clinic.exceptions import Refused
from clinic.models import RateLimitCounter


class TooMany(Refused):
    def __init__(self, what: str, wait: timedelta) -> None:
        self.seconds = ceil(wait.total_seconds())
        minutes = ceil(self.seconds / 60)
        number, unit = (minutes, "minute") if minutes < 120 else (ceil(minutes / 60), "hour")
        super().__init__(f"Too many {what}. Try again in {number} {unit}{pluralize(number)}.")


@dataclass(frozen=True)
class Limit:
    """After `most` within one `window`, the rest are refused until another has passed."""

    name: str
    most: int
    window: timedelta
    what: str

    def on(self, subject: object, source: object = "") -> "LimitedKey":
        return LimitedKey(self, keyed_digest(str(subject)), keyed_digest(str(source)))

    def reached(self) -> QuerySet[RateLimitCounter]:
        return RateLimitCounter.objects.filter(
            limit=self.name, count__gte=self.most, resets_at__gt=timezone.now()
        )


@dataclass(frozen=True)
class LimitedKey:
    """A limit, as it applies to one account, network or agent."""

    limit: Limit
    subject: str
    source: str

    def is_reached(self) -> bool:
        return self.limit.reached().filter(**self._key).exists()

    def check(self) -> None:
        if tally := self.limit.reached().filter(**self._key).first():
            raise TooMany(self.limit.what, tally.resets_at - timezone.now())

    @transaction.atomic
    def count(self) -> None:
        now = timezone.now()
        tally, _ = RateLimitCounter.objects.select_for_update().get_or_create(
            **self._key, defaults={"resets_at": now}
        )
        if tally.resets_at <= now:
            tally.count = 0
        if tally.count >= self.limit.most:
            raise TooMany(self.limit.what, tally.resets_at - now)
        tally.count += 1
        if tally.count in (1, self.limit.most):
            tally.resets_at = now + self.limit.window
        tally.save()

    def refund(self) -> None:
        RateLimitCounter.objects.filter(**self._key, count__gt=0).update(count=F("count") - 1)

    def clear(self) -> None:
        RateLimitCounter.objects.filter(**self._key).update(count=0)

    @property
    def _key(self) -> dict[str, str]:
        return {"limit": self.limit.name, "subject": self.subject, "source": self.source}


PASSWORDS = Limit("passwords", 5, timedelta(minutes=15), "wrong passwords for this account")
CODES = Limit("codes", 5, timedelta(minutes=15), "wrong codes")
# Five every quarter of an hour would guess a six-digit code within two years.
CODES_IN_A_DAY = Limit("codes in a day", 20, timedelta(days=1), "wrong codes today")
SIGN_INS = Limit("sign-ins", 50, timedelta(minutes=15), "failed sign-ins from here")
RESETS = Limit("resets", 3, timedelta(hours=1), "requests for this account")
RESETS_FROM_A_NETWORK = Limit("resets from a network", 20, timedelta(hours=1), "requests from here")
PAIRINGS = Limit("pairings", 10, timedelta(minutes=10), "wrong pairing codes from here")
WEBHOOKS = Limit("webhooks", 3000, timedelta(minutes=1), "webhooks for this agent")
BAD_WEBHOOKS = Limit("bad webhooks", 60, timedelta(minutes=1), "badly signed webhooks from here")
LIMITS = [value for value in list(globals().values()) if isinstance(value, Limit)]


@contextmanager
def attempt(*meters: LimitedKey) -> Iterator[None]:
    """Counts a guess unless the block succeeds. It counts first, so guessing in parallel gains nothing."""
    for meter in meters:
        meter.check()
    with transaction.atomic():
        for meter in meters:
            meter.count()
    yield
    for meter in meters:
        meter.refund()


def forget_all(limit: Limit) -> None:
    RateLimitCounter.objects.filter(limit=limit.name).update(count=0)


def forget_subject(subject: object, limits: Iterable[Limit]) -> None:
    names = [limit.name for limit in limits]
    RateLimitCounter.objects.filter(subject=keyed_digest(str(subject)), limit__in=names).update(count=0)


def remove_spent_tallies() -> None:
    RateLimitCounter.objects.filter(resets_at__lt=timezone.now() - timedelta(hours=1)).delete()
