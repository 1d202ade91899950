"""The base of the tablet's and the desk's consumers, and what they count for Prometheus."""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from prometheus_client import Counter, Gauge, Histogram

from clinic.realtime.layer import InProcessLayer

SOCKETS = Gauge("waitroom_sockets", "Open websockets.", ["kind"], multiprocess_mode="livesum")
REPLY_SECONDS = Histogram(
    "waitroom_reply_seconds",
    "From a tablet's frame arriving to its reply, pings aside.",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 10),
)
FAILED_TURNS = Counter("waitroom_failed_turns", "Times that a patient was told the assistant is not working.")
# The close code that tells a page not to reconnect: its pairing or sign-in has ended.
NO_LONGER_ALLOWED = 4401


class BaseConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.joined: list[str] = []
        try:
            with SOCKETS.labels(scope["path"].removeprefix("/ws/").strip("/")).track_inprogress():
                await super().__call__(scope, receive, send)
        finally:
            for group in self.joined:
                await self.channel_layer.group_discard(group, self.channel_name)
            if isinstance(self.channel_layer, InProcessLayer):
                self.channel_layer.forget(self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch first waits on the shared thread to close connections that we do not use.
        await getattr(self, get_handler_name(message))(message)

    async def join(self, group: str) -> None:
        self.joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def send_frame(self, frame: dict[str, Any]) -> None:
        # Uvicorn raises these if the other end has gone, or we have closed. The disconnect follows.
        with suppress(OSError, RuntimeError):
            await self.send(json.dumps(frame))

    def header(self, name: str) -> str:
        return dict(self.scope["headers"]).get(name.encode(), b"").decode("latin-1")

    def cookie(self, name: str) -> str:
        """Another site's page can open a socket with our cookies, so they count only from our own."""
        same_origin = urlsplit(self.header("origin")).netloc.lower() == (self.header("host").lower() or None)
        return self.scope["cookies"].get(name, "") if same_origin else ""
