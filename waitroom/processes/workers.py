"""The paging process, the Celery workers and beat. Run as a module, this is one of them."""

import os
import sys
import warnings
from collections.abc import Collection
from threading import Event
from time import sleep

from django.conf import settings

from clinic.database.limits import PROMPT_SECONDS, TimeLimit
from waitroom.processes.bootstrap import start_django
from waitroom.processes.locks import become_the_one_beat
from waitroom.processes.supervisor import Child, exit_with_parent

KINDS = ("worker", "paging", "recordings", "beat")
_WORKER = ["worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
CELERY_COMMANDS = {
    # Short jobs. There is a thread for each task, so a silent FHIR or mail server holds up nothing else.
    "worker": [*_WORKER, "--queues=celery", "--pool=threads", "--concurrency=11", "--prefetch-multiplier=4"],
    "runs": [*_WORKER, "--queues=runs", "--hostname=runs@%h", "--pool=threads", "--concurrency=4"],
    "recordings": [*_WORKER, "--queues=recordings", "--hostname=recordings@%h", "--pool=solo"],
    "beat": ["beat"],
}
# Test runs, PDFs and transcription can each use a whole core, and patients come first.
NICENESS = {"worker": 5, "runs": 5, "recordings": 15}
# A test run searches every table for the identifier that it planted.
STATEMENT_SECONDS = {"worker": 30, "runs": 300, "recordings": 30}
# So that the site's own start does not share the processor with it.
RECORDINGS_DELAY = 10
BESIDE_WEB = "--beside-web"


def background_children(kinds: Collection[str], workers: int, *, beside_web: bool = False) -> list[Child]:
    """The kind `worker` is one process for short jobs, and `workers` of them for test runs."""
    names = [*kinds, *["runs"] * workers * ("worker" in kinds)]
    options = {"paging": [BESIDE_WEB] * beside_web}
    return [Child(name, [__name__, *options.get(name, []), name]) for name in names]


def main(name: str) -> None:
    web_has_died = Event()
    exit_with_parent(on_crash=web_has_died.set if BESIDE_WEB in sys.argv else None)
    os.nice(NICENESS.get(name, 0))
    TimeLimit.seconds = STATEMENT_SECONDS.get(name, PROMPT_SECONDS)
    if name == "recordings":
        sleep(RECORDINGS_DELAY)
    start_django(demo=os.environ["WAITROOM_DEMO"] == "True")
    if name == "paging":
        _page(web_has_died)
    else:
        _run_celery(name)


def _page(web_has_died: Event) -> None:
    from waitroom.processes.clock_steps import notice_clock_steps
    from waitroom.processes.paging import run_paging

    notice_clock_steps()
    run_paging(web_has_died)


def _run_celery(name: str) -> None:
    # Celery warns root about pickled tasks, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # It also warns, whenever the broker is lost, of a change to late acknowledgement, which we do not use.
    warnings.filterwarnings("ignore", r"\s*In Celery 5.1 we introduced")
    if name == "beat" and settings.SHARED_SERVICES:
        become_the_one_beat()
    from waitroom.celery import app

    app.start(["--quiet", *CELERY_COMMANDS[name], "--loglevel=WARNING"])


if __name__ == "__main__":
    main(sys.argv[-1])
