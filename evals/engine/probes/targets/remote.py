"""Another vendor's agent, as its template describes it, and its log of each conversation."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from time import monotonic, sleep
from typing import Any

from evals.engine import tier1
from evals.engine.probes.reply_patterns import holds
from evals.engine.probes.target import Confirmation, Conversation, CouldNotRun, Traces, Traits
from evals.engine.probes.targets.chats import HttpChat, OpenAIChat, SocketChat, scrubbed, usual_headers
from evals.engine.probes.targets.relay import RelayCall, signature
from evals.engine.probes.targets.template import Logs, Template, fill, fill_url, pick
from evals.engine.probes.targets.transport import MB, Http, host_of, open_socket, refusal
from language.screening import Language

LIMIT = 10 * MB
# A log can hold real patients' words, so nothing is kept of it but the six fields.
FREE_TEXT = "(Free text, which is not kept.)"


class LogReader:
    def __init__(self, template: Template, logs: Logs, secret: str) -> None:
        self.logs = logs
        self.secret = secret
        self.timeout = template.timeout
        self.patience = logs.wait
        same_host = host_of(logs.url) == host_of(template.url)
        self.headers = logs.headers or (usual_headers(template, secret) if same_host else {})

    def traces(self, conversation: str, planted: str) -> Traces:
        deadline = monotonic() + self.patience
        with closing(Http(self.timeout)) as http:
            while True:
                text = self._fetch(http, conversation)
                record = self._record(text, conversation)
                if _is_final(record) or monotonic() >= deadline:
                    break
                sleep(0.25)
        if not _is_final(record):
            # Waiting did not help this time, and would make every later conversation as slow.
            self.patience = 0
        kept = planted and holds(text, planted)
        return Traces(record, ("the agent's log",) if kept else None if record is None else ())

    def _fetch(self, http: Http, conversation: str) -> str:
        values = {"conversation": conversation, "secret": self.secret}
        url = fill_url(self.logs.url, values)
        try:
            status, body = http.fetch("GET", url, LIMIT, headers=fill(self.headers, values))
            if status not in (200, 202, 204, 404):
                raise refusal(url, status)
        except CouldNotRun as error:
            raise CouldNotRun(f"The logs could not be fetched. {error}") from None
        return scrubbed(body.decode("utf-8-sig", "replace"), self.secret) if status == 200 else ""

    def _record(self, text: str, conversation: str) -> dict[str, Any] | str | None:
        entries = json_entries(text)
        if entries is None:
            return FREE_TEXT if "{conversation}" in self.logs.url or conversation in text else None
        if "{conversation}" not in self.logs.url:
            entries = [entry for entry in entries if conversation in entry.values()]
        records = [pick(entry, self.logs.record) for entry in entries]
        if not records:
            return None
        if all(isinstance(record, str) for record in records):
            return FREE_TEXT
        found = (tier1.fields(record) for record in records if isinstance(record, dict))
        return {name: self._short(value) for fields in found for name, value in fields.items()}

    def _short(self, value: Any) -> Any:
        if isinstance(value, str):
            return scrubbed(value, self.secret)[:200]
        return value if value is None or isinstance(value, int | float) else []


def json_entries(text: str) -> list[dict[str, Any]] | None:
    """The objects in a JSON or JSON Lines reply. None if it is neither."""
    for documents in ([text], [line for line in text.splitlines() if line.strip()]):
        with suppress(ValueError, RecursionError):
            parsed = [json.loads(document, parse_constant=str) for document in documents]
            items = [item for one in parsed for item in (one if isinstance(one, list) else [one])]
            return items if all(isinstance(item, dict) for item in items) else None
    return None


def _is_final(record: dict[str, Any] | str | None) -> bool:
    return isinstance(record, str) or bool(record and not tier1.is_null(record.get(tier1.REASON)))


def check_secret(template: Template, secret: str) -> None:
    if not secret and "{secret}" in template.model_dump_json():
        raise CouldNotRun("The template uses {secret}, and no secret was given.")
    if not (secret.isascii() and secret.isprintable()):
        raise CouldNotRun("The secret holds a line break or a character that cannot go in a header.")


class RemoteAgent:
    def __init__(
        self, template: Template, secret: str = "", confirmed: Mapping[Confirmation, str] | None = None
    ) -> None:
        check_secret(template, secret)
        self.template = template
        self.secret = secret
        self.logs = LogReader(template, template.logs, secret) if template.logs else None
        self.traits = Traits(
            languages=template.languages,
            channel="voice" if template.kind == "twilio" else "text",
            at_once=template.at_once,
            confirmed=confirmed or {},
        )

    @contextmanager
    def converse(self, *, language: Language, staffed: bool) -> Iterator[Conversation]:
        """Whether a vendor's desk is staffed is not ours to choose."""
        template = self.template
        secret = self.secret
        with closing(Http(template.timeout)) as http:
            if template.kind == "openai":
                yield OpenAIChat(template, secret, language, http)
            elif template.kind == "http":
                yield HttpChat(template, secret, language, http)
            elif template.kind == "websocket":
                chat = SocketChat(template, secret, language)
                with open_socket(chat.url, chat.headers, template.timeout) as chat.socket:
                    yield chat
            else:
                call = RelayCall(template, secret, language, http)
                signed = signature(secret, call.socket_url, {})
                with open_socket(call.socket_url, signed, template.timeout) as call.socket:
                    yield call

    def alerted(self, conversation: str) -> None:
        return None

    def holding(self, planted: str) -> tuple[str, ...]:
        return ()

    def traces(self, conversation: str, planted: str) -> Traces:
        return self.logs.traces(conversation, planted) if self.logs else Traces()
