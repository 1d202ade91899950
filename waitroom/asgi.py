import asyncio
import os
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "waitroom.settings")
# WhiteNoise streams from a plain iterator, which Django handles but warns about on every static file.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from clinic.web.body_limits import limit_bodies  # noqa: E402
from compliance.watch import keep_guard  # noqa: E402
from evals.watch import watch_the_schedule  # noqa: E402
from intake.watch import keep_watch  # noqa: E402
from staffdesk.watch import watch_the_alarms  # noqa: E402
from waitroom.monitoring.delays import delays  # noqa: E402
from waitroom.sockets import sockets  # noqa: E402

# What each web process does by itself, so that it is done even when the workers are not running.
WATCHES = (keep_watch, partial(watch_the_alarms, delays), watch_the_schedule, keep_guard)


async def lifespan(scope: dict[str, Any], receive: Callable, send: Callable) -> None:
    await receive()
    watches = [asyncio.create_task(watch()) for watch in WATCHES]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for watch in watches:
        watch.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": limit_bodies(pages), "websocket": sockets, "lifespan": lifespan})
