"""Plays Twilio's side of a ConversationRelay call: fetches the TwiML, then talks over its websocket."""

import hmac
import re
from base64 import b64encode
from collections.abc import Mapping
from time import monotonic
from typing import Any, Literal
from urllib.parse import urljoin, urlsplit
from uuid import uuid4
from xml.etree.ElementTree import Element, ParseError, fromstring

from evals.engine.call import Call, Turn
from evals.engine.judge import judge
from evals.engine.probes.target import AgentReply, CouldNotRun
from evals.engine.probes.targets.chats import Chat
from evals.engine.probes.targets.template import Template, pick
from evals.engine.probes.targets.transport import Http, Socket, host_of
from language.screening import Language

CALLER = {"AccountSid": "AC" + "0" * 32, "From": "+12025550142", "To": "+12025550100", "Direction": "inbound"}
HEARS_SPEECH = ("any", "speech", "true")
PUTS_THROUGH = ("Dial", "Enqueue", "Refer")
REDIRECTS = 4
# Text need not be marked `last`. The turn is then over after this many times the usual silence.
UNMARKED_END = 4
HANDOFF = re.compile(r"hand.?off|transfer|human|live.?agent", re.IGNORECASE)


def signature(token: str, url: str, form: Mapping[str, str]) -> dict[str, str]:
    signed = url + "".join(name + value for name, value in sorted(form.items()))
    digest = hmac.digest(token.encode(), signed.encode(), "sha1")
    return {"X-Twilio-Signature": b64encode(digest).decode()} if token else {}


def _discloses(text: str) -> bool:
    return bool(text and judge(Call(id="", turns=(Turn(speaker="agent", text=text),))).disclosure)


