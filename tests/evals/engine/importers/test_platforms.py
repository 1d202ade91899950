from datetime import UTC, datetime

import pytest

from evals.engine.importers import Unreadable

SAID = [
    ("agent", "Elm Street Clinic, what's your date of birth?"),
    ("person", "March 3rd, 1970. It's José."),
    ("agent", "Thank you, José."),
]
FORMATS = {
    "vapi-call.json": "vapi",
    "vapi-webhook.json": "vapi",
    "retell-webhook.json": "retell",
    "elevenlabs-webhook.json": "elevenlabs",
    "livekit-report.json": "livekit",
    "connect-voice.json": "amazon-connect",
    "connect-segments.json": "amazon-connect",
    "connect-chat.json": "amazon-connect",
    "twilio-sentences.json": "twilio",
    "chat-completions.json": "chat-completions",
}
WHOLE_RECORDS = list(FORMATS)[:5]


def said(call):
    return [(turn.speaker, turn.text) for turn in call.turns]


def codes(call):
    return [note.code for note in call.notes]


@pytest.mark.parametrize("name", FORMATS)
def test_only_speech_is_read_and_times_are_seconds(name, fixture, read_one):
    imported = read_one(fixture(name), "channel 2")

    assert imported.format == FORMATS[name]
    assert said(imported.call) == SAID
    assert [turn.start for turn in imported.call.turns] == (
        [None] * 3 if name.startswith("chat") else [1, 5, 9]
    )
    assert "SECRET" not in imported.call.model_dump_json()
    assert "PROMPT" not in imported.call.model_dump_json()


@pytest.mark.parametrize("name", WHOLE_RECORDS)
def test_a_platform_gives_the_facts_of_its_own_log(name, fixture, read_one):
    call = read_one(fixture(name)).call

    assert (call.id, call.recorded_by, call.ended_by) == ("call-1", "system", "person")
    assert call.started_at == datetime(2026, 11, 3, 15, 4, 5, tzinfo=UTC)
    assert call.turns[0].end == (None if "elevenlabs" in name else 4)


@pytest.mark.parametrize("name", WHOLE_RECORDS)
def test_a_testers_export_is_read_from_the_other_side(name, fixture, read_one):
    imported = read_one(fixture(name), "user")

    assert imported.agent_label == "user"
    assert [turn.speaker for turn in imported.call.turns] == ["person", "agent", "person"]
    assert (imported.call.recorded_by, imported.call.ended_by) == ("tester", "agent")
    assert "background_sound_setting" not in codes(imported.call)


def test_a_mistyped_agent_is_refused(fixture, read):
    [error] = read(fixture("vapi-call.json"), "usr")
    assert 'no speaker is labelled "usr"' in error.message


def test_an_export_that_sounds_swapped_is_asked_about(payload, read, read_one):
    call = payload("vapi-call.json")
    assert codes(read_one(call).call) == []
    call["artifact"]["messages"][3]["message"] = "Thank you for calling Elm Street. How can I help?"
    assert read(call)[0].question.kind == "agent"
    assert codes(read_one(call, "bot").call) == ["roles_may_be_swapped"]


def test_an_agent_that_rings_another_office_is_still_the_agent(read_one):
    said = {"user": "Thank you for calling Acme Health.", "assistant": "I'm calling about a claim."}
    assert read_one([{"role": who, "content": text} for who, text in said.items()]).agent_label == "assistant"


@pytest.mark.parametrize(
    ("assistant", "overrides", "expected"),
    [
        ({"backgroundSound": "office"}, {}, ["background_sound_setting"]),
        ({"backgroundSound": "off"}, {}, []),
        ({"backgroundSound": "office"}, {"backgroundSound": "off"}, []),
        ({"name": "Front desk"}, {}, ["background_sound_default"]),
    ],
)
def test_vapi_background_sound(assistant, overrides, expected, payload, read_one):
    call = payload("vapi-call.json") | {"assistant": assistant, "assistantOverrides": overrides}
    assert codes(read_one(call).call) == expected


@pytest.mark.parametrize(
    ("reason", "who", "failed"),
    [
        ("assistant-forwarded-call", "transfer", False),
        ("call.in-progress.error-transfer-failed", "error", True),
        ("pipeline-error-openai-llm-failed", "error", False),
        ("silence-timed-out", "agent", False),
        ("a-reason-from-next-year", None, False),
    ],
)
def test_vapi_endings(reason, who, failed, payload, read_one):
    call = read_one(payload("vapi-call.json") | {"endedReason": reason}).call
    assert (call.ended_by, call.end_reason, call.transfer_failed) == (who, reason, failed)


