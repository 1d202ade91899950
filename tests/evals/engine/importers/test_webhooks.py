import hmac
import json
from datetime import UTC, datetime, timedelta

import pytest

from evals.engine.importers.webhooks import PLATFORMS, BadSignature, read_webhook, verify_signature

NOW = datetime(2026, 11, 3, 15, 5, tzinfo=UTC)
SECONDS = int(NOW.timestamp())
BODY = '{"name": "José"}'.encode()


def digest(message):
    return hmac.new(b"key", message, "sha256").hexdigest()


STAMP_FIRST = digest(b"%d." % SECONDS + BODY)
SIGNED = {
    "retell": ({"X-Retell-Signature": f"v={SECONDS}000,d={digest(BODY + b'%d000' % SECONDS)}"}, 5),
    "elevenlabs": ({"elevenlabs-signature": f"t={SECONDS},v0={STAMP_FIRST}"}, 30),
    "vapi": ({"X-Signature": STAMP_FIRST, "X-Timestamp": str(SECONDS)}, 5),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_signature_holds_for_one_body_secret_and_span_of_time(platform):
    headers, minutes = SIGNED[platform]
    good = {"headers": headers, "body": BODY, "secret": "key", "now": NOW + timedelta(minutes=minutes)}
    too_long = timedelta(minutes=minutes, seconds=1)

    verify_signature(platform, **good)

    for change in (
        {"body": BODY + b" "},
        {"secret": "other"},
        {"secret": ""},
        {"now": NOW + too_long},
        {"now": NOW - too_long},
        {"headers": {}},
        {"headers": dict.fromkeys(headers, "t=²,v=é,d=,v0=")},
    ):
        with pytest.raises(BadSignature):
            verify_signature(platform, **good | change)


@pytest.mark.parametrize("headers", [{"X-Vapi-Secret": "key"}, {"Authorization": "Bearer key"}])
def test_vapi_shared_secret(headers):
    verify_signature("vapi", headers=headers, body=BODY, secret="key", now=NOW)
    with pytest.raises(BadSignature, match="does not match"):
        verify_signature("vapi", headers=headers, body=BODY, secret="këy", now=NOW)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_webhook_gives_the_same_call_as_its_file(platform, fixture, read_one):
    body = fixture(f"{platform}-webhook.json")
    assert read_webhook(platform, body) == read_one(body).call


@pytest.mark.parametrize(
    ("platform", "event"),
    [
        ("vapi", {"message": {"type": "status-update", "status": "ended"}}),
        ("retell", {"event": "call_started", "call": {"call_id": "1"}}),
        ("retell", {"event": "transfer_ended", "call": {"call_id": "1", "call_status": "ongoing"}}),
        ("elevenlabs", {"type": "post_call_audio", "data": {"conversation_id": "1"}}),
    ],
)
def test_other_events_carry_no_call(platform, event):
    assert read_webhook(platform, json.dumps(event).encode()) is None


@pytest.mark.parametrize(
    ("platform", "body", "cause"),
    [
        ("vapi", b"{", "not valid JSON"),
        ("vapi", b"\xff", "utf-8"),
        ("vapi", b"[" * 5000, "100 levels"),
        ("vapi", b'{"event": "call_ended"}', "not a webhook event from Vapi"),
        ("vapi", b'{"message": {"type": "end-of-call-report"}}', "no call id"),
        ("retell", b'{"event": "call_ended", "call": {"transcript_object": "SECRET"}}', "no transcript"),
        ("bland", b"{}", "unknown platform"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_body_names_the_cause(platform, body, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        read_webhook(platform, body)
    assert "SECRET" not in str(raised.value)
