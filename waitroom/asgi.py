import os
import warnings
from collections.abc import Callable
from threading import Event
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "waitroom.settings")
# WhiteNoise streams from a plain iterator, which Django handles but warns about on every static file.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from clinic.web.body_limits import limit_bodies  # noqa: E402
from waitroom.processes.web_jobs import start_web_jobs  # noqa: E402
from waitroom.routing import sockets  # noqa: E402


async def lifespan(scope: dict[str, Any], receive: Callable, send: Callable) -> None:
    await receive()
    stopping = Event()
    start_web_jobs(until=stopping)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopping.set()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": limit_bodies(pages), "websocket": sockets, "lifespan": lifespan})
