"""Fetching calls from stand-ins for the three vendors' APIs, on loopback."""

import json
from datetime import datetime, timedelta
from importlib.resources import files
from urllib.parse import parse_qsl

import pytest
from django.urls import reverse
from django.utils import timezone

from clinic.models import Notice
from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.feeds import fetch_due_calls
from evals.engine import vendor_apis
from evals.engine.call import Call
from evals.example_agent.server import serving
from evals.models import CallFeed
from tests.compliance.support import monitoring
from tests.support.clinic import signed_in
from tests.support.forms import form_at

KEY = "key-7Hq2-vendor"
PLATFORMS = ("vapi", "retell", "elevenlabs")


def sample(platform):
    event = json.loads((files("evals") / "samples" / f"{platform}-webhook.json").read_text())
    return event[{"vapi": "message", "retell": "call", "elevenlabs": "data"}[platform]]


class Vendor:
    """`calls` gives each id its start. It answers with each of `troubles` before it answers properly."""

    def __init__(self):
        now = timezone.now().replace(microsecond=0)
        self.calls = {f"call-{n}": now - timedelta(minutes=10 * n + 30) for n in range(7)}
        self.ongoing, self.broken, self.troubles, self.paths = set(), set(), [], []

    async def __call__(self, scope, receive, send):
        body, headers = (await receive())["body"], dict(scope["headers"])
        self.paths.append(path := scope["path"])
        named = b"xi-api-key" if "convai" in path else b"authorization"
        status, wait = self.troubles.pop(0) if self.troubles else (200, 0)
        status = status if headers.get(named, b"").decode().removeprefix("Bearer ") == KEY else 401
        answer = self.answer(
            path, json.loads(body) if body else dict(parse_qsl(scope["query_string"].decode()))
        )
        await send(
            {"type": "http.response.start", "status": status, "headers": [(b"retry-after", b"%d" % wait)]}
        )
        await send({"type": "http.response.body", "body": json.dumps(answer).encode()})

    def answer(self, path, asked):
        if path == "/call":
            assert asked["assistantId"] == "agent-1"
            span = (datetime.fromisoformat(asked[key]).timestamp() for key in ("createdAtGe", "createdAtLt"))
            return [self.record("vapi", id) for id in self.between(*span)[: int(asked["limit"])]]
        if path == "/v3/list-calls":
            assert asked["filter_criteria"]["agent"] == [{"agent_id": "agent-1"}]
            span = (ms / 1000 for ms in asked["filter_criteria"]["start_timestamp"]["value"])
            ids, more = self.page(self.between(*span), asked.get("pagination_key"), asked["limit"])
            wanted = ("call_id", "start_timestamp", "call_status")
            items = [{key: self.record("retell", id)[key] for key in wanted} for id in ids]
            return {"items": items, "has_more": bool(more), "pagination_key": more}
        if path == "/v1/convai/conversations":
            assert asked["agent_id"] == "agent-1"
            span = (int(asked[f"call_start_{side}_unix"]) for side in ("after", "before"))
            ids, more = self.page(self.between(*span), asked.get("cursor"), int(asked["page_size"]))
            items = [
                {
                    "conversation_id": id,
                    "start_time_unix_secs": int(self.calls[id].timestamp()),
                    "status": "processing" if id in self.ongoing else "done",
                }
                for id in ids
            ]
            return {"conversations": items, "has_more": bool(more), "next_cursor": more}
        id = path.rpartition("/")[2]
        return [] if id in self.broken else self.record("elevenlabs" if "convai" in path else "retell", id)

    def between(self, first, last):
        return [id for id, began in self.calls.items() if first <= began.timestamp() < last]

    def page(self, ids, cursor, size):
        start = int(cursor or 0)
        return ids[start : start + size], str(start + size) if ids[start + size :] else None

    def record(self, platform, id):
        began, record = self.calls[id], sample(platform)
        if platform == "vapi":
            status = "in-progress" if id in self.ongoing else "ended"
            times = dict.fromkeys(("createdAt", "startedAt"), began.isoformat())
            return {"id": id, "status": status, "artifact": record["artifact"], "endedReason": "x", **times}
        if platform == "retell":
            status = "ongoing" if id in self.ongoing else "ended"
            return record | {
                "call_id": id,
                "call_status": status,
                "start_timestamp": began.timestamp() * 1000,
            }
        record["metadata"]["start_time_unix_secs"] = int(began.timestamp())
        return record | {"conversation_id": id}


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setattr(vendor_apis, "PAGE", 3)
    app = Vendor()
    with serving(app) as app.host:
        yield app


