"""A web process. Run as a module, it serves on sockets that its parent opened."""

import asyncio
import gc
import os
import socket
import ssl
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import uvicorn
import uvloop
from django.conf import settings
from django.urls import get_resolver

from clinic.database.limits import TimeLimit
from waitroom.processes.bootstrap import start_django
from waitroom.processes.sockets import BadCertificate, read_certificate
from waitroom.processes.supervisor import exit_with_parent

# How long a busy thread may keep the GIL from the event loop. Beside a heavy page the default of 5 ms is paid
# at every hop. Under a millisecond, ordinary turns interrupt each other and all finish later.
SWITCH_SECONDS = 0.002
PAGE_STATEMENT_SECONDS = 120
RENEWAL_CHECK_SECONDS = 5
# Far above the longest frame that any socket accepts, so that those get an error that names the limit.
MAX_SOCKET_MESSAGE = 2**22


class _LoopbackServer(uvicorn.Server):
    """Plain HTTP on loopback, for the tests of our own assistant: they cannot use the certificate's name."""

    capture_signals: Any = nullcontext


def run_web(listener: socket.socket, loopback: socket.socket | None = None) -> None:
    from waitroom.processes.clock_steps import notice_clock_steps

    TimeLimit.seconds = PAGE_STATEMENT_SECONDS
    notice_clock_steps()
    sys.setswitchinterval(SWITCH_SECONDS)
    uvloop.run(_serve(listener, loopback))


def configured(application: Any, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        log_config=None,
        # A path can hold an invitation's token.
        access_log=False,
        server_header=False,
        ws_ping_interval=15,
        ws_ping_timeout=10,
        ws_max_size=MAX_SOCKET_MESSAGE,
        # Frames are small, and a compressor for each socket would be most of its memory.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
        **options,
    )


async def _serve(listener: socket.socket, loopback: socket.socket | None) -> None:
    from waitroom.asgi import application

    config = configured(
        application,
        lifespan="on",
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ssl_certfile=settings.TLS_CERTIFICATE or None,
        ssl_keyfile=settings.TLS_KEY or None,
    )
    config.load()
    _settle_in()
    beside = []
    if loopback and config.ssl:
        inner = _LoopbackServer(configured(application, lifespan="off", proxy_headers=False))
        beside = [
            asyncio.create_task(work) for work in (inner.serve([loopback]), _follow_renewals(config.ssl))
        ]
    await uvicorn.Server(config).serve([listener])
    for task in beside:
        task.cancel()


def _settle_in() -> None:
    """Takes away two pauses that every socket would share: the first page's imports, and collecting them."""
    get_resolver().check()
    gc.freeze()


async def _follow_renewals(context: ssl.SSLContext) -> None:
    """A renewed certificate is served without dropping every tablet."""
    serving = b""
    while True:
        # The certificate and its key may be caught half replaced. The old pair serves until they match.
        with suppress(OSError, BadCertificate):
            if (on_disk := Path(settings.TLS_CERTIFICATE).read_bytes()) != serving:
                read_certificate(settings.TLS_CERTIFICATE, settings.TLS_KEY)
                context.load_cert_chain(settings.TLS_CERTIFICATE, settings.TLS_KEY or None)
                serving = on_disk
        await asyncio.sleep(RENEWAL_CHECK_SECONDS)


if __name__ == "__main__":
    exit_with_parent()
    start_django(demo=os.environ["WAITROOM_DEMO"] == "True")
    run_web(*(socket.socket(fileno=int(number)) for number in sys.argv[1:]))
