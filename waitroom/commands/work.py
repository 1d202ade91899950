import signal
from argparse import ArgumentParser, Namespace

from django.conf import settings

from waitroom.processes.bootstrap import start_django, stop, stored_clinic_is_demo
from waitroom.processes.locks import use_of_data_folder
from waitroom.processes.supervisor import children_running, exit_on_signals
from waitroom.processes.upgrade import await_database, upgrade_database
from waitroom.processes.workers import KINDS, background_children


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"any of {', '.join(KINDS)} (default: all)")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes for test runs")


def run(args: Namespace) -> int:
    if unknown := set(args.kinds) - set(KINDS):
        stop(f'"{unknown.pop()}" is not one of {", ".join(KINDS)}.')
    if args.workers < 1:
        stop("--workers must be at least 1.")
    start_django(demo=False)
    if not settings.SHARED_SERVICES:
        stop("Separate workers need DATABASE_URL and REDIS_URL. Without them, `waitroom serve` runs its own.")
    await_database()
    stored_clinic_is_demo()  # Says so if the database cannot be used.
    with use_of_data_folder(shared=True):
        upgrade_database()
        exit_on_signals()
        kinds = list(dict.fromkeys(args.kinds or KINDS))
        with children_running(background_children(kinds, args.workers)):
            print(f"Running {', '.join(kinds)}. Ctrl-C stops it.", flush=True)
            while True:
                signal.pause()
