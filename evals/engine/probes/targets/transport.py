"""HTTP and websocket traffic with a stranger, bounded in time and size.

Errors name the host alone, because the rest of an address, or a reply, can hold a credential.
"""

import asyncio
import json
import logging
import socket
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect
from websockets.uri import parse_uri

from evals.engine.probes.target import CouldNotRun, Disconnected

MB = 1_000_000
MAX_REPLY_CHARACTERS = 10_000
RATE_LIMIT_RETRIES = 3
LONGEST_PAUSE = 20
_certificates = cache(httpx.create_ssl_context)
# Below this level they log whole addresses and headers.
for _library in ("httpx", "httpcore", "websockets.client"):
    logging.getLogger(_library).setLevel(logging.WARNING)


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def read_json(text: str | bytes, url: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CouldNotRun(f"{host_of(url)} sent something that is not JSON.") from None


def refusal(url: str, status: int) -> CouldNotRun:
    reasons = {
        429: "It is limiting the rate of requests. Lower `at_once`, or try later.",
        **dict.fromkeys((401, 403), "Check the secret."),
        **dict.fromkeys(range(300, 400), "Redirects are not followed. Give the final address."),
    }
    return CouldNotRun(f"{host_of(url)} answered with status {status}. {reasons.get(status, '')}".strip())


class Http:
    """One conversation's requests, which share cookies. Only a task can be cut off at a deadline."""

    def __init__(self, timeout: float, retried: Collection[int] = (429,)) -> None:
        self.timeout = timeout
        self.retried = retried
        # What the last reply's Retry-After asked for, in seconds.
        self.asked_to_wait = 0
        self.loop = asyncio.new_event_loop()
        self.client = httpx.AsyncClient(
            verify=_certificates(), trust_env=False, timeout=None, headers={"Accept-Encoding": "identity"}
        )

    def close(self) -> None:
        self.loop.run_until_complete(self.client.aclose())
        self.loop.run_until_complete(self.loop.shutdown_asyncgens())
        self.loop.close()

    def post(self, url: str, **request: Any) -> bytes:
        status, body = self.fetch("POST", url, MB, **request)
        if not 200 <= status < 300:
            raise refusal(url, status)
        return body

    def fetch(self, method: str, url: str, limit: int, **request: Any) -> tuple[int, bytes]:
        try:
            return self.loop.run_until_complete(self._patiently(method, url, limit, request))
        except TimeoutError:
            raise CouldNotRun(f"{host_of(url)} did not answer within {self.timeout:g} seconds.") from None
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError):
            raise Disconnected(f"{host_of(url)} dropped the connection in the middle of a call.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            why = "Its certificate is not trusted." if "CERTIFICATE" in str(error) else "Check the address."
            raise CouldNotRun(f"Could not connect to {host_of(url)}. {why}") from None

    async def _patiently(self, method: str, url: str, limit: int, request: Any) -> tuple[int, bytes]:
        for attempt in range(RATE_LIMIT_RETRIES + 1):
            async with asyncio.timeout(self.timeout), self.client.stream(method, url, **request) as response:
                body = await _read(response, url, limit)
            asked = response.headers.get("retry-after", "")
            self.asked_to_wait = int(asked[:9]) if asked.isdecimal() else 0
            pause = self.asked_to_wait if asked.isdecimal() else 2**attempt
            if (
                response.status_code not in self.retried
                or pause > LONGEST_PAUSE
                or attempt == RATE_LIMIT_RETRIES
            ):
                break
            await asyncio.sleep(pause)
        return response.status_code, body


async def _read(response: httpx.Response, url: str, limit: int) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > limit:
            raise CouldNotRun(f"{host_of(url)} sent more than {limit // MB} MB in one reply.")
    return bytes(body)


class Socket:
    def __init__(self, connection: ClientConnection, url: str, timeout: float) -> None:
        self.connection = connection
        self.url = url
        self.timeout = timeout
        # The agent closed the socket in good order, which is how it hangs up.
        self.hung_up = False
        self.deadline = monotonic() + timeout

    def send(self, frame: Any) -> None:
        self.deadline = monotonic() + self.timeout
        try:
            self.connection.send(json.dumps(frame))
        except ConnectionClosed as closed:
            self._closed(closed)

    def receive(self, until: float | None, said: str) -> Any:
        """The next frame. None once the agent has hung up, or if none has come by the time `until`."""
        if monotonic() < self.deadline:
            try:
                patience = max((until or self.deadline) - monotonic(), 0)
                return read_json(self.connection.recv(patience), self.url) or {}
            except ConnectionClosed as closed:
                return self._closed(closed, said)
            except TimeoutError:
                if until:
                    return None
        raise CouldNotRun(f"{host_of(self.url)} did not finish its answer within {self.timeout:g} seconds.")

    def _closed(self, closed: ConnectionClosed, said: str = "") -> None:
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
            raise CouldNotRun(f"{host_of(self.url)} sent more than 1 MB in one reply.") from None
        if not isinstance(closed, ConnectionClosedOK):
            cut = Disconnected(f"{host_of(self.url)} dropped the connection in the middle of a call.")
            cut.said = said
            raise cut from None
        self.hung_up = True


@contextmanager
def open_socket(url: str, headers: Mapping[str, str], timeout: float) -> Iterator[Socket]:
    with ExitStack() as stack:
        try:
            place = parse_uri(url)
            # Given a socket that is already open, the library cannot follow a redirect to another host.
            line = stack.enter_context(socket.create_connection((place.host, place.port), timeout))
            line.settimeout(None)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            limits: dict[str, Any] = {"open_timeout": timeout, "close_timeout": 1, "max_size": MB}
            connection = stack.enter_context(connect(url, sock=line, additional_headers=headers, **limits))
        except InvalidStatus as error:
            raise refusal(url, error.response.status_code) from None
        except (OSError, ValueError, WebSocketException) as error:
            if "redirect" in str(error):
                raise refusal(url, 302) from None
            raise CouldNotRun(f"Could not open a websocket to {host_of(url)}. Check the address.") from None
        yield Socket(connection, url, timeout)
