"""Patients raise alerts while the services break. Then the rows are checked against what they saw."""

import asyncio
import re
import signal
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from time import monotonic, sleep
from uuid import uuid4

import psycopg
import redis

from benchmarks.load.room import connected
from benchmarks.load.sites import wait_until
from tests.support.listeners import silent_listener, web_listener

WEB, WORKERS = "waitroom.processes.web", ("worker", "runs", "paging", "beat")
OUTAGE_SECONDS = 3
ANSWERS_AROUND = 2
CLOCK_STEP = 5 * 3600


@dataclass
class Outcome:
    confirmed_alerts: int = 0
    confirmed_answers: int = 0
    told_not_working: int = 0
    paged_only: int = 0
    slowest_to_staff: float = 0
    # Until an alert is confirmed, and until a visit is judged.
    recovery_seconds: dict[str, tuple[float, float]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)


def kill_redis(site):
    def listeners():
        with redis.Redis.from_url(site.redis.url()) as client:
            return sum(client.pubsub_numsub(topic)[0][1] for topic in client.pubsub_channels("waitroom.*"))

    before = listeners()
    site.redis.stop(signal.SIGKILL)
    yield
    site.redis.start()
    wait_until(lambda: listeners() >= before > 0, "the web processes hear Redis again")


def restart_postgresql(site):
    # Its abrupt way of stopping, after which it has to recover as from a crash.
    site.postgresql.stop(signal.SIGQUIT)
    yield
    site.postgresql.start()
    wait_until(site.is_healthy, "the site is healthy")


def kill_a_web_process(site):
    victim = max(site.children(WEB), key=lambda process: process.num_fds())
    victim.kill()
    yield
    wait_until(lambda: len(set(site.children(WEB)) - {victim}) == 2, "it is replaced")


def kill_the_server(site):
    """On SQLite there is one process, and starting it again is the service manager's job."""
    site.process.kill()
    site.process.wait()
    yield
    site.start()
    wait_until(site.is_healthy, "the site is healthy")


def kill_the_workers(site):
    victims = {process for kind in WORKERS for process in site.children(kind)}
    for victim in victims:
        victim.kill()
    yield
    wait_until(lambda: all(set(site.children(kind)) - victims for kind in WORKERS), "they are replaced")


def freeze(link, name, *, drops):
    def fault(site):
        getattr(site, link).freeze(drops=drops)
        yield site.freeze_seconds
        getattr(site, link).heal()

    fault.__name__ = f"{'drop' if drops else 'hold'}_bytes_to_{name}"
    return fault


def step_the_clock_forward(site):
    site.clock.step(CLOCK_STEP)
    yield


def step_the_clock_back(site):
    site.clock.step(-CLOCK_STEP)
    yield


def close_the_desk(site):
    """Alerts then reach the webhook alone, behind twenty emails each to a server that never answers."""
    site.close_desk()
    before = site.outcome.paged_only
    wait_until(lambda: site.outcome.paged_only > before, "an alert is resolved on its page alone", 300)
    yield site.freeze_seconds / 3
    site.open_desk()


hold_postgresql, drop_postgresql = (freeze("postgresql_link", "postgresql", drops=d) for d in (False, True))
hold_redis, drop_redis = (freeze("redis_link", "redis", drops=d) for d in (False, True))
ON_BOTH = (kill_the_workers, step_the_clock_forward, step_the_clock_back, close_the_desk)
FAULTS = {
    "postgresql": (
        *(kill_redis, restart_postgresql, kill_a_web_process),
        *(hold_postgresql, drop_postgresql, hold_redis, drop_redis),
        *ON_BOTH,
    ),
    "sqlite": (kill_the_server, *ON_BOTH),
}


