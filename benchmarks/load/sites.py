"""A real `waitroom serve` in a temporary folder, on either size of services."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import psycopg

from tests.support.services import Link, PostgreSQL, Redis, SteppedClock, free_port

MODES = ("sqlite", "postgresql")
ROOT = Path(__file__).parents[2]


def wait_until(check, what, seconds=600):
    deadline = time.monotonic() + seconds
    while not check():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}.")
        time.sleep(0.2)


class Site:
    def __init__(self, folder, postgresql, redis):
        self.folder, self.postgresql, self.redis, self.port = folder, postgresql, redis, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        own = ("WAITROOM_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(own) or k == "WAITROOM_MODELS"}
        self.env["WAITROOM_DATA"] = str(folder)
        if postgresql:
            self.env |= {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url()}
            self.database_url = self.env["DATABASE_URL"]

    def seed(self, tablets):
        self.credentials = json.loads(self.run_module("benchmarks.load.seed", tablets))

    def run_module(self, name, *arguments):
        return subprocess.check_output(
            [sys.executable, "-m", name, *map(str, arguments)], env=self.env, cwd=ROOT
        )

    def add_paging(self, pager, mail_port):
        """A webhook and twenty staff, all paged the moment that an emergency is raised."""
        self.env["no_proxy"] = "127.0.0.1"
        self.pager = pager
        self.run_module("benchmarks.load.seed_paging", pager.host, mail_port)

    def add_clock(self):
        self.clock = SteppedClock(self.folder)
        self.env |= self.clock.variables

    @contextmanager
    def behind_links(self):
        with Link(self.postgresql) as self.postgresql_link, Link(self.redis) as self.redis_link:
            self.env["DATABASE_URL"] = self.postgresql_link.in_front_of(self.database_url)
            self.env["REDIS_URL"] = self.redis_link.in_front_of(self.redis.url())
            yield

    def paged(self, words):
        return [page for page in self.pager.received if page.json and words in page.json["message"]]

    def start(self, *command):
        self.command = command or self.command
        with (self.folder / "output.txt").open("a") as output:
            self.process = subprocess.Popen(
                [sys.executable, *self.command, "--port", str(self.port)],
                env=self.env,
                cwd=ROOT,
                stdout=output,
                stderr=output,
            )

    @contextmanager
    def running(self, *command):
        self.start(*command)
        try:
            wait_until(self.is_healthy, "the server is healthy")
            yield
        finally:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(120)

    def serving(self, *options):
        return self.running(str(Path(sys.executable).with_name("waitroom")), "serve", *options)

    def is_healthy(self):
        assert self.process.poll() is None, (self.folder / "output.txt").read_text()
        with suppress(httpx.TransportError, FileNotFoundError):
            return httpx.get(f"{self._plain_address()}/healthz", trust_env=False).is_success

    def _plain_address(self):
        return (self.folder / "address").read_text() if "--cert" in self.command else self.address

    def children(self, word):
        """Those whose command line has this word, such as `paging` or `waitroom.processes.web`."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] * (word in child.cmdline())
        return found

    def query(self, statement):
        if self.postgresql:
            with psycopg.connect(self.database_url) as database:
                return database.execute(statement).fetchall()
        with closing(sqlite3.connect(self.folder / "waitroom.sqlite3", timeout=20)) as database:
            return database.execute(statement).fetchall()


@contextmanager
def seeded_site(mode, tablets):
    with ExitStack() as held:
        folder = Path(held.enter_context(TemporaryDirectory(prefix="waitroom-load-")))
        servers = [None, None]
        if mode == "postgresql":
            servers = [held.enter_context(server) for server in (PostgreSQL(durable=True), Redis())]
        site = Site(folder, *servers)
        site.seed(tablets)
        yield site
