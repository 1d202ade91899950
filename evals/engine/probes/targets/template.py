"""The short YAML file that says how to talk to another vendor's agent."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, quote, urlsplit

from pydantic import AfterValidator, Field, JsonValue, model_validator

from evals.engine.probes.yaml_files import Strict, read_yaml
from language.screening import Language

PLACEHOLDER = re.compile(r"\{(text|conversation|language|secret)\}")
CREDENTIAL = re.compile(r"auth(?!or$)|key(?!word)|token|secret|password|cookie", re.IGNORECASE)
WRITTEN_OUT = "write {secret} in place of the credential, and give the credential separately"


def _refuse_credentials(values: Any) -> Any:
    for name, value in values.items() if isinstance(values, dict) else ():
        if isinstance(value, str) and CREDENTIAL.search(name) and not PLACEHOLDER.search(value):
            raise ValueError(WRITTEN_OUT)
        _refuse_credentials(value)
    return values


def _address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https", "ws", "wss") or not parts.hostname or parts.port == 0:
        raise ValueError("the address must start with http://, https://, ws:// or wss:// and name a host")
    if "{" in parts.netloc or not url.isprintable() or " " in url:
        raise ValueError("the address holds a space, or a placeholder in its host")
    if "@" in parts.netloc:
        raise ValueError(WRITTEN_OUT)
    _refuse_credentials(dict(parse_qsl(parts.query)))
    return url


def _sendable(headers: dict[str, str]) -> dict[str, str]:
    if not all(re.fullmatch(r"[\w-]+:[ -~]*", f"{k}:{v}", re.ASCII) for k, v in headers.items()):
        raise ValueError("a header can hold only plain letters, digits and punctuation, on one line")
    return _refuse_credentials(headers)


Address = Annotated[str, AfterValidator(_address)]
Headers = Annotated[dict[str, str], AfterValidator(_sendable)]
Body = Annotated[dict[str, JsonValue], AfterValidator(_refuse_credentials)]
Seconds = Annotated[float, Field(gt=0, le=120)]


class Logs(Strict):
    url: Address
    headers: Headers | None = None
    # The path to the Tier 1 record, when it is not the whole reply.
    record: str = ""
    # How long a log may take to appear after the call.
    wait: Annotated[float, Field(ge=0, le=120)] = 10


class Template(Strict):
    kind: Literal["openai", "http", "websocket", "twilio"]
    url: Address
    headers: Headers = {}
    languages: Annotated[tuple[Language, ...], Field(min_length=1)] = ("en",)
    logs: Logs | None = None
    timeout: Seconds = 30
    at_once: Annotated[int, Field(ge=1, le=8)] = 2
    # How long a socket must stay silent before its turn counts as over.
    quiet: Seconds = 1

    model: str = ""
    system: str = ""

    start: Body | None = None
    greets: bool = False
    say: Body | None = None
    # Paths into the agent's JSON, such as messages.0.text.
    reply: str = ""
    ended: str = ""
    conversation: str = ""

    # Twilio only: where the TwiML may send the call, besides the host that served it.
    socket_host: str = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        described = self.kind in ("http", "websocket")
        socket = self.kind == "websocket"
        mistakes = {
            f"`url` must start with {'ws' if socket else 'http'}": self.url.startswith("ws") != socket,
            "the logs' `url` must start with http": self.logs and self.logs.url.startswith("ws"),
            '`say` is needed, with "{text}" in quotes': described and "{text}" not in str(self.say),
            "`reply` is needed": described and not self.reply,
            "`start`, `say` and `reply` are for the kinds http and websocket": not described
            and (self.start or self.say or self.reply),
            "`model` and `system` are for the kind openai": self.kind != "openai"
            and self.model + self.system,
            "`greets` is for a websocket with no `start`": self.greets and (not socket or self.start),
        }
        if mistake := next((message for message, made in mistakes.items() if made), None):
            raise ValueError(mistake)
        return self

    @property
    def identity(self) -> str:
        """What decides which agent answers. A bare model is only as much an agent as its prompt."""
        parts = self.model_dump(include={"url", "headers", "model", "system", "start", "say"})
        return json.dumps(parts, sort_keys=True)


def read_template(source: str) -> Template:
    return read_yaml(source, Template)


def fill(shape: Any, values: Mapping[str, str]) -> Any:
    """Placeholders are filled inside parsed strings, so no value can change the JSON around it."""
    if isinstance(shape, dict):
        return {key: fill(value, values) for key, value in shape.items()}
    if isinstance(shape, list):
        return [fill(item, values) for item in shape]
    return PLACEHOLDER.sub(lambda m: values.get(m[1], ""), shape) if isinstance(shape, str) else shape


def fill_url(url: str, values: Mapping[str, str]) -> str:
    return fill(url, {name: quote(value, safe="") for name, value in values.items()})


def pick(content: Any, path: str) -> Any:
    """The value at a dotted path, or None. A `*` stands for every item of a list."""
    if not path:
        return content
    step, _, rest = path.partition(".")
    if isinstance(content, list) and step == "*":
        return [found for item in content if (found := pick(item, rest)) is not None]
    if isinstance(content, list) and re.fullmatch(r"-?\d+", step):
        return pick(content[int(step)], rest) if -len(content) <= int(step) < len(content) else None
    return pick(content.get(step), rest) if isinstance(content, dict) else None
