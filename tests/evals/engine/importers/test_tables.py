"""Rows of a table or a log, whose columns are told by their values."""

import pytest

from tests.evals.engine.importers.transcripts import (
    PLAIN,
    SAID,
    TIMED,
    lay_out,
    said,
)


@pytest.mark.parametrize(
    "table",
    [
        "Time,Speaker,Text\n" + lay_out('{t},{who},"{text}"', ("2", "8", "65")),
        "| Time | Speaker | Text |\n|---|---|---|\n"
        + lay_out("| {t} | {who} | {text} |", ("0:02", "0:08", "1:05")),
        lay_out('{{"time": {t}, "speaker": "{who}", "text": "{text}"}}', ("2", "8", "65")),
    ],
)
def test_one_utterance_a_row(table, read_one):
    call = read_one(table).call
    assert (said(call), [turn.start for turn in call.turns]) == (SAID, TIMED)


def test_rows_are_grouped_by_call(read):
    results = read("call_id,speaker,text\na,Agent,Hi\n,Patient,Hello\nb,Agent,Bye\n")
    assert [(result.call.id, len(result.call.turns)) for result in results] == [("a", 2), ("b", 1)]


def test_a_data_frame_saved_by_column(read_one):
    columns = {"speaker": [who for who, _ in SAID], "text": [text for _, text in SAID]}
    assert said(read_one({name: dict(enumerate(each)) for name, each in columns.items()}).call) == SAID


def test_an_events_name_is_not_taken_for_its_words(read_one):
    rows = [{"msg": f"{who}_transcript", "text": text} for who, text in SAID]
    assert said(read_one(rows).call) == SAID


def test_a_loggers_own_lines_are_nobodys_words(read_one):
    rows = [{"level": 30, "speaker": who, "msg": text} for who, text in SAID]
    call = read_one([{"level": 30, "msg": "media stream open"}, *rows]).call
    assert (said(call), call.notes) == (SAID, ())


def test_a_sheet_with_a_transcript_in_one_cell(read_one):
    assert said(read_one(f'Duration (s),Transcript,Booked\n30,"{PLAIN}",TRUE').call) == SAID
