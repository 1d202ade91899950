"""Websocket routes. Each consumer decides who may connect."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from intake.tablet.consumers import TabletConsumer
from staffdesk.consumers import AlarmConsumer, DeskConsumer

routes: list[Any] = [
    path("ws/intake/", TabletConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/preview/", TabletConsumer.as_asgi(preview=True)),  # type: ignore[arg-type]
    path("ws/desk/", DeskConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/alarm/", AlarmConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
sockets = CookieMiddleware(URLRouter(routes))
