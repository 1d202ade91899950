"""Throwaway PostgreSQL and Redis servers on free loopback ports. The benchmarks use them too."""

import mmap
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from uuid import uuid4

import psycopg
import redis

# Distributions keep the server's programs off the PATH.
POSTGRESQL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    folders = [
        str(f) for pattern in POSTGRESQL_FOLDERS for f in sorted(Path("/").glob(pattern), reverse=True)
    ]
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *folders]))
    assert path, f"{name} is not installed. `make test` installs it."
    return path


class Server:
    """A context manager. Inside it, the server can be stopped and started again on the same port."""

    run_as = {}
    stopping = signal.SIGTERM

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="waitroom-service-")), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *details):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, **self.run_as
            )
        deadline = time.monotonic() + 120
        while not self.answers():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def stop(self, how=None):
        self.process.send_signal(how or self.stopping)
        self.process.wait(60)


class PostgreSQL(Server):
    # It refuses to run as root.
    run_as = {"user": "nobody"} if os.geteuid() == 0 else {}
    stopping = signal.SIGINT

    def __init__(self, durable=False):
        self.durable = durable

    def prepare(self):
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)
        options = ["--username=waitroom", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.run_as)

    def command(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", *([] if self.durable else ["-F"])]
        return [program("postgres"), "-D", "data", *options]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def url(self, name="postgres"):
        return f"postgres://waitroom@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"clinic_{uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as session:
            session.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url()) as client:
            return client.ping()

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"


class Link:
    """A relay in front of a server on loopback. Frozen, it passes nothing and resets nothing.

    With `drops`, a connection that tried to speak meanwhile stays dead and open for good. Otherwise its bytes
    are held, and go on when the link heals.
    """

    def __init__(self, server):
        self.target, self.healed, self.drops, self.sockets = server.port, Event(), False, []
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port = self.listener.getsockname()[1]
        self.healed.set()

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *details):
        self.healed.set()
        for end in (self.listener, *self.sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def in_front_of(self, url):
        return url.replace(f":{self.target}/", f":{self.port}/")

    def freeze(self, *, drops):
        self.drops = drops
        self.healed.clear()

    def heal(self):
        self.healed.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                try:
                    server = socket.create_connection(("127.0.0.1", self.target))
                except OSError:
                    client.close()
                    continue
                dead = Event()
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self.sockets.append(ends[0])
                    Thread(target=self._pass_on, args=(*ends, dead), daemon=True).start()

    def _pass_on(self, source, target, dead):
        data = True
        while data:
            try:
                data = source.recv(65536)
            except OSError:
                data = b""
            if self.drops and not self.healed.is_set():
                dead.set()
            if not dead.is_set():
                self.healed.wait()
                with suppress(OSError):
                    target.sendall(data) if data else target.shutdown(socket.SHUT_RDWR)
        if not dead.is_set():
            self.sockets.remove(source)
            source.close()


class SteppedClock:
    """Moves the wall clock of every Python process that has its `variables`, and leaves the monotonic one."""

    def __init__(self, folder):
        self.file = folder / "clock-offset"
        self.file.write_bytes(bytes(8))
        with self.file.open("r+b") as file:
            self.offset = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self.variables = {
            "PYTHONPATH": str(Path(__file__).with_name("clock")),
            "CLOCK_OFFSET_FILE": str(self.file),
        }

    def step(self, seconds):
        self.offset[0] += seconds
