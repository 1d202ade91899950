"""Fetches a vendor's calls on a schedule. That needs no public address, and fills what a webhook missed."""

import logging
from contextlib import closing
from datetime import datetime, timedelta
from time import monotonic

from cryptography.fernet import InvalidToken
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.credentials import decrypt, encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.database.batches import giving_way
from clinic.exceptions import OUTAGE, Refused
from clinic.models import Person
from evals.actions.calls import store_call, stored_as
from evals.actions.systems import refuse_ours
from evals.engine.probes.target import CouldNotRun
from evals.engine.vendor_apis import APIS, Api
from evals.models import CallFeed, System

logger = logging.getLogger(__name__)
EVERY = timedelta(minutes=2)
# A list can be late to show a call.
OVERLAP = timedelta(minutes=15)
# Progress is saved after each.
STEP = timedelta(hours=6)
# One that has not ended by then never will, and must not hold the feed back.
LONGEST_CALL = timedelta(hours=4)
TURN_SECONDS = 60
# How long a worker that stopped keeps its claim.
CLAIM = timedelta(minutes=15)
TELL_AFTER = timedelta(minutes=30)


def save_feed(
    *, system: System, platform: str, address: str, agent_id: str, key: str, since: datetime, by: Person
) -> CallFeed:
    """An empty `key` keeps the stored one, and an empty `address` is the platform's usual one."""
    with acting(by, Role.ADMIN):
        refuse_ours(system)
        System.objects.select_for_update().get(pk=system.pk)
        feed = CallFeed.objects.filter(system=system).first() or CallFeed(system=system)
        address = address.rstrip("/") or APIS[platform].usual_address
        # Otherwise an admin who never knew the key could have it sent to a host of their own.
        if not key and address != feed.address:
            raise Refused("Enter the API key. A stored one is never sent to a new address.")
        feed.encrypted_key = encrypt(key) if key else feed.encrypted_key
        feed.platform, feed.address, feed.agent_id = platform, address, agent_id
        feed.fetched_until = since
        feed.due_at = timezone.now()
        feed.succeeded_at = None
        feed.problem = ""
        feed.save()
    return feed


def remove_feed(*, system: System, by: Person) -> None:
    with acting(by, Role.ADMIN):
        for feed in CallFeed.objects.filter(system=system):
            withdraw_notices(_notice_key(feed))
            feed.delete()


def fetch_due_calls() -> None:
    due = CallFeed.objects.filter(due_at__lte=timezone.now(), system__retired_at=None)
    for feed in due.select_related("system"):
        claim = timezone.now() + CLAIM
        if _unchanged(feed).update(due_at=claim):
            feed.due_at = claim
            _fetch(feed)


def _unchanged(feed: CallFeed) -> QuerySet[CallFeed]:
    """Empty once an admin has saved it again, or another worker has claimed it."""
    return CallFeed.objects.filter(pk=feed.pk, due_at=feed.due_at)


def _fetch(feed: CallFeed) -> None:
    try:
        key = decrypt(feed.encrypted_key)
    except InvalidToken:
        return _fail(feed, "The stored key cannot be decrypted. An admin must enter it again.")
    with closing(APIS[feed.platform](feed.address, key, feed.agent_id)) as api:
        try:
            is_up_to_date = _catch_up(feed, api)
        except CouldNotRun as problem:
            return _fail(feed, str(problem), timedelta(seconds=api.http.asked_to_wait))
        except OUTAGE:
            raise
        except Exception as error:
            # An exception's own message can quote the key or a call.
            logger.error("%s broke down: %s", feed, type(error).__name__)
            return _fail(feed, f"Fetching broke down ({type(error).__name__}).")
    now = timezone.now()
    withdraw_notices(_notice_key(feed))
    _unchanged(feed).update(
        due_at=now + EVERY * is_up_to_date, succeeded_at=now, failing_since=None, problem=""
    )


def _catch_up(feed: CallFeed, api: Api) -> bool:
    """False if it gave way to other work first."""
    deadline = monotonic() + TURN_SECONDS
    now = timezone.now()
    since = feed.fetched_until - OVERLAP
    unfinished = []
    while since < now:
        until = since + STEP
        stored = 0
        for listed in giving_way(api.listed(since, until)):
            known = stored_as(feed.system, listed.id)
            if not listed.has_ended:
                unfinished += [listed.began] * (listed.began > now - LONGEST_CALL)
            elif not known or known.only_uploaded:
                if stored and monotonic() > deadline:
                    return False
                stored += store_call(system=feed.system, call=api.call(listed))
        if not _unchanged(feed).update(fetched_until=min(until, now, *unfinished)):
            return False
        since = until
        if since < now and monotonic() > deadline:
            return False
    return True


def _fail(feed: CallFeed, problem: str, wait: timedelta = EVERY) -> None:
    now = timezone.now()
    feed.failing_since = feed.failing_since or now
    due = now + min(max(wait, EVERY), timedelta(days=1))
    is_held = _unchanged(feed).update(due_at=due, failing_since=feed.failing_since, problem=problem)
    if is_held and now - feed.failing_since >= TELL_AFTER:
        notify(
            key=_notice_key(feed),
            roles=[Role.ADMIN, Role.COMPLIANCE],
            text=f"The calls of {feed.system} are not being fetched, so they are not being judged. {problem}",
            link=reverse("system", args=[feed.system.slug]),
        )


def _notice_key(feed: CallFeed) -> str:
    return f"feed-{feed.pk}-{feed.failing_since and feed.failing_since.timestamp()}"
