"""A tablet and a desk that behave as their pages do: they ping, reconnect, resume and send again."""

import asyncio
import json
import re
from contextlib import suppress
from pathlib import Path
from time import monotonic
from uuid import uuid4

import httpx
import yaml
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

PATIENTS = yaml.safe_load(Path(__file__).with_name("patients.yaml").read_text())
PING_SECONDS = 5
GONE = (OSError, WebSocketException, TimeoutError)


class Client:
    def __init__(self, site, path, headers):
        self.url, self.headers = site.address.replace("http", "ws") + path, headers
        self.socket, self.connections, self.open = None, 0, asyncio.Event()
        self.wanted = asyncio.Event()
        self.wanted.set()

    async def stay_connected(self):
        options = {"proxy": None, "ping_interval": None, "open_timeout": 60, "max_size": None}
        while True:
            await self.wanted.wait()
            with suppress(*GONE):
                async with connect(self.url, additional_headers=self.headers, **options) as self.socket:
                    self.connections += 1
                    await self.opened()
                    self.open.set()
                    async for text in self.socket:
                        await self.hear(json.loads(text))
            self.open.clear()
            await asyncio.sleep(1)

    async def opened(self):
        pass

    async def send(self, frame):
        with suppress(*GONE):
            await self.socket.send(json.dumps(frame))


class Tablet(Client):
    # As the page does. Under load, being told of trouble counts as a lost answer instead.
    waits_out_trouble = False

    def __init__(self, site, token, draw):
        super().__init__(site, "/ws/intake/", {"Authorization": f"Bearer {token}"})
        self.draw, self.secret, self.last, self.waiting = draw, None, None, []
        # What the patient saw confirmed, and how often they were told that the assistant is not working.
        self.answers, self.alerts, self.troubles = [], {}, []
        self.last_error = None

    async def live(self):
        await asyncio.gather(self.stay_connected(), self._ping())

    async def _ping(self):
        await asyncio.sleep(self.draw.uniform(0, PING_SECONDS))
        while True:
            if self.open.is_set():
                await self.send({"type": "ping"})
            await asyncio.sleep(PING_SECONDS)

    async def opened(self):
        if self.secret:
            await self.send({"type": "resume", "secret": self.secret})
        for frame, _ in self.waiting:
            await self.send(frame)

    async def hear(self, frame):
        if frame["type"] == "error":
            self.last_error = frame["message"]
        if frame["type"] != "message":
            return
        if "visit" not in frame:
            if "reference" in frame:
                return
            self.troubles.append(frame)
            return self._settle(self.waiting[: not (frame.get("kept") and self.waits_out_trouble)], None)
        self.secret, self.last = frame.get("secret", self.secret), frame
        if "reference" in frame:
            self.alerts[frame["reference"]] = frame["visit"]
        if frame.get("id"):
            self.answers.append((frame["visit"], frame["id"]))
        self._settle([entry for entry in self.waiting if _answers(frame, entry[0])][:1], frame)

    def _settle(self, entries, reply):
        for entry in entries:
            self.waiting.remove(entry)
            if not entry[1].done():
                entry[1].set_result(reply)

    async def exchange(self, frame):
        """The reply, or None if the patient was told that the assistant is not working."""
        await self.open.wait()
        self.waiting.append((frame, reply := asyncio.get_running_loop().create_future()))
        await self.send(frame)
        return await reply

    @property
    def finished(self):
        return not self.last or self.last["prompt"]["expects"] == "nothing"

    def next_frame(self):
        """What this patient does next. After a check-in, the next patient begins."""
        if self.finished:
            return {"type": "start", "language": "en"}
        prompt = self.last["prompt"]
        if prompt["expects"] == "acknowledge":
            return {"type": "acknowledge"}
        if prompt["question"] in PATIENTS["answers"] or not prompt["choices"]:
            return self.typed(prompt["question"])
        harmless = [c for c in prompt["choices"] if prompt["question"] == "red_flags" and c["value"] == "no"]
        choice = (harmless or prompt["choices"])[0]
        return {"type": "say", "id": str(uuid4()), "text": choice["label"], "choice": choice["value"]}

    def typed(self, question):
        text = self.draw.choice(PATIENTS["answers"][question])
        text = re.sub(r"{(\w+)}", lambda word: self.draw.choice(PATIENTS["words"][word[1]]), text)
        text = re.sub("#", lambda _: str(self.draw.randrange(10)), text)
        return {"type": "say", "id": str(uuid4()), "text": text}


def _answers(reply, frame):
    if frame["type"] == "say":
        return reply.get("id") == frame["id"]
    if frame["type"] == "start":
        return "secret" in reply
    if frame["type"] == "help" and "id" in frame:
        return reply.get("press") == frame["id"]
    return not reply.get("id") and (frame["type"] != "help" or "reference" in reply)


class Desk(Client):
    def __init__(self, site):
        super().__init__(
            site, "/ws/desk/", {"Cookie": f"sessionid={site.credentials['session']}", "Origin": site.address}
        )
        self.seen_at, self.news = {}, asyncio.Condition()
        headers = {"Authorization": f"Bearer {site.credentials['api']}"}
        self.api = httpx.AsyncClient(base_url=site.address, headers=headers, trust_env=False, timeout=60)

    async def hear(self, frame):
        for alert in frame.get("alerts", []):
            self.seen_at.setdefault(alert["reference"], monotonic())
        async with self.news:
            self.news.notify_all()

    async def sees(self, reference):
        async with self.news:
            await self.news.wait_for(lambda: reference in self.seen_at)
        return self.seen_at[reference]

    async def settle(self, reference):
        """Staff take the alert and resolve it, trying again while the site is down."""
        for step in ("acknowledge", "resolve"):
            while not await self._post(f"/api/v1/escalations/{reference}/{step}/"):
                await asyncio.sleep(1)

    async def _post(self, path):
        with suppress(httpx.TransportError):
            response = await self.api.post(path, json={"outcome": "helped"})
            # A refusal means that an earlier try got through.
            return response.status_code < 500 and response.status_code != 429