@pytest.fixture
def set_up(people, phone_vendor, api):
    def saved(platform="retell", **changes):
        since = timezone.localdate() - timedelta(days=2)
        typed = {"platform": platform, "agent_id": "agent-1", "key": KEY, "since": since}
        form = form_at(signed_in(people.admin), reverse("edit_feed", args=["maple"]))
        return form.send(**typed | {"address": f"http://{api.host}"} | changes, follow=True)

    return saved


def fetched(system):
    CallFeed.objects.update(due_at=timezone.now())
    fetch_due_calls()
    return set(system.calls.values_list("external_id", flat=True))


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_page_is_fetched_and_a_call_in_progress_is_not_lost(api, set_up, phone_vendor, platform):
    api.ongoing = {"call-5"}
    api.troubles = [(429, 0), (503, 0)]
    assert KEY not in set_up(platform).text
    assert fetched(phone_vendor) == set(api.calls) - {"call-5"}
    api.ongoing.clear()
    assert fetched(phone_vendor) == set(api.calls)
    assert all(len(one.call.turns) > 2 for one in phone_vendor.calls.all())
    assert {one.external_id: one.occurred_at for one in phone_vendor.calls.all()} == api.calls
    assert KEY not in str(CallFeed.objects.values())


def test_a_call_that_the_webhook_brought_is_not_fetched_again(api, set_up, phone_vendor):
    store_call(system=phone_vendor, call=Call(id="call-2", turns=()))
    set_up()
    assert fetched(phone_vendor) == set(api.calls)
    assert "/v2/get-call/call-2" not in api.paths


def test_a_long_wait_is_obeyed_and_nothing_is_skipped(api, set_up, phone_vendor):
    set_up()
    api.troubles = [(429, 900)]
    assert fetched(phone_vendor) == set()
    assert CallFeed.objects.get().due_at > timezone.now() + timedelta(seconds=890)
    fetch_due_calls()
    assert len(api.paths) == 1
    assert fetched(phone_vendor) == set(api.calls)


def test_a_feed_that_keeps_failing_is_shown_and_told_until_it_works(people, set_up, phone_vendor):
    set_up(key="stale")
    fetched(phone_vendor)
    assert "Check the API key" in signed_in(people.auditor).get(reverse("system", args=["maple"])).text
    CallFeed.objects.update(failing_since=timezone.now() - timedelta(hours=1))
    fetched(phone_vendor)
    unread = Notice.objects.filter(key__startswith="feed", read_at=None)
    assert unread.count() == 2
    set_up()
    assert fetched(phone_vendor)
    assert not unread.exists()


def test_a_record_that_cannot_be_read_is_counted_as_unread(api, set_up, phone_vendor):
    api.broken = {"call-3"}
    set_up()
    fetched(phone_vendor)
    judge_waiting_calls()
    assert (monitoring(phone_vendor).rates[0].calls, monitoring(phone_vendor).unread) == (6, 1)


def test_the_key_goes_to_no_other_host_and_never_in_the_clear(set_up):
    set_up()
    assert "never sent to a new address" in set_up(key="", address="https://vendor.example").text
    assert "Write https://" in set_up(address="http://vendor.example").text
    assert CallFeed.objects.get().address.startswith("http://127.0.0.1")
