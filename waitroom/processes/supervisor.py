"""Workers, beat and further web processes, as children that are restarted and end with their parent."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Thread, Timer
from time import sleep

logger = logging.getLogger(__name__)
GOODBYE = b"."
LAST_WORDS_SECONDS = 30


@dataclass(frozen=True)
class Child:
    name: str
    # The module to run, and its arguments.
    command: Sequence[str]
    descriptors: Sequence[int] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    # Given the process id, after each time that it stops.
    bury: Callable[[int], None] | None = None


@contextmanager
def children_running(children: Sequence[Child]) -> Iterator[None]:
    stopping = Event()
    crashed = Event()
    keepers = [Thread(target=_keep_running, args=(c, stopping, crashed), daemon=True) for c in children]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    except Exception:
        crashed.set()
        raise
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_running(child: Child, stopping: Event, crashed: Event) -> None:
    command = [sys.executable, "-P", "-m", *child.command]
    variables = {**os.environ, **child.variables}
    while not stopping.is_set():
        # Its own session keeps Ctrl-C from reaching it. Closing its input is what stops it.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, start_new_session=True, pass_fds=child.descriptors, env=variables
        ) as process:
            while process.poll() is None and not stopping.wait(0.5):
                pass
            if process.stdin and not crashed.is_set():
                with suppress(BrokenPipeError):
                    os.write(process.stdin.fileno(), GOODBYE)
        if child.bury:
            child.bury(process.pid)
        if not stopping.wait(1):
            logger.error(
                "The %s stopped with status %s, and is being restarted.", child.name, process.returncode
            )


def exit_on_signals() -> None:
    """In the parent, so that it clears up. Uvicorn too sends itself the signal again once it has stopped."""
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: sys.exit(0))
    sys.unraisablehook = _signal_again


def _signal_again(dropped: "sys.UnraisableHookArgs") -> None:
    """A signal can land in a finalizer, where Python drops the handler's SystemExit."""
    if dropped.exc_type is SystemExit:
        Timer(0.1, os.kill, [os.getpid(), signal.SIGTERM]).start()
    else:
        sys.__unraisablehook__(dropped)


def exit_with_parent(on_crash: Callable[[], None] | None = None) -> None:
    """If the parent ends without a goodbye, `on_crash` is called, and has a short while to report it."""

    def wait() -> None:
        # The pipe closes even if the parent is killed outright. Work is in rows, so nothing needs finishing.
        if os.read(sys.stdin.fileno(), 1) != GOODBYE and on_crash:
            on_crash()
            sleep(LAST_WORDS_SECONDS)
        os._exit(0)

    Thread(target=wait, daemon=True).start()
