"""Carries wake-ups between processes through Redis, without ever making a socket wait for it.

channels-redis subscribes each socket as it connects, so with Redis down no tablet could connect at all.
"""

import json
import logging
from contextlib import suppress
from queue import Full, Queue
from threading import Event as Flag
from threading import Thread
from time import sleep
from typing import Any
from uuid import uuid4

from django.utils.crypto import salted_hmac
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.retry import Retry

from clinic.realtime.layer import Event, InProcessLayer

logger = logging.getLogger(__name__)
RETRY_SECONDS = 0.5
QUIET_SECONDS = 3


def redis_at(url: str) -> Redis:
    patience = {"socket_connect_timeout": 2, "socket_timeout": 2}
    return Redis.from_url(url, retry=Retry(NoBackoff(), 1), **patience)


def _next_message(subscription: PubSub) -> dict[str, Any]:
    """A frozen link looks like a quiet one, until it is asked something."""
    if heard := subscription.get_message(timeout=QUIET_SECONDS):
        return heard
    subscription.ping()
    if heard := subscription.get_message(timeout=QUIET_SECONDS):
        return heard
    raise RedisError("It did not answer a ping.")


class RelayedLayer(InProcessLayer):
    def __init__(self, url: str, **options: Any) -> None:
        super().__init__(**options)
        self.redis, self.origin = redis_at(url), uuid4().hex
        # Redis shares its topics between databases, and two clinics may share a Redis.
        self.topic = f"waitroom.{salted_hmac('waitroom.relay', '', algorithm='sha256').hexdigest()[:16]}"
        self.outbox: Queue[str] = Queue(10_000)
        self.listener: Thread | None = None
        self.hearing = Flag()
        Thread(target=self._pass_on, name="relay out", daemon=True).start()

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if not self.listener:
            self.listener = Thread(target=self._listen, name="relay in", daemon=True)
            self.listener.start()

    def publish(self, group: str, message: Event) -> None:
        super().publish(group, message)
        with suppress(Full):
            self.outbox.put_nowait(json.dumps([self.origin, group, message]))

    def _pass_on(self) -> None:
        while True:
            # What is lost here, the other processes read from the rows on their timers.
            with suppress(RedisError):
                self.redis.publish(self.topic, self.outbox.get())

    def _listen(self) -> None:
        while True:
            try:
                with self.redis.pubsub() as subscription:
                    subscription.subscribe(self.topic)
                    while True:
                        self._hear(_next_message(subscription))
            except RedisError as error:
                if self.hearing.is_set():
                    logger.error("Redis is out of reach (%s). Desks read on their timers meanwhile.", error)
                self.hearing.clear()
                sleep(RETRY_SECONDS)

    def _hear(self, heard: dict[str, Any]) -> None:
        if heard["type"] == "subscribe":
            self.hearing.set()
        elif heard["type"] == "message":
            origin, group, message = json.loads(heard["data"])
            if origin != self.origin:
                super().publish(group, message)
