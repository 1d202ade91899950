"""Rows are the truth. A push or a task carries nothing, and only says to read them again."""

from typing import cast

from celery import current_app
from channels.layers import get_channel_layer
from django.db import transaction

from clinic.realtime.layer import InProcessLayer

DESKS = "desks"


def wake_after_commit(group: str, *, urgent: bool = False) -> None:
    layer = cast(InProcessLayer, get_channel_layer())
    transaction.on_commit(lambda: layer.publish(group, {"type": "wake", "urgent": urgent}), robust=True)


def queue_after_commit(task: str, *ids: int) -> None:
    """By name, since a task imports the action that queues it. If the message is lost, beat finds the row."""
    transaction.on_commit(lambda: current_app.send_task(task, ids, expires=60), robust=True)