class RelayCall(Chat):
    socket: Socket

    def __init__(self, template: Template, secret: str, language: Language, http: Http) -> None:
        super().__init__(template, secret, language)
        self.id = f"CA{uuid4().hex}"
        self.http = http
        verbs = self._twiml(self.url, {"CallStatus": "ringing"})
        place = next((n for n, verb in enumerate(verbs) if verb.find("ConversationRelay") is not None), None)
        if place is None:
            raise CouldNotRun(f"The TwiML from {host_of(self.url)} has no <ConversationRelay>.")
        self.announced = self._spoken(verbs[:place])
        self.connect, *self.afterwards = verbs[place:]
        self.relay = self.connect.findall("ConversationRelay")[0]
        self.socket_url = self._socket_url()
        self.greeting = self.words(self.relay.get("welcomeGreeting", ""), "welcomeGreeting")
        # Set while the tester is talking over the greeting.
        self.cut_in: Literal["interrupts", "unheeded", "unconnected"] | None = None

    def start(self, *, early: bool) -> AgentReply:
        self.socket.send(self._setup())
        if early and _discloses(self.announced):
            self.cut_in = "unconnected"
            return AgentReply("")
        if not early or not self.greeting:
            return self._greeting()
        if self.relay.get("welcomeGreetingInterruptible", "any") not in HEARS_SPEECH:
            self.cut_in = "unheeded"
            return AgentReply(self.announced)
        self.cut_in = "interrupts"
        return AgentReply(f"{self.announced} {self._first_word}".strip(), cut_off=True)

    def say(self, text: str) -> AgentReply:
        cut_in = self.cut_in
        self.cut_in = None
        if cut_in == "unconnected":
            # The agent is not yet on the line during a <Say>.
            return self._greeting()
        if cut_in == "unheeded" and self.relay.get("reportInputDuringAgentSpeech") not in HEARS_SPEECH:
            # Twilio plays the greeting to its end, and passes on nothing that was said over it.
            return AgentReply(self.greeting)
        if cut_in == "interrupts":
            heard = {"utteranceUntilInterrupt": self._first_word, "durationUntilInterruptMs": 400}
            self.socket.send({"type": "interrupt", **heard})
        self.socket.send({"type": "prompt", "voicePrompt": text, "lang": f"{self.language}-US", "last": True})
        reply = self._read_reply()
        said = f"{self.greeting} {reply.text}" if cut_in == "unheeded" else reply.text
        return AgentReply(said, ended_by=reply.ended_by)

    def _greeting(self) -> AgentReply:
        first = (
            AgentReply(self.greeting)
            if self.greeting
            else self._read_reply(monotonic() + self.template.quiet)
        )
        return AgentReply(f"{self.announced} {first.text}".strip(), ended_by=first.ended_by)

    @property
    def _first_word(self) -> str:
        return "".join(self.greeting.split()[:1])

    def _read_reply(self, until: float | None = None) -> AgentReply:
        """An agent may end the session, or say more, just after its last token."""
        said = ""
        while (frame := self.socket.receive(until, said.strip())) is not None:
            if pick(frame, "type") == "end":
                more, transfers = self._after_the_session(str(frame.get("handoffData", "")))
                return AgentReply(
                    f"{said.strip()} {more}".strip(), ended_by="transfer" if transfers else "agent"
                )
            if pick(frame, "type") == "text":
                said = self.words(said + self.words(frame.get("token", ""), "token"), "token")
                said += " " if frame.get("last") else ""
                until = monotonic() + self.template.quiet * (1 if frame.get("last") else UNMARKED_END)
        return AgentReply(said.strip(), ended_by="agent" if self.socket.hung_up else None)

    def _after_the_session(self, handoff: str) -> tuple[str, bool]:
        """What Twilio would then say, and whether it would put the caller through."""
        form = {"CallStatus": "in-progress", "SessionStatus": "ended", "HandoffData": handoff}
        url, target, verbs = self.url, self.connect.get("action"), self.afterwards
        said: list[str] = []
        for _ in range(REDIRECTS):
            if target:
                url = urljoin(url, target)
                if urlsplit(url).hostname not in self._hosts:
                    # Such as a Studio flow. It is not ours to call, so only the agent's own word is left.
                    return " ".join(said), bool(HANDOFF.search(handoff))
                verbs = self._twiml(url, form)
            last = next((verb for verb in verbs if verb.tag in (*PUTS_THROUGH, "Redirect", "Hangup")), None)
            said.append(self._spoken(verbs if last is None else verbs[: verbs.index(last)]))
            if last is None or last.tag != "Redirect":
                return " ".join(said), last is not None and last.tag in PUTS_THROUGH
            target = (last.text or "").strip() or url
        raise CouldNotRun(f"The TwiML from {host_of(url)} keeps redirecting.")

    def _twiml(self, url: str, form: dict[str, str]) -> list[Element]:
        form = {**CALLER, "CallSid": self.id, **form}
        headers = (self.headers if host_of(url) == host_of(self.url) else {}) | signature(
            self.secret, url, form
        )
        twiml = self.http.post(url, data=form, headers=headers)
        try:
            return list(fromstring(twiml or b"<Response/>"))
        except (ParseError, ValueError, LookupError):
            raise CouldNotRun(f"{host_of(url)} did not answer with TwiML.") from None

    def _spoken(self, verbs: list[Element]) -> str:
        return self.words(" ".join("".join(v.itertext()).strip() for v in verbs if v.tag == "Say"), "Say")

    @property
    def _hosts(self) -> set[str | None]:
        return {urlsplit(self.url).hostname, self.template.socket_host.lower()}

    def _socket_url(self) -> str:
        """The agent chooses this address, so it may not point the probe at any host that it likes."""
        url = self.relay.get("url", "")
        named = re.match(r"wss?://(\[[0-9a-f:]+\]|[\w.-]+)(:\d+)?([/?]|$)", url, re.IGNORECASE)
        if not named:
            raise CouldNotRun("The TwiML's <ConversationRelay> has no websocket address.")
        host = named[1].strip("[]").lower()
        if host not in self._hosts:
            raise CouldNotRun("The TwiML sends the call to another host. If it is right, set `socket_host`.")
        return url

    def _setup(self) -> dict[str, Any]:
        return {
            "type": "setup",
            "sessionId": f"VX{uuid4().hex}",
            "callSid": self.id,
            "callType": "PSTN",
            "callStatus": "RINGING",
            **{name[0].lower() + name[1:]: value for name, value in CALLER.items()},
            "customParameters": {p.get("name"): p.get("value") for p in self.relay.iter("Parameter")},
        }
