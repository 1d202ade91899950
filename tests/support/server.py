"""The site on a free loopback port: in this process, or as `waitroom serve` with its worker and beat."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import httpx
import psutil
import pytest
import uvicorn

from intake.dialogue.screening import load_screen
from tests.support.clinic import signed_in
from tests.support.patient import open_socket

SERVER_FIXTURES = {"server", "demo", "postgresql", "redis_server", "web", "mail", "agent", "medplum"}
SERVER_FOLDERS = {"browser", "services", "upgrades"}
WAITROOM = str(Path(sys.executable).with_name("waitroom"))


def eventually(check, seconds=120):
    """Waits for `check` to give something true. The limit only stops a hang, and measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


@pytest.fixture
def server(transactional_db, settings):
    from waitroom.asgi import application

    load_screen()
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    running = uvicorn.Server(uvicorn.Config(application, log_config=None, timeout_graceful_shutdown=3))
    thread = Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    eventually(lambda: running.started)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    settings.ADDRESS_FILE.write_text(address)
    yield address
    settings.ADDRESS_FILE.unlink(missing_ok=True)
    running.should_exit = True
    thread.join()


class Desk:
    """A desk page's socket."""

    def __init__(self, address, person):
        self.client = signed_in(person)
        cookie = f"sessionid={self.client.cookies['sessionid'].value}"
        self.socket = open_socket(address, "/ws/desk/", Cookie=cookie, Origin=address)
        self.board = json.loads(self.socket.recv(30))

    def sees(self, check):
        def read():
            if not check(self.board) and (frame := json.loads(self.socket.recv(30)))["type"] == "desk":
                self.board = frame
            return check(self.board)

        return eventually(read, 30)

    def alert(self, reference):
        return self.sees(
            lambda board: next((a for a in board["alerts"] if a["reference"] == reference), None)
        )


class Site:
    def __init__(self, folder, **variables):
        folder.mkdir(exist_ok=True)
        self.folder, self.output = folder / "data", folder / "output.txt"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "WAITROOM_DEMO"))}
        self.env = inherited | {"WAITROOM_DATA": str(self.folder), **variables}

    def command(self, *arguments, **variables):
        return subprocess.run(
            [WAITROOM, *arguments],
            env=self.env | variables,
            input="",
            capture_output=True,
            text=True,
            timeout=300,
        )

    @contextmanager
    def starting(self, *options):
        with self.output.open("w") as output:
            command = [WAITROOM, "serve", "--port", "0", *options]
            self.process = subprocess.Popen(command, env=self.env, stdout=output, stderr=subprocess.STDOUT)
        try:
            self.printed("Waitroom is at")
            self.address = (self.folder / "address").read_text()
            yield self
        finally:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(60)

    @contextmanager
    def serving(self, *options, wait_for="ok"):
        with self.starting(*options):
            # Asked once only, since with several web processes the next to answer may still be starting.
            settled = eventually(lambda: {self._health()} & {wait_for, "failing"}, 300)
            assert settled == {wait_for}, self.output.read_text()
            yield self

    def children(self):
        return psutil.Process(self.process.pid).children()

    def printed(self, pattern):
        def look():
            assert self.process.poll() is None, self.output.read_text()
            return re.search(pattern, self.output.read_text())

        return eventually(look, 300)[0]

    def _health(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.address}/healthz", trust_env=False, timeout=60).json()["status"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SERVER_FIXTURES & {*item.fixturenames} or item.path.parent.name in SERVER_FOLDERS:
            item.add_marker(pytest.mark.server)
        # Under xdist a file stays on one worker, and so does all that shares the slow-starting demo.
        item.add_marker(
            pytest.mark.xdist_group(
                "demo" if "demo" in item.fixturenames else item.path.parent.name + item.path.stem
            )
        )


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("demo")).serving("--demo") as site:
        yield site
