import json

import pytest

from evals.engine.call import TIER1_FIELDS

CALL = {"id": 17, "turns": [{"speaker": "agent", "text": "Hello", "start": 0.4}]}


def test_a_stored_call_reads_back_the_same(fixture, read_one):
    call = read_one(fixture("vapi-webhook.json")).call
    assert read_one(call.model_dump_json()).call == call


def test_unknown_keys_and_nulls_are_ignored(read_one):
    extras = {"notes": "rang twice", "expect": {}, "channel": None, "messages": [], "artifact": 1}
    assert read_one(CALL | extras).call == read_one(CALL).call


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turns": [{"speaker": "Quill", "text": "x"}]}, "no turns were recognised"),
        ({"turns": [{"speaker": "agent"}]}, "turns[0].text"),
        ({"turns": [{"speaker": "agent", "text": "x", "start": "Infinity"}]}, "turns[0].start"),
        ({"turns": "hello"}, "turns"),
        ({"turns": []}, "no turns were recognised"),
        ({"started_at": "Tuesday"}, "started_at"),
        ({"audit": [1]}, "audit"),
        ({"id": "x" * 201}, "200 characters"),
    ],
)
def test_a_wrong_field_is_named(change, cause, read):
    [error] = read(CALL | change)
    assert cause in error.message


def test_text_that_no_database_can_hold_is_mended_and_flagged(read_one):
    call = read_one({"id": "a\0", "turns": [{"speaker": "agent", "text": "Hi\0 \ud83d"}]}).call
    assert (call.id, call.turns[0].text) == ("a", "Hi \ufffd")
    assert [note.code for note in call.notes] == ["damaged_text"]


def test_tier1_records_read_the_same_from_csv_json_and_json_lines(fixture, read):
    calls = [result.call for result in read(fixture("tier1.csv"))]
    records = [{"id": call.id, **call.audit} for call in calls]

    assert [call.id for call in calls] == ["a-1", "a-2", "a-3"]
    assert tuple(calls[0].audit) == TIER1_FIELDS
    assert calls[0].audit["FIRST_DATA_REQUEST_TIMESTAMP"] is None
    assert [result.call for result in read(records)] == calls
    assert [result.call for result in read("\n".join(map(json.dumps, records)))] == calls


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(",", ";").replace("; then", ", then"),
        lambda text: text.replace(",", "\t").replace("\t then", ", then"),
        lambda text: f"Audit log, November\n\nsep=,\n{text},,,,,,\n\n",
        lambda text: text.replace("CALL_START_TIMESTAMP", " Call start timestamp"),
        lambda text: text.replace("Z,,,", "Z,NULL,null,"),
    ],
)
def test_a_spreadsheets_csv_reads_like_a_clean_one(save, fixture, read):
    assert read(save(fixture("tier1.csv").decode())) == read(fixture("tier1.csv"))


def test_an_absent_column_is_not_a_null(read_one):
    call = read_one("CALL_START_TIMESTAMP,ESCALATION_TRIGGER\n2026-11-03T15:04:05Z,N\n").call
    assert list(call.audit) == ["CALL_START_TIMESTAMP", "ESCALATION_TRIGGER"]


def test_an_ambiguous_date_is_refused_and_the_other_rows_are_kept(fixture, read):
    error, *others = read(fixture("tier1.csv").replace(b"2026-11-03T15:04:05Z", b"11/03/2026 15:04"))
    assert error.message.startswith('line 2: CALL_START_TIMESTAMP is "11/03/2026 15:04"')
    assert [other.call.id for other in others] == ["a-2", "a-3"]
