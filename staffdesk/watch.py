"""The web process's share of alerting, so that it goes on when the paging worker does not."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from clinic.realtime.database import in_database
from staffdesk.actions.climbing import climb_ladder
from staffdesk.actions.faults import (
    HEARTBEAT_SECONDS,
    Delays,
    look_for_faults,
    note_heartbeat,
    running_processes,
)
from staffdesk.actions.pages import queue_notice_emails
from staffdesk.paging.pager import Pager

logger = logging.getLogger(__name__)
# A paging worker that has been quiet this long is stood in for.
PATIENCE = timedelta(seconds=12)


async def watch_the_alarms(delays: Delays) -> None:
    await asyncio.gather(
        _every(HEARTBEAT_SECONDS, partial(note_heartbeat, "web")),
        _every(1, partial(_stand_in, Pager(mail_connections=1, others=2))),
        _every(5, partial(look_for_faults, delays)),
    )


async def _every(seconds: float, work: Callable[[], None]) -> None:
    while True:
        try:
            await in_database(work)
        except Exception:
            logger.exception("Could not check the alarms.")
        await asyncio.sleep(seconds)


def _stand_in(pager: Pager) -> None:
    if "paging" not in running_processes(within=PATIENCE):
        climb_ladder()
        queue_notice_emails()
        pager.send_due_pages()
