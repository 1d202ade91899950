"""Rows are the truth. A push or a task carries nothing, and only says to read them again."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from celery import current_app
from channels.layers import get_channel_layer
from django.db import transaction

from clinic.realtime.layer import InProcessLayer

logger = logging.getLogger(__name__)
DESKS = "desks"
# A broker that hangs holds up this thread, and no request.
_sender = ThreadPoolExecutor(1, "task sender")
_unsent: set[tuple[str, tuple[int, ...]]] = set()


def wake_after_commit(group: str, *, urgent: bool = False) -> None:
    layer = cast(InProcessLayer, get_channel_layer())
    transaction.on_commit(lambda: layer.publish(group, {"type": "wake", "urgent": urgent}), robust=True)


def queue_after_commit(task: str, *ids: int) -> None:
    """By name, since a task imports the action that queues it. If the message is lost, beat finds the row."""

    def hand_to_sender() -> None:
        if (task, ids) not in _unsent:
            _unsent.add((task, ids))
            _sender.submit(_send, task, ids)

    transaction.on_commit(hand_to_sender, robust=True)


def _send(task: str, ids: tuple[int, ...]) -> None:
    _unsent.discard((task, ids))
    try:
        current_app.send_task(task, ids, expires=60)
    except Exception:
        logger.exception("Could not queue %s.", task)
