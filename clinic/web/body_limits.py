"""Django reads a request's whole body before any view can refuse it, so the limit stands in front of it."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http.cookie import parse_cookie
from django.urls import Resolver404, resolve

View = TypeVar("View")
Message = dict[str, Any]
MB = 1_000_000
USUAL_MB = 2


def takes_up_to(*, megabytes: int, signed_in: bool = True) -> Callable[[View], View]:
    """Raises a view's limit. With `signed_in`, a stranger still gets the usual one."""

    def mark(view: View) -> View:
        view.body_limit = megabytes, signed_in  # type: ignore[attr-defined]
        return view

    return mark


def limit_bodies(application: Callable) -> Callable:
    async def limited(scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        stated = int(headers.get("content-length", 0))
        read = 0
        if stated <= USUAL_MB * MB and "transfer-encoding" not in headers:
            return await application(scope, receive, send)
        limit = await _limit_for(scope["path"], headers)
        if stated > limit * MB:
            return await _refuse(limit, headers, send)

        async def counting() -> Message:
            """A chunked body states no length. Past the limit, Django is told that the client has gone."""
            nonlocal read
            message = await receive()
            read += len(message.get("body", b""))
            if read <= limit * MB:
                return message
            await _refuse(limit, headers, send)
            return {"type": "http.disconnect"}

        await application(scope, counting, send)

    return limited


async def _limit_for(path: str, headers: dict[str, str]) -> int:
    with suppress(Resolver404, AttributeError):
        view: Any = resolve(path).func
        megabytes, signed_in = getattr(view, "cls", view).body_limit
        key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        if not signed_in or await database_sync_to_async(SessionStore(key).get)(SESSION_KEY):
            return megabytes
    return USUAL_MB


async def _refuse(limit: int, headers: dict[str, str], send: Callable) -> None:
    words = f"Nothing was saved, because that is over the limit of {limit} MB for this address."
    kind = b"application/json"
    body = json.dumps({"detail": words})
    if "text/html" in headers.get("accept", ""):
        kind = b"text/plain; charset=utf-8"
        body = f"{words} Go back, and choose fewer or smaller files."
    answer = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(body)),
        (b"x-content-type-options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": answer})
    await send({"type": "http.response.body", "body": body.encode()})