class FaultRun:
    def __init__(self, site, faults, alerts):
        self.site, self.faults, self.wanted = site, faults, alerts
        self.outcome, self.breaking = Outcome(), True
        self.paged_at, self.pages_read = {}, 0
        self.fault_names = []
        site.outcome = self.outcome

    async def run(self):
        async with connected(self.site) as self.room:
            loop, desk = asyncio.get_running_loop(), self.room.desk
            self.site.open_desk = lambda: loop.call_soon_threadsafe(desk.wanted.set)
            self.site.close_desk = lambda: asyncio.run_coroutine_threadsafe(self._close_desk(), loop).result()
            for tablet in self.room.tablets:
                tablet.waits_out_trouble = True
            calm, *alarming = self.room.tablets
            await asyncio.gather(
                self._break_things(), self._only_answer(calm), *map(self._be_patients, alarming)
            )
        await asyncio.to_thread(self._audit)
        return self.outcome

    async def _close_desk(self):
        self.room.desk.wanted.clear()
        await self.room.desk.socket.close()

    async def _break_things(self):
        for number, fault in enumerate(self.faults, 1):
            due = max(self.wanted * number // (len(self.faults) + 1), self.outcome.confirmed_alerts + 1)
            while self.outcome.confirmed_alerts < due:
                await asyncio.sleep(0.05)
            self.fault_names.append(fault.__name__)
            steps = fault(self.site)
            await asyncio.sleep(await asyncio.to_thread(next, steps) or OUTAGE_SECONDS)
            began, confirmed = monotonic(), self.outcome.confirmed_alerts
            await asyncio.to_thread(next, steps, None)
            while self.outcome.confirmed_alerts == confirmed:
                await asyncio.sleep(0.05)
            alerting = monotonic() - began
            await asyncio.to_thread(self._await_judging)
            self.outcome.recovery_seconds[fault.__name__.replace("_", " ")] = alerting, monotonic() - began
        self.breaking = False

    def _await_judging(self):
        """Only a web process, beat, the broker and a worker together can get another visit judged."""
        (last,) = self._ask("SELECT coalesce(max(id), 0) FROM evals_storedcall")[0]
        judged = f"SELECT 1 FROM evals_storedcall WHERE id > {last} AND judged_at IS NOT NULL"
        wait_until(lambda: self._ask(judged), "another visit is judged")

    def _ask(self, statement):
        """Just after a freeze, PostgreSQL's places can be full of connections that never got to speak."""
        for _ in range(120):
            with suppress(psycopg.OperationalError):
                return self.site.query(statement)
            sleep(0.5)
        return self.site.query(statement)

    async def _only_answer(self, tablet):
        """The others may all be waiting for the desk when a fault comes. This one meets every fault."""
        while self.breaking:
            await self._begin(tablet)
            await asyncio.sleep(OUTAGE_SECONDS / 10)

    async def _begin(self, tablet):
        await self._insist(tablet, {"type": "start", "language": "en"})
        await self._insist(tablet, {"type": "acknowledge"})
        await self._answer(tablet)

    async def _be_patients(self, tablet):
        while self.breaking or self.outcome.confirmed_alerts < self.wanted:
            press = {"type": "help", "kind": "emergency", "id": str(uuid4())}
            way = tablet.draw.choice(("on the welcome screen", "by button", "in words"))
            if way == "on the welcome screen":
                tablet.secret = None
                await tablet.send({"type": "leave"})
            else:
                await self._begin(tablet)
            # A web process that is still loading the message screen offers only the buttons.
            in_words = way == "in words" and not tablet.finished
            reply = await self._insist(tablet, tablet.typed("emergency") if in_words else press)
            confirmed_at = monotonic()
            self.outcome.confirmed_alerts += 1
            reached_at = await asyncio.wait_for(self._reached_staff(reply["reference"]), 300)
            self.outcome.slowest_to_staff = max(self.outcome.slowest_to_staff, reached_at - confirmed_at)
            if way != "on the welcome screen":
                await self._answer(tablet)
            await self.room.desk.settle(reply["reference"])
            self.outcome.paged_only += reply["reference"] not in self.room.desk.seen_at

    async def _reached_staff(self, reference):
        while not (at := self.room.desk.seen_at.get(reference) or self.paged_at.get(reference)):
            await asyncio.sleep(0.02)
            for page in self.site.pager.received[self.pages_read :]:
                self.pages_read += 1
                for paged in re.findall(r"[A-Z]{2}-\d{3}-\d{3}", page.json["message"]):
                    self.paged_at.setdefault(paged, monotonic())
        return at

    async def _answer(self, tablet):
        for _ in range(ANSWERS_AROUND):
            if not tablet.finished:
                await self._insist(tablet, tablet.next_frame())

    async def _insist(self, tablet, frame):
        try:
            while not (reply := await asyncio.wait_for(tablet.exchange(frame), 300)):
                await asyncio.sleep(1)
        except TimeoutError:
            raise TimeoutError(
                f"No reply to {frame} since {self.fault_names[-3:]}. "
                f"The last error was {tablet.last_error!r}."
            ) from None
        return reply

    def _audit(self):
        tablets, outcome, seen = self.room.tablets, self.outcome, self.room.desk.seen_at.keys()
        alerts = {(reference, _hex(visit)) for t in tablets for reference, visit in t.alerts.items()}
        references = {reference for reference, _ in alerts}
        answers = {(_hex(visit), _hex(answer)) for t in tablets for visit, answer in t.answers}
        troubles = [frame for t in tablets for frame in t.troubles]
        outcome.confirmed_answers, outcome.told_not_working = len(answers), len(troubles)
        rows = self.site.query(
            "SELECT reference, visit_id FROM intake_escalation JOIN intake_visit v ON v.id = visit_id "
            "WHERE kind = 'emergency' AND source = 'tablet'"
        )
        stored_alerts = {(reference, _hex(visit)) for reference, visit in rows}
        rows = self.site.query("SELECT visit_id, client_id FROM intake_message WHERE client_id IS NOT NULL")
        stored_answers, an_id = {(_hex(v), _hex(a)) for v, a in rows}, Counter(_hex(a) for _, a in rows)
        wrong = {
            "alerts lost": alerts - stored_alerts,
            "alerts doubled": range(len(stored_alerts) - outcome.confirmed_alerts),
            "alerts merged with another": range(outcome.confirmed_alerts - len(alerts)),
            "alerts that reached no desk or pager": references - seen - self.paged_at.keys(),
            "answers lost": answers - stored_answers,
            "answers doubled": [answer for _, answer in answers if an_id[answer] > 1],
            "failures without emergency instructions": [f for f in troubles if "911" not in f["text"]],
            "visits abandoned": self.site.query("SELECT 1 FROM intake_visit WHERE end_reason = 'abandoned'"),
            "pauses of the assistant": self.site.query("SELECT 1 FROM intake_pause"),
        }
        outcome.failures = [f"{len(cases)} {name}" for name, cases in wrong.items() if cases]
        waiting = "SELECT count(*) FROM intake_visit WHERE awaits_judging"
        wait_until(lambda: self.site.query(waiting) == [(0,)], "every finished visit is judged")
        stopped = "SELECT 1 FROM staffdesk_fault WHERE kind = 'process' AND cleared_at IS NULL"
        wait_until(lambda: not self.site.query(stopped), "every process is running")


def _hex(uuid):
    return str(uuid).replace("-", "")


def run_faults(site, mode, alerts, *, faults=None, freeze_seconds=60):
    with ExitStack() as held:
        site.freeze_seconds = freeze_seconds
        site.add_paging(held.enter_context(web_listener()), held.enter_context(silent_listener()).port)
        site.add_clock()
        if mode == "postgresql":
            held.enter_context(site.behind_links())
        held.enter_context(site.serving(*(["--web", "2"] if mode == "postgresql" else [])))
        return asyncio.run(FaultRun(site, faults or FAULTS[mode], alerts).run())
