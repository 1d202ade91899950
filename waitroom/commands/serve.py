import logging
import os
import resource
import signal
import socket
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory
from threading import Thread

from django.conf import settings
from django.urls import reverse
from prometheus_client.multiprocess import mark_process_dead

from waitroom.processes import web
from waitroom.processes.bootstrap import start_django, stop, stored_clinic_is_demo
from waitroom.processes.data_folder import data_folder, read_settings_file
from waitroom.processes.locks import use_of_data_folder
from waitroom.processes.sockets import address_of, address_recorded, listen, settle_transport
from waitroom.processes.supervisor import Child, children_running, exit_on_signals
from waitroom.processes.upgrade import await_database, upgrade_database
from waitroom.processes.workers import KINDS, background_children

logger = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--demo", action="store_true", help="fill an empty data folder with a sample clinic")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
    add("--cert", metavar="FILE", help="serve HTTPS with this PEM certificate and its chain")
    add("--key", metavar="FILE", help="the certificate's private key, if it is in a file of its own")
    add("--web", type=int, default=1, metavar="N", help="web processes (default: %(default)s)")
    add("--workers", type=int, default=1, metavar="N", help="0 leaves all background work to `waitroom work`")


def run(args: Namespace) -> int:
    with ExitStack() as held:
        listener = held.enter_context(listen(args.host, args.port))
        _start(args, listener)
        held.enter_context(use_of_data_folder(shared=settings.SHARED_SERVICES))
        upgrade_database()
        if not settings.REDIS_URL:
            from waitroom.celery import create_queues

            create_queues()
        listeners = [listener]
        if settings.TLS_CERTIFICATE:
            listeners.append(held.enter_context(listen("127.0.0.1", 0)))
        exit_on_signals()
        inner_address = settings.INNER_URL or address_of(listeners[-1])
        held.enter_context(address_recorded(inner_address, settings.ADDRESS_FILE))
        _announce(settings.SITE_URL or address_of(listener))
        children = background_children(KINDS if args.workers else (), args.workers, beside_web=True)
        held.enter_context(children_running(children))
        if args.web == 1:
            _serve_here(listeners)
        else:
            _serve_in_children(listeners, args.web)
    return 0


def _start(args: Namespace, listener: socket.socket) -> None:
    if args.web < 1 or args.workers < 0:
        stop("--web must be at least 1, and --workers at least 0.")
    if args.demo and (args.web > 1 or not args.workers):
        stop("The demo runs with one web process and its own workers. Leave out --web and --workers.")
    os.environ |= {
        name: path for name, path in [("WAITROOM_CERT", args.cert), ("WAITROOM_KEY", args.key)] if path
    }
    # Whatever is wrong with the folder, starting Django says so.
    with suppress(OSError):
        read_settings_file(data_folder(demo=args.demo))
    settle_transport(listener, demo=args.demo)
    start_django(demo=args.demo)
    if (args.web > 1 or args.workers != 1) and not settings.SHARED_SERVICES:
        stop("--web and --workers need PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL.")
    await_database()
    if stored_clinic_is_demo() is False and args.demo:
        place = "The database at DATABASE_URL" if settings.DATABASE_URL else settings.DATA_FOLDER
        stop(f"{place} holds a real clinic, so the demo will not run in it.")
    # Each tablet is an open file, and many systems start a process with room for only 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def _announce(address: str) -> None:
    from clinic.actions.first_run import issue_founding_link

    logger.info("The site is starting.", extra={"facts": {"address": address}})
    data = f"{settings.DATA_FOLDER}{' and PostgreSQL' * bool(settings.DATABASE_URL)}"
    print(f"Waitroom is at {address}/\nIts data is in {data}. Ctrl-C stops it.", flush=True)
    if not settings.DEMO and stored_clinic_is_demo() is None:
        link = address + reverse("join", args=[issue_founding_link()])
        print(f"\nCreate the clinic and its first admin here. The link works once:\n{link}", flush=True)


def _serve_here(listeners: list[socket.socket]) -> None:
    # This runs Django's set-up again, which must be over before the demo's thread starts.
    import waitroom.asgi  # noqa: F401
    from waitroom.demo.seed import prepare_demo

    if settings.DEMO:
        Thread(target=prepare_demo, daemon=True).start()
    web.run_web(*listeners)


def _serve_in_children(listeners: list[socket.socket], count: int) -> None:
    numbers = [listener.fileno() for listener in listeners]
    with TemporaryDirectory(prefix="waitroom-metrics-") as metrics:
        shared = {"PROMETHEUS_MULTIPROC_DIR": metrics}
        bury = partial(mark_process_dead, path=metrics)
        child = Child("web process", [web.__name__, *map(str, numbers)], numbers, shared, bury)
        with children_running([child] * count):
            while True:
                signal.pause()
