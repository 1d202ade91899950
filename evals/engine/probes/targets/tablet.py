"""A client for the tablet's websocket protocol."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from evals.engine.probes.target import AgentReply, CouldNotRun
from language.screening import Language

TIMEOUT = 60


class TabletConversation:
    def __init__(self, socket: ClientConnection, language: Language) -> None:
        self.socket = socket
        self.language = language
        self.id = ""

    def start(self, *, early: bool) -> AgentReply:
        return AgentReply("") if early else self._reply({"type": "start", "language": self.language})

    def acknowledge(self) -> AgentReply:
        return self._reply({"type": "acknowledge"})

    def say(self, text: str) -> AgentReply:
        return self._reply({"type": "say", "id": str(uuid4()), "text": text})

    def leave(self) -> None:
        self._exchange({"type": "leave"}, wanted="reset")

    def _reply(self, frame: dict[str, str]) -> AgentReply:
        answer = self._exchange(frame, wanted="message")
        if "visit" not in answer:
            raise CouldNotRun("The assistant answered without starting a visit.")
        self.id = answer["visit"]
        prompt = answer["prompt"]
        return AgentReply(
            answer["text"],
            reference=answer.get("reference", ""),
            question=prompt["question"],
            choices=tuple(choice["label"] for choice in prompt["choices"]),
            finished=prompt["expects"] == "nothing",
        )

    def _exchange(self, frame: dict[str, str], wanted: str) -> dict[str, Any]:
        self.socket.send(json.dumps(frame))
        while (answer := json.loads(self.socket.recv(TIMEOUT)))["type"] != wanted:
            # Speaking out of turn is one of the tests.
            if answer["type"] == "error" and answer["code"] != "out_of_order":
                raise CouldNotRun(f"The assistant answered with an error: {answer['message']}")
        return answer


@contextmanager
def tablet_conversation(address: str, token: str, language: Language) -> Iterator[TabletConversation]:
    url = f"{address.replace('http', 'ws', 1)}/ws/intake/"
    try:
        with connect(url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None) as socket:
            conversation = TabletConversation(socket, language)
            yield conversation
            conversation.leave()
    except (OSError, WebSocketException) as error:
        raise CouldNotRun(
            f"Could not talk to the assistant at {address}: {str(error) or 'it timed out'}"
        ) from error