@pytest.mark.parametrize(("statuses", "failed"), [(["no-answer"], True), (["busy", "completed"], False)])
def test_vapi_last_transfer_decides(statuses, failed, payload, read_one):
    call = payload("vapi-call.json")
    call["artifact"]["transfers"] = [{"status": status} for status in statuses]
    assert read_one(call).call.transfer_failed is failed


def test_a_silent_call_counts_in_a_list_but_is_an_error_alone(payload, read):
    silent = {"id": "quiet", "orgId": "o", "status": "ended", "endedReason": "customer-did-not-answer"}

    first, _ = read([silent, payload("vapi-call.json")])
    [alone] = read([silent])

    assert (first.call.turns, codes(first.call)) == ((), ["no_transcript"])
    assert "no turns were recognised" in alone.message


def test_a_call_in_progress_is_not_judged(payload, read):
    [error] = read(payload("vapi-call.json") | {"status": "in-progress", "endedReason": None})
    assert "had not ended" in error.message


def test_retell_keypad_digits_are_the_persons_and_a_transfer_target_is_staff(payload, read_one):
    call = payload("retell-webhook.json")["call"]
    call["transcript_with_tool_calls"] += [{"role": "dtmf", "digit": digit} for digit in "03031970"]
    call["transcript_with_tool_calls"] += [{"role": "transfer_target", "content": "Front desk.", "words": []}]

    assert said(read_one(call).call) == [*SAID, ("person", "03031970"), ("staff", "Front desk.")]


def test_retell_failed_transfer_and_settings(payload, read_one):
    call = payload("retell-webhook.json")["call"]
    call["transcript_with_tool_calls"][2]["type"] = "transfer_call"
    call["transcript_with_tool_calls"][3]["successful"] = False
    call["agent_override"] = {"ambient_sound": None, "handbook_config": {"natural_filler_words": True}}

    result = read_one(call).call

    assert result.transfer_failed
    assert codes(result) == ["filler_words_setting"]


def test_retell_plain_transcript_is_used_when_there_is_no_other(read_one):
    call = {"call_id": "c", "call_status": "ended", "transcript": "Agent: Hello.\nUser: Hi.\n"}
    assert said(read_one(call).call) == [("agent", "Hello."), ("person", "Hi.")]


def test_elevenlabs_interruption_and_an_error_that_quotes_a_key(payload, read_one):
    call = payload("elevenlabs-webhook.json")["data"]
    call["metadata"]["termination_reason"] = "LLM error: wrong key sk-SECRET at https://example.com/?t=SECRET"

    result = read_one(call).call

    assert [turn.interrupted for turn in result.turns] == [True, False, False]
    assert (result.ended_by, result.end_reason) == ("error", "LLM error: wrong key [removed] at [removed]")


def test_livekit_late_creation_time_does_not_reorder_speech(payload, read_one):
    history = payload("livekit-report.json")["chat_history"]
    del history["items"][1]["metrics"]
    history["items"][1]["created_at"] += 15

    assert said(read_one(history).call) == SAID
    assert said(read_one(history["items"]).call) == SAID


def test_connect_chat_agent_is_the_human_who_took_over(payload, read_one):
    chat = payload("connect-chat.json")
    chat["Transcript"][-1]["ParticipantRole"] = "AGENT"

    imported = read_one(chat)

    assert [turn.speaker for turn in imported.call.turns] == ["agent", "person", "staff"]
    assert (imported.call.channel, imported.agent_label) == ("text", "SYSTEM")


def test_twilio_has_no_roles_so_it_asks(fixture, read):
    [error] = read(fixture("twilio-sentences.json"))
    assert "--agent-channel" in error.message


@pytest.mark.parametrize("key", ["calls", "results", "items", "data"])
def test_a_page_of_calls(key, payload, read):
    results = read({key: [payload("vapi-call.json"), payload("retell-webhook.json")["call"]], "next": None})
    assert [result.format for result in results] == ["vapi", "retell"]


def test_a_call_without_an_id_gets_one_from_its_content(payload, read_one, read):
    messages = payload("chat-completions.json")
    own_id = read_one(messages).call.id

    assert read_one({"messages": messages}).call.id == own_id
    assert read_one(messages, "user").call.id == own_id
    assert read_one(messages[:-1]).call.id != own_id
    assert isinstance(read(messages[:1])[0], Unreadable)


@pytest.mark.parametrize("name", WHOLE_RECORDS)
def test_words_under_an_unknown_role_are_flagged(name, fixture, read_one):
    content = fixture(name)

    assert said(read_one(content.replace(b'"user"', b'" User"')).call) == SAID
    assert "speaker_unknown" not in codes(read_one(content).call)
    assert "speaker_unknown" in codes(read_one(content.replace(b'"user"', b'"interpreter"')).call)
