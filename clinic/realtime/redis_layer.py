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
    if received := subscription.get_message(timeout=QUIET_SECONDS):
        return received
    subscription.ping()
    if received := subscription.get_message(timeout=QUIET_SECONDS):
        return received
    raise RedisError("It did not answer a ping.")


class RedisLayer(InProcessLayer):
    def __init__(self, url: str, **options: Any) -> None:
        super().__init__(**options)
        self.redis = redis_at(url)
        self.origin = uuid4().hex
        # Redis shares its topics between databases, and two clinics may share a Redis.
        self.topic = f"waitroom.{salted_hmac('waitroom.relay', '', algorithm='sha256').hexdigest()[:16]}"
        self.outbox: Queue[str] = Queue(10_000)
        self.subscriber: Thread | None = None
        self.subscribed = Flag()
        Thread(target=self._pass_on, name="relay out", daemon=True).start()

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if not self.subscriber:
            self.subscriber = Thread(target=self._subscribe, name="relay in", daemon=True)
            self.subscriber.start()

    def publish(self, group: str, message: Event) -> None:
        super().publish(group, message)
        with suppress(Full):
            self.outbox.put_nowait(json.dumps([self.origin, group, message]))

    def _pass_on(self) -> None:
        while True:
            # What is lost here, the other processes read from the rows on their timers.
            with suppress(RedisError):
                self.redis.publish(self.topic, self.outbox.get())

    def _subscribe(self) -> None:
        while True:
            try:
                with self.redis.pubsub() as subscription:
                    subscription.subscribe(self.topic)
                    while True:
                        self._deliver_remote(_next_message(subscription))
            except RedisError as error:
                if self.subscribed.is_set():
                    logger.error("Redis is out of reach (%s). Desks read on their timers meanwhile.", error)
                self.subscribed.clear()
                sleep(RETRY_SECONDS)

    def _deliver_remote(self, received: dict[str, Any]) -> None:
        if received["type"] == "subscribe":
            self.subscribed.set()
        elif received["type"] == "message":
            origin, group, message = json.loads(received["data"])
            if origin != self.origin:
                super().publish(group, message)
