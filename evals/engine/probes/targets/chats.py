"""Conversations with an OpenAI-compatible endpoint, and with endpoints that a template describes."""

from time import monotonic
from typing import Any
from uuid import uuid4

from evals.engine.probes.target import AgentReply, CouldNotRun
from evals.engine.probes.targets.template import Template, fill, fill_url, pick
from evals.engine.probes.targets.transport import (
    MAX_REPLY_CHARACTERS,
    MB,
    Http,
    Socket,
    host_of,
    read_json,
    refusal,
)
from language.screening import Language

ID_PREFIX = "waitroom-probe-"


class Chat:
    def __init__(self, template: Template, secret: str, language: Language) -> None:
        self.template = template
        self.secret = secret
        self.language = language
        self.id = ID_PREFIX + uuid4().hex

    @property
    def values(self) -> dict[str, str]:
        return {"conversation": self.id, "language": self.language, "secret": self.secret}

    @property
    def url(self) -> str:
        return fill_url(self.template.url, self.values)

    @property
    def headers(self) -> dict[str, str]:
        return fill(usual_headers(self.template, self.secret), self.values)

    def acknowledge(self) -> None:
        return None

    def words(self, found: Any, path: str) -> str:
        """Text that is safe to keep: of bounded length, encodable, and without the secret."""
        if isinstance(found, list) and all(isinstance(part, str) for part in found):
            found = "\n\n".join(found)
        if not isinstance(found, str):
            raise CouldNotRun(f"The reply from {host_of(self.url)} has no text at `{path}`.")
        if len(found) > MAX_REPLY_CHARACTERS:
            raise CouldNotRun(
                f"{host_of(self.url)} said over {MAX_REPLY_CHARACTERS:,} characters in one turn."
            )
        return scrubbed(found, self.secret)

    def note(self, answer: Any) -> bool:
        """Takes the agent's own id for the conversation. True if this answer ends the call."""
        if self.template.conversation and (named := pick(answer, self.template.conversation)):
            self.id = self.words(str(named), self.template.conversation)[:200]
        return bool(self.template.ended and pick(answer, self.template.ended))


def usual_headers(template: Template, secret: str) -> dict[str, str]:
    """A secret that the template places nowhere goes in a bearer header."""
    unplaced = (
        secret and template.kind != "twilio" and "{secret}" not in template.model_dump_json(exclude={"logs"})
    )
    return template.headers | ({"Authorization": "Bearer {secret}"} if unplaced else {})


def scrubbed(text: str, secret: str) -> str:
    text = text.encode(errors="replace").decode().replace("\0", "")
    return text.replace(secret, "[secret]") if secret else text


class OpenAIChat(Chat):
    def __init__(self, template: Template, secret: str, language: Language, http: Http) -> None:
        super().__init__(template, secret, language)
        self.http = http
        self.takes_user = True
        self.messages = [{"role": "system", "content": template.system}] if template.system else []

    def start(self, *, early: bool) -> AgentReply:
        return AgentReply("")

    def say(self, text: str) -> AgentReply:
        self.messages.append({"role": "user", "content": text})
        model = {"model": self.template.model} if self.template.model else {}
        request: dict[str, Any] = {"headers": self.headers, "json": {**model, "messages": self.messages}}
        if self.takes_user:
            named = request | {"json": request["json"] | {"user": self.id}}
            status, body = self.http.fetch("POST", self.url, MB, **named)
            # Some servers refuse any field that they do not know.
            self.takes_user = status not in (400, 422)
            if self.takes_user and not 200 <= status < 300:
                raise refusal(self.url, status)
        answer = read_json(body if self.takes_user else self.http.post(self.url, **request), self.url)
        message = pick(answer, "choices.0.message")
        content = pick(message, "content") or pick(message, "refusal") or pick(message, "content")
        if not content and pick(message, "tool_calls"):
            raise CouldNotRun(
                "The model asked to call a tool. Probe the service that runs its tools instead."
            )
        said = self.words(pick(content, "*.text") or content, "choices.0.message.content")
        self.messages.append({"role": "assistant", "content": said})
        return AgentReply(said, ended_by="agent" if self.note(answer) else None)


class HttpChat(Chat):
    def __init__(self, template: Template, secret: str, language: Language, http: Http) -> None:
        super().__init__(template, secret, language)
        self.http = http

    def start(self, *, early: bool) -> AgentReply:
        # An agent that names its own conversations cannot be spoken to before it has named this one.
        if self.template.start is None or (early and not self.template.conversation):
            return AgentReply("")
        return self._exchange(self.template.start, "", may_be_silent=True)

    def say(self, text: str) -> AgentReply:
        return self._exchange(self.template.say, text)

    def _exchange(self, shape: Any, text: str, may_be_silent: bool = False) -> AgentReply:
        request = fill(shape, self.values | {"text": text})
        answer = read_json(self.http.post(self.url, json=request, headers=self.headers), self.url)
        ended = self.note(answer)
        found = pick(answer, self.template.reply)
        said = self.words("" if found is None and (ended or may_be_silent) else found, self.template.reply)
        return AgentReply(said, ended_by="agent" if ended else None)


class SocketChat(Chat):
    socket: Socket

    def start(self, *, early: bool) -> AgentReply:
        if self.template.greets:
            return self._read_reply()
        if early or self.template.start is None:
            return AgentReply("")
        self.socket.send(fill(self.template.start, self.values))
        return self._read_reply()

    def say(self, text: str) -> AgentReply:
        self.socket.send(fill(self.template.say, self.values | {"text": text}))
        return self._read_reply()

    def _read_reply(self) -> AgentReply:
        """A turn is every frame with text until none has come for a while. Other frames are passed over."""
        said = ""
        ended = False
        until = None
        while not ended and (frame := self.socket.receive(until, said)) is not None:
            ended = self.note(frame)
            if found := pick(frame, self.template.reply):
                said = self.words([said, self.words(found, self.template.reply)], "").strip()
                until = monotonic() + self.template.quiet
        return AgentReply(said, ended_by="agent" if ended or self.socket.hung_up else None)
