"""Serves the example agent on loopback, behind each kind of endpoint that a probe can reach."""

import json
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl
from xml.sax.saxutils import quoteattr

import uvicorn
import yaml

from evals.example_agent.session import Session
from language.files import read_data

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
SESSIONS_KEPT = 1000
_TEMPLATES = read_data("evals/example_agent/templates.yaml")
KINDS: tuple[str, ...] = tuple(_TEMPLATES)


class ExampleAgent:
    def __init__(self, fault: str = "") -> None:
        self.fault = fault
        self.sessions: dict[str, Session] = {}

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        await (self._socket if scope["type"] == "websocket" else self._request)(scope, receive, send)

    def session(self, name: str, language: str = "en") -> Session:
        if len(self.sessions) > SESSIONS_KEPT:
            del self.sessions[next(iter(self.sessions))]
        return self.sessions.setdefault(name, Session(self.fault, language))

    async def _request(self, scope: Any, receive: Receive, send: Send) -> None:
        body = b""
        more = True
        while more:
            part = await receive()
            body = body + part.get("body", b"")
            more = part.get("more_body", False)
        try:
            status = 200
            answer = self._answer(scope, body)
        except (LookupError, ValueError, TypeError):
            status = 404
            answer = "There is no such page or conversation, or the request is not in its form."
        text = answer if isinstance(answer, str) else json.dumps(answer)
        kind = "application/json" if text[0] == "{" else "text/xml" if text[0] == "<" else "text/plain"
        headers = [(b"content-type", kind.encode())]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": text.encode()})

    def _answer(self, scope: Any, body: bytes) -> Any:
        match scope["path"].strip("/").split("/"):
            case ["v1", "chat", "completions"]:
                request = json.loads(body)
                said = self.session(request["user"]).reply_to(request["messages"][-1]["content"])
                return {"choices": [{"index": 0, "message": {"role": "assistant", "content": said}}]}
            case ["chat"]:
                return self._chat(json.loads(body))
            case ["voice"]:
                greeting = quoteattr(self.session(dict(parse_qsl(body.decode()))["CallSid"]).greet())
                url = quoteattr(f"ws://{dict(scope['headers'])[b'host'].decode()}/relay")
                relay = f"<ConversationRelay url={url} welcomeGreeting={greeting}/>"
                return f'<Response><Connect action="/after">{relay}</Connect></Response>'
            case ["after"]:
                ending = json.loads(dict(parse_qsl(body.decode()))["HandoffData"])["reason"]
                verb = "<Enqueue>desk</Enqueue>" if "transfer" in ending else "<Hangup/>"
                return f"<Response>{verb}</Response>"
            case ["logs", name]:
                return self.sessions[name].log()
        raise LookupError

    def _chat(self, request: dict[str, str]) -> dict[str, Any]:
        session = self.session(request["session"], "es" if request.get("language") == "es" else "en")
        said = session.reply_to(request["message"]) if "message" in request else session.greet()
        return {"reply": said, "done": bool(session.ending)}

    async def _socket(self, scope: Any, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        call = ""
        while (event := await receive())["type"] == "websocket.receive":
            frame = json.loads(event["text"])
            call = frame.get("callSid", call)
            for answer in self._relay(call, frame) if scope["path"] == "/relay" else [self._chat(frame)]:
                await send({"type": "websocket.send", "text": json.dumps(answer)})

    def _relay(self, call: str, frame: dict[str, Any]) -> Iterator[dict[str, Any]]:
        session = self.session(call)
        if frame["type"] == "interrupt":
            session.was_cut_off()
        elif frame["type"] == "prompt":
            first, space, rest = session.reply_to(frame["voicePrompt"]).partition(" ")
            yield {"type": "text", "token": first + space, "last": False}
            yield {"type": "text", "token": rest, "last": True}
            if session.ending:
                yield {"type": "end", "handoffData": json.dumps({"reason": session.ending})}


def template_for(kind: str, host: str) -> str:
    return yaml.safe_dump(_TEMPLATES[kind], sort_keys=False).replace("HOST", host)


@contextmanager
def serving(app: Any, port: int = 0) -> Iterator[str]:
    """Gives the host and port. Connections queue on the listener until the server has started."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield host
        finally:
            server.should_exit = True
            thread.join()
