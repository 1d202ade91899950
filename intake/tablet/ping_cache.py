"""Answers a crowd's pings from memory.

A thousand tablets ping two hundred times a second, and a trip to the database for each would cost more than
all their answers. So a crowded process reads every tablet's state at once, every two seconds. A ping is only
the fallback for a lost push, and any that the cache cannot vouch for goes to the database as usual.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from uuid import UUID

from django.db import Error as DatabaseError
from django.utils import timezone

from clinic.actions.duty import note_tablets_alive
from clinic.models import Tablet
from clinic.realtime.database import in_database
from intake.actions.turns import SCREEN_LIFE
from intake.actions.visits import keep_all_on_screen
from intake.models import Visit
from intake.tablet.session import TabletSession

EVERY_SECONDS = 2
TRUSTED_SECONDS = 3
# With fewer tablets pinging between two snapshots, a query for each ping is cheaper.
CROWD = 20

# Each tablet that has pinged, with the visit on its screen.
Pinged = dict[int, UUID | None]


@dataclass(frozen=True)
class Snapshot:
    taken_at: float
    pairings: dict[int, str]
    # Of the visits whose time on the screen needs no renewing.
    turns: dict[UUID, int]


class PingCache:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.pinged: Pinged = {}
        self.due = 0.0
        self.taking: asyncio.Task[None] | None = None

    def nothing_new_for(self, session: TabletSession) -> bool:
        """Notes the tablet's ping. False means that the database must be asked."""
        tablet = session.caller
        snapshot = self.snapshot
        if not isinstance(tablet, Tablet):
            return False
        self._note(tablet, session.visit_id)
        if not snapshot or monotonic() > snapshot.taken_at + TRUSTED_SECONDS or session.safety_pending:
            return False
        if snapshot.pairings.get(tablet.pk) != tablet.token_digest:
            return False
        return (
            not session.visit_id
            or snapshot.turns.get(session.visit_id, session.sent_turn + 1) <= session.sent_turn
        )

    def _note(self, tablet: Tablet, visit_id: UUID | None) -> None:
        self.pinged[tablet.pk] = visit_id
        if monotonic() < self.due or (self.taking and not self.taking.done()):
            return
        pinged = self.pinged
        self.pinged = {}
        self.due = monotonic() + EVERY_SECONDS
        if len(pinged) >= CROWD:
            self.taking = asyncio.create_task(self._take(pinged))

    async def _take(self, pinged: Pinged) -> None:
        # The old snapshot then lapses, and each ping meets the failure itself.
        with suppress(DatabaseError):
            self.snapshot = await in_database(_read_snapshot, pinged)


def _read_snapshot(pinged: Pinged) -> Snapshot:
    note_tablets_alive(ids=pinged.keys())
    keep_all_on_screen(visit_ids=list(filter(None, pinged.values())))
    staying = Visit.objects.filter(on_screen_until__gte=timezone.now() + SCREEN_LIFE / 2).order_by()
    pairings = Tablet.objects.order_by().values_list("pk", "token_digest")
    return Snapshot(monotonic(), dict(pairings), dict(staying.values_list("pk", "turns")))


PING_CACHE = PingCache()
