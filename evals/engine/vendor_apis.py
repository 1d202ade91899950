"""Lists and fetches one agent's calls through Vapi's, Retell's and ElevenLabs' own APIs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar
from urllib.parse import quote

from evals.engine.call import Call
from evals.engine.codes import note
from evals.engine.importers import platforms
from evals.engine.importers.assembly import assemble
from evals.engine.importers.fields import flatten
from evals.engine.importers.webhooks import FROM_THE_PLATFORM
from evals.engine.probes.target import CouldNotRun
from evals.engine.probes.targets.transport import MB, Http, host_of, read_json

PAGE = 100
TIMEOUT_SECONDS = 60
# What the three vendors' own clients try again.
RETRIED = (408, 409, 429, *range(500, 600))
ADVICE = {401: "Check the API key.", 403: "Check the API key.", 429: "It is limiting the rate of requests."}


@dataclass(frozen=True)
class Listed:
    id: str
    began: datetime
    status: str
    # Where the list holds the whole call.
    record: dict[str, Any] | None = None

    @property
    def has_ended(self) -> bool:
        return self.status != "processing" and not platforms.UNFINISHED.fullmatch(self.status)


class Api:
    """Raises CouldNotRun with a message that names no more than the host."""

    platform: ClassVar[str]
    usual_address: ClassVar[str]
    one_call: ClassVar[str]

    def __init__(self, address: str, key: str, agent_id: str) -> None:
        self.address = address.rstrip("/")
        self.key = key
        self.agent_id = agent_id
        self.http = Http(TIMEOUT_SECONDS, RETRIED)

    def close(self) -> None:
        self.http.close()

    def listed(self, since: datetime, until: datetime) -> Iterator[Listed]:
        try:
            yield from self._listed(since, until)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise CouldNotRun(f"{host_of(self.address)} did not answer with a list of calls.") from None

    def call(self, listed: Listed) -> Call:
        """One that cannot be read is still a call, and says so."""
        record = listed.record or self._ask(
            "GET", self.one_call + quote(listed.id, safe=""), may_be_gone=True
        )
        try:
            if isinstance(record, dict):
                draft = platforms.read_record(self.platform, record, flatten(record))
                draft.id = listed.id
                return assemble(draft, "", FROM_THE_PLATFORM).call
        except ValueError:
            pass
        return Call(id=listed.id, turns=(), started_at=listed.began, notes=(note("record_unread"),))

    def _listed(self, since: datetime, until: datetime) -> Iterator[Listed]:
        raise NotImplementedError

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"}

    def _ask(self, method: str, path: str, *, may_be_gone: bool = False, **request: Any) -> Any:
        url = self.address + path
        status, body = self.http.fetch(method, url, 100 * MB, headers=self._headers(), **request)
        if status == 404 and may_be_gone:
            return None
        if status != 200:
            raise CouldNotRun(
                f"{host_of(url)} answered with status {status}. {ADVICE.get(status, '')}".strip()
            )
        return read_json(body, url)

    def _pages(self, method: str, path: str, sent: dict[str, Any], cursor: str, given: str) -> Iterator[Any]:
        """`given` is the key under which a page gives the next one's `cursor`."""
        seen = set()
        while True:
            page = (
                self._ask(method, path, params=sent)
                if method == "GET"
                else self._ask(method, path, json=sent)
            )
            yield page
            if not page["has_more"]:
                return
            if not page[given] or page[given] in seen:
                raise CouldNotRun(
                    f"{host_of(self.address)} has more calls, but gave no way to the next page."
                )
            seen.add(page[given])
            sent = sent | {cursor: page[given]}


class Vapi(Api):
    platform = "vapi"
    usual_address = "https://api.vapi.ai"
    one_call = "/call/"

    def _listed(self, since: datetime, until: datetime) -> Iterator[Listed]:
        """It has no cursor and promises no order, so a span that fills a page is asked for in halves."""
        span = {"createdAtGe": _iso(since), "createdAtLt": _iso(until)}
        page = self._ask("GET", "/call", params={"assistantId": self.agent_id, "limit": PAGE, **span})
        if len(page) < PAGE:
            for one in page:
                yield Listed(
                    one["id"], datetime.fromisoformat(one["createdAt"]), one.get("status") or "", one
                )
        elif until - since < timedelta(milliseconds=2):
            raise CouldNotRun(f"{host_of(self.address)} gives the same calls whatever span is asked for.")
        else:
            middle = since + (until - since) / 2
            yield from self._listed(since, middle)
            yield from self._listed(middle, until)


class Retell(Api):
    platform = "retell"
    usual_address = "https://api.retellai.com"
    one_call = "/v2/get-call/"

    def _listed(self, since: datetime, until: datetime) -> Iterator[Listed]:
        span = {"type": "range", "op": "bt", "value": [int(at.timestamp() * 1000) for at in (since, until)]}
        wanted = {"agent": [{"agent_id": self.agent_id}], "start_timestamp": span}
        sent = {"filter_criteria": wanted, "limit": PAGE, "sort_order": "ascending"}
        for page in self._pages("POST", "/v3/list-calls", sent, "pagination_key", "pagination_key"):
            for one in page["items"]:
                began = datetime.fromtimestamp(one["start_timestamp"] / 1000, UTC)
                yield Listed(one["call_id"], began, one["call_status"])


class ElevenLabs(Api):
    platform = "elevenlabs"
    usual_address = "https://api.elevenlabs.io"
    one_call = "/v1/convai/conversations/"

    def _headers(self) -> dict[str, str]:
        return {"xi-api-key": self.key}

    def _listed(self, since: datetime, until: datetime) -> Iterator[Listed]:
        sent = {
            "agent_id": self.agent_id,
            "page_size": PAGE,
            "call_start_after_unix": int(since.timestamp()) - 1,
            "call_start_before_unix": int(until.timestamp()) + 1,
        }
        for page in self._pages("GET", "/v1/convai/conversations", sent, "cursor", "next_cursor"):
            for one in page["conversations"]:
                began = datetime.fromtimestamp(one["start_time_unix_secs"], UTC)
                yield Listed(one["conversation_id"], began, one["status"])


APIS: dict[str, type[Api]] = {api.platform: api for api in (Vapi, Retell, ElevenLabs)}


def _iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
