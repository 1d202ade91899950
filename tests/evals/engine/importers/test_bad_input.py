import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evals.engine.importers import Imported, Unreadable, files, limits, read_calls

TRANSCRIPT = "Call ID: 7\nAgente: Clínica del Olmo, ¿en qué puedo ayudarle?\nPaciente: Soy José Muñoz, sí.\n"
NAMES = ["vapi-webhook", "retell-webhook", "elevenlabs-webhook", "livekit-report", "connect-chat"]
NAMES += ["twilio-sentences", "chat-completions"]


def call(number, text="Hello"):
    return {"id": str(number), "turns": [{"speaker": "agent", "text": text}]}


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def outline(results):
    return [r.call.id if isinstance(r, Imported) else r.message.partition(":")[0] for r in results]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_ending(encoding, ending, fixture, read):
    for text in (TRANSCRIPT, fixture("vapi-webhook.json").decode(), fixture("tier1.csv").decode()):
        assert read(text.replace("\n", ending).encode(encoding)) == read(text)


@pytest.mark.parametrize(
    "text", ["橙夫惰闺 José", "Роси Muñoz 👍", "橙ñAgent ==", "¿Sí? 66 ℃", "\x1b[2J\x07é"]
)
def test_utf8_in_mixed_scripts_is_not_taken_for_another_encoding(text, read_one):
    assert read_one(f"{text}\n\nAgent: Hi {text}").call.turns[0].text == f"Hi {text}"


@pytest.mark.parametrize("shift", range(3))
def test_the_encoding_sample_may_end_inside_a_character(shift, read_one, monkeypatch):
    monkeypatch.setattr(files, "SAMPLE_BYTES", 128)
    text = " " * shift + "€" * 100
    assert read_one(json.dumps(call(1, text), ensure_ascii=False)).call.turns[0].text == text


@pytest.mark.parametrize("wrap", ["Export of 3 November\n\n{}", "```json\n{}\n```", "// calls\n{}"])
def test_json_under_a_title(wrap, read):
    assert outline(read(wrap.format(json.dumps([call(1), call(2)], indent=2)))) == ["1", "2"]


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("bad", ['{"id": "x", "turns": [{"spea', '{"id": "x", "turns": 4.5}', '{"id": "x",'])
def test_a_bad_line_loses_no_others(position, bad, read):
    lines, expected = [json.dumps(call(1)), json.dumps(call(2))], ["1", "2"]
    lines.insert(position, bad)
    expected.insert(position, f"line {position + 1}")
    assert outline(read("\n".join(lines))) == expected


@pytest.mark.parametrize("bad", ['{"id": oops}', "7", '{"id": "x", "turns": [', '{"id": "cut', '{"a": 1}'])
def test_a_bad_item_loses_no_others(bad, read):
    content = f"[\n  {json.dumps(call(1))},\n  {bad},\n  {json.dumps(call(2))}\n]"
    assert outline(read(content)) == ["1", "item 2 (line 3)", "2"]


def test_reading_stops_only_after_a_long_run_of_errors(read):
    good, bad = json.dumps(call(1)) + "\n", "{oops}\n" * 999
    assert outline(read(good + bad + good + bad + good)).count("1") == 3
    assert "Reading stopped" in read(good + bad + bad + good)[-1].message


def test_a_list_that_is_cut_short_keeps_its_whole_calls(read):
    first, error = read(json.dumps([call(1), call(2)])[:-1].rpartition(", {")[0])
    assert first.call.id == "1"
    assert "cut short" in error.message


def test_a_call_with_a_broken_message_is_not_judged_on_the_rest(read):
    [error] = read(
        '[{"role": "assistant", "content": "Hi"}, {"role": oops}, {"role": "user", "content": "x"}]'
    )
    assert "was not judged" in error.message


def test_a_long_list_is_streamed_across_buffers():
    calls = [call(n, 'a "quoted" ] } \\ é' * (n % 40 + 1)) for n in range(12_000)]
    file = io.BytesIO(json.dumps(calls).encode())

    results = read_calls(file, "calls.json")
    first = next(results)

    assert file.tell() < len(file.getvalue()) / 2
    assert [r.call.turns[0].text for r in (first, *results)] == [c["turns"][0]["text"] for c in calls]
    assert not file.closed


def test_a_zip_names_each_member_and_skips_clutter(read):
    members = {
        "a/1.json": json.dumps(call(1)),
        "b.mp3": b"ID3\x04\0",
        "c.txt": TRANSCRIPT,
        "__MACOSX/._c": "x",
    }

    results = read(zipped(members | {"d.zip": zipped({"x": "y"})}))

    assert [result.file for result in results] == [
        f"upload/{n}" for n in ("a/1.json", "c.txt", "d.zip", "b.mp3")
    ]
    assert [type(result) for result in results] == [Imported, Imported, Unreadable, Unreadable]


def test_a_damaged_member_loses_no_others(read):
    archive = zipped({"a": json.dumps(call(1, "Howdy")), "b": json.dumps(call(2))}, zipfile.ZIP_STORED)
    error, good = read(archive.replace(b"Howdy", b"Rowdy"))
    assert ("damaged" in error.message, good.call.id) == (True, "2")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "the recording is damaged"),
        (b"\xff\xfb\x90\x64\0\0", "the recording is damaged"),
        (TRANSCRIPT.encode("utf-16-le"), "no byte-order mark"),
        (b"%PDF-1.7", "PDF"),
        (zipped({"[Content_Types].xml": ""}), "Save it as CSV"),
        (zipped({"a": "b"})[:-10], "damaged"),
        (zipped({}), "no files"),
        ("[" * 100_000, "100 levels"),
        ('{"a":' * 100_000, "100 levels"),
        (json.dumps({"id": "1", "turns": call(1)["turns"] * 5001}), "5,000 turns"),
        (json.dumps(call(1, "x" * 500_001)), "500,000 characters"),
        ("Agent: Hi\n" * 200_001, "200,000 lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_cause_is_named(content, cause, read):
    [error] = read(content)
    assert cause in error.message


def test_a_zip_that_expands_too_far_is_refused(read):
    [error] = read(zipped({"calls.jsonl": b"\n" * (limits.ZIP_RATIO_FROM + 1)}))
    assert "200 times" in error.message


@pytest.mark.parametrize("limit", ["FILE_BYTES", "JSON_ITEM_CHARS", "ZIP_BYTES", "ZIP_MEMBERS"])
def test_size_limits(limit, read, monkeypatch):
    archive = zipped({"a": json.dumps(call(1)), "b": json.dumps(call(2))})
    assert outline(read(archive)) == ["1", "2"]
    monkeypatch.setattr(limits, limit, 1)
    assert all("which is the limit" in result.message for result in read(archive))


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


@pytest.mark.parametrize("name", NAMES)
def test_no_wrong_value_anywhere_in_a_payload_crashes_the_reader(name, payload, read):
    content = payload(f"{name}.json")
    for holder, key in list(places(content)):
        original = holder[key]
        for wrong in (None, -1e300, "\ud800", [[]], {"type": {}}):
            holder[key] = wrong
            results = read(content, "channel 2")
            assert results
            assert all(isinstance(r, Unreadable) or r.call.model_dump_json() for r in results)
        holder[key] = original


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*'{}[]",:\n\\ \0é|', "Agent", "User", "00:01", "speaker,text", "turns", "=="]))
)
def test_any_text_gives_a_call_or_an_error(read, pieces):
    assert read("".join(pieces))
