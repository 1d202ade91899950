"""Threads that take urgent work first, so that a call for help never waits behind a room full of answers."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from itertools import count
from queue import PriorityQueue
from threading import Thread, get_ident
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")


class Priority(IntEnum):
    # Calls for help, desks and deadlines.
    URGENT = 0
    # Pushes to tablets, and tablets that are connecting and may be about to call for help.
    PROMPT = 1
    ROUTINE = 2


class Job:
    """One socket's place in whichever pool it is waiting for."""

    def __init__(self, priority: Priority) -> None:
        self.priority = priority
        self.requeue: Callable[[], None] | None = None

    def hurry(self) -> None:
        if self.priority != Priority.URGENT:
            self.priority = Priority.URGENT
            if self.requeue:
                self.requeue()


class PriorityPool:
    def __init__(self, name: str, threads: int) -> None:
        # Hurried work is queued twice. It is a list of one, so that only the first thread to pop it runs it.
        self.waiting: PriorityQueue[tuple[Priority, int, list[tuple[Future, Callable[[], Any]]]]] = (
            PriorityQueue()
        )
        self.arrivals = count()
        self.busy_since: dict[int, float] = {}
        self.unstarted = [Thread(target=self._work, name=name, daemon=True) for _ in range(threads)]

    async def run(self, work: Callable[[], T], job: Job) -> T:
        while self.unstarted:
            self.unstarted.pop().start()
        outcome: Future[T] = Future()
        task: list[tuple[Future, Callable[[], Any]]] = [(outcome, work)]

        def queue() -> None:
            self.waiting.put((job.priority, next(self.arrivals), task))

        queue()
        job.requeue = queue
        try:
            return await asyncio.wrap_future(outcome)
        finally:
            job.requeue = None

    def longest_wait(self) -> float:
        """Seconds for which the oldest work in hand has been running."""
        return monotonic() - min(self.busy_since.copy().values(), default=monotonic())

    def _work(self) -> None:
        while True:
            try:
                outcome, work = self.waiting.get()[-1].pop()
            except IndexError:
                continue
            if outcome.set_running_or_notify_cancel():
                self.busy_since[get_ident()] = monotonic()
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)
                del self.busy_since[get_ident()]
