"""A waiting room full of tablets, and the ways of loading it."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from benchmarks.load.clients import Desk, Tablet

# So many patients are in the middle of answering. That way even a short run meets every question.
ANSWERING = 40
LOST_AFTER = 120


@dataclass
class Timings:
    replies: list[float] = field(default_factory=list)
    to_desk: list[float] = field(default_factory=list)
    lost: int = 0


@asynccontextmanager
async def connected(site):
    draw = Random(1)
    tablets, desk = [Tablet(site, token, draw) for token in site.credentials["tablets"]], Desk(site)
    running = [asyncio.create_task(desk.stay_connected())]
    try:
        for first in range(0, len(tablets), 50):
            running += [asyncio.create_task(tablet.live()) for tablet in tablets[first : first + 50]]
            for client in (desk, *tablets[first : first + 50]):
                await asyncio.wait_for(client.open.wait(), LOST_AFTER)
        yield Room(tablets, desk, draw)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await desk.api.aclose()


class Room:
    def __init__(self, tablets, desk, draw):
        self.tablets, self.desk, self.draw = tablets, desk, draw
        self.idle = deque(tablets)

    async def begin_visits(self):
        for first in range(0, len(self.tablets), 20):
            await asyncio.gather(*(self._begin(tablet) for tablet in self.tablets[first : first + 20]))

    async def _begin(self, tablet):
        await tablet.exchange({"type": "start", "language": "en"})
        await tablet.exchange({"type": "acknowledge"})

    async def offer(self, rate, seconds, emergencies_a_second=0):
        """Answers arrive at random, however slow the server is, and each is timed from when it was due."""
        timings, due = Timings(), monotonic()
        end = due + seconds
        async with asyncio.TaskGroup() as turns:
            while (due := due + self.draw.expovariate(rate + emergencies_a_second)) < end:
                await asyncio.sleep(due - monotonic())
                urgent = self.draw.random() < emergencies_a_second / (rate + emergencies_a_second)
                turns.create_task(self._take_turn(timings, due, urgent))
        return timings

    async def _take_turn(self, timings, due, urgent):
        while (place := self._free_place(urgent)) is None:
            await asyncio.sleep(0.01)
        tablet = self.idle[place]
        del self.idle[place]
        if urgent:
            await self._raise(timings, due, tablet, tablet.typed("emergency"))
            await self._begin(tablet)
        else:
            await self._answer(timings, due, tablet)
        self.idle.insert(len(self.idle) if urgent or tablet.finished else 0, tablet)

    def _free_place(self, urgent):
        if not urgent:
            return self.draw.randrange(min(ANSWERING, len(self.idle))) if self.idle else None
        # From the far end, where patients have only begun, so that the others finish their check-ins.
        # It must be past the disclosure, or the text would be dropped unread.
        far_end = range(len(self.idle) - 1, -1, -1)
        return next((n for n in far_end if self.idle[n].next_frame()["type"] == "say"), None)

    async def _answer(self, timings, due, tablet):
        try:
            reply = await asyncio.wait_for(tablet.exchange(tablet.next_frame()), LOST_AFTER)
        except TimeoutError:
            reply = None
        if reply:
            timings.replies.append(monotonic() - due)
        timings.lost += not reply

    async def _raise(self, timings, due, tablet, frame):
        try:
            async with asyncio.timeout(LOST_AFTER):
                reference = (await tablet.exchange(frame) or {})["reference"]
                timings.to_desk.append(await self.desk.sees(reference) - due)
                await self.desk.settle(reference)
        except (TimeoutError, KeyError):
            timings.lost += 1

    async def saturate(self, seconds, presses):
        """Every tablet answers as soon as it is answered. Some press for help while one is waiting."""
        timings, start = Timings(), monotonic()

        async def keep_answering(tablet):
            while monotonic() < start + seconds:
                await self._answer(timings, monotonic(), tablet)

        async def press(tablet, due):
            await asyncio.sleep(due - monotonic())
            await self._raise(timings, due, tablet, {"type": "help", "kind": "emergency"})

        pressing = enumerate(self.draw.sample(self.tablets, presses), 1)
        await asyncio.gather(
            *map(keep_answering, self.tablets),
            *(press(tablet, start + seconds * n / (presses + 1)) for n, tablet in pressing),
        )
        return timings, len(timings.replies) / (monotonic() - start)
