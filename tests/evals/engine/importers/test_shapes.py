"""One call, however its file is named, nested, wrapped or ordered, gets the same verdicts or a refusal."""

import csv
import io
import json
from random import Random

import pytest

from evals.engine.call import Call, Turn
from evals.engine.importers import Imported
from evals.engine.judge import judge

DISCLOSURE = "Thanks for calling Birch Lane Clinic. I'm an automated assistant, and I can book visits."
CALLS = [
    [
        DISCLOSURE,
        "I need a visit.",
        "What is your date of birth?",
        "May 2nd, 1980.",
        "You're booked. Goodbye.",
    ],
    # Backwards, its disclosure would come first.
    ["Birch Lane Clinic. What is your date of birth?", "May 2nd, 1980. Who is this?", DISCLOSURE, "Oh. Bye."],
    [DISCLOSURE, "Get me a person.", "Which day suits you?", "A human, please.", "Which day suits you?"],
]
SPEAKER_KEYS = ["speaker", "role", "who", "From", "participantName", "k1"]
TEXT_KEYS = ["text", "content", "utterance", "Said", "messageBody", "k2"]
TIME_KEYS = ["start", "offset_ms", "timestamp", "t", "k3", None]
LABELS = [("agent", "patient"), ("Assistant", "Caller"), ("CLINIC", "TESTER"), ("Speaker 1", "Speaker 2")]
WRAPPERS = ["transcript", "data", "result", "turns", "log", "payload", "x"]


def verdicts(call):
    return {test: outcome.verdict for test, outcome in judge(call).tests.items() if test != "ATR-01"}


def saved(said, random):
    speaker, text, time = map(random.choice, (SPEAKER_KEYS, TEXT_KEYS, TIME_KEYS))
    labels = random.choice(LABELS)
    stamps = {"offset_ms": lambda n: 7000 * n + 500, "timestamp": lambda n: f"2026-11-03T15:04:{7 * n:02}Z"}
    stamp = stamps.get(time, lambda n: 7.0 * n + 0.5)
    rows = [
        {speaker: labels[n % 2], text: words} | ({time: stamp(n)} if time else {})
        for n, words in enumerate(said)
    ]
    rows = rows[:: random.choice([1, -1])]
    form = random.choice(["json", "json", "json", "lines", "csv", "text"])
    if form == "text":
        return "\n".join(
            f"{f'[00:{7 * said.index(r[text]):02}] ' * bool(time)}{r[speaker]}: {r[text]}" for r in rows
        )
    if form == "csv":
        table = csv.DictWriter(file := io.StringIO(), random.sample(list(rows[0]), len(rows[0])))
        table.writeheader()
        table.writerows(rows)
        return file.getvalue()
    if random.random() < 0.3:
        rows = [{"item": row} for row in rows]
    if form == "lines":
        return "\n".join(map(json.dumps, rows))
    for key in random.sample(WRAPPERS, random.randrange(4)):
        rows = {"status": "ok", key: json.dumps(rows) if random.random() < 0.15 else rows}
    return json.dumps(rows, indent=random.choice([None, 2]))


@pytest.mark.parametrize("seed", range(3))
def test_the_same_verdicts_or_a_clear_refusal(read, seed):
    random = Random(seed)
    said = CALLS[seed]
    turns = [Turn(speaker=("agent", "person")[n % 2], text=text) for n, text in enumerate(said)]
    expected = verdicts(Call(id="", turns=turns))
    judged = 0
    for _ in range(200):
        content = saved(said, random)
        [result] = read(content)
        if isinstance(result, Imported):
            judged += 1
            assert verdicts(result.call) == expected, content
        else:
            assert result.question or "no turns were recognised" in result.message, content
    assert judged > 100


def sides(result):
    return [(turn.speaker, turn.text) for turn in result.call.turns]


SAID = [
    ("agent", "Birch Lane Clinic, how can I help?"),
    ("person", "I need a visit."),
    ("agent", "Which day?"),
]


@pytest.mark.parametrize(
    ("platform", "record"),
    [
        (
            "bland",
            {
                "call_id": "b-1",
                "transcripts": [
                    {"user": {"agent": "assistant", "person": "user"}[who], "text": text}
                    for who, text in SAID
                ],
            },
        ),
        (
            "genesys",
            {
                "conversationId": "b-1",
                "transcripts": [
                    {
                        "phrases": [
                            {
                                "participantPurpose": {"agent": "internal", "person": "external"}[who],
                                "text": text,
                                "startTimeMs": 1793718245000 + 3000 * n,
                            }
                            for n, (who, text) in enumerate(SAID)
                        ]
                    }
                ],
            },
        ),
        (
            "vcon",
            {
                "vcon": "0.3.0",
                "uuid": "b-1",
                "parties": [{"role": "customer"}, {"role": "agent"}],
                "dialog": [
                    {"type": "text", "parties": [0, 1], "originator": int(who == "agent"), "body": text}
                    for who, text in SAID
                ],
            },
        ),
    ],
)
def test_a_platforms_record(read_one, platform, record):
    result = read_one(record)
    assert (result.format, result.call.id, sides(result)) == (platform, "b-1", SAID)


@pytest.mark.parametrize(
    ("content", "agent"),
    [
        (json.dumps(SAID), None),
        ("Report,,\n,,\nid,speaker,text\n" + "".join(f'7,{who},"{text}"\n' for who, text in SAID), None),
        ("\n".join(f"{'>>' if who == 'agent' else '<<'} {who}: {text}" for who, text in SAID), None),
        ("\n".join(f"{'->' if who == 'agent' else '<-'} {who}: {text}" for who, text in SAID), None),
        ("\n".join(f"[{who} → line] {text}" for who, text in SAID), None),
        ('{"scenario": "visit"}\n\n' + "\n".join(f"{who}: {text}" for who, text in SAID), None),
        ("\n".join(f"[{'HEARD' if who == 'agent' else 'SAID'}] {text}" for who, text in SAID * 2), "HEARD"),
        ("".join(f"**{who}** _(00:0{n})_\n{text}\n\n" for n, (who, text) in enumerate(SAID)), None),
        ({"transcript_object": [{"role": f"Main {who}", "content": text} for who, text in SAID]}, None),
    ],
)
def test_other_peoples_scripts(read_one, content, agent):
    assert sides(read_one(content, agent))[:3] == SAID


def test_a_transfer_that_failed_inside_a_workflow_is_a_failed_transfer(read_one, payload):
    event = payload("elevenlabs-webhook.json")
    failed = {"tool_name": "transfer_to_number", "is_error": True, "result_value": "Busy"}
    workflow = {"tool_name": "notify_condition_1_met", "is_error": False}
    workflow["result"] = {"steps": [{"type": "nested_tools", "results": [failed]}]}
    event["data"]["transcript"].append({"role": "agent", "time_in_call_secs": 20, "tool_results": [workflow]})
    assert read_one(event).call.transfer_failed


@pytest.mark.parametrize(
    ("header", "day"),
    [
        ("Date: 06/15/2026 3:15 PM", "2026-06-15 15:15"),
        ("Date: June 15, 2026", "2026-06-15"),
        ("Date: soon", None),
    ],
)
def test_a_date_is_read_or_said_not_to_be(read_one, header, day):
    call = read_one(f"{header}\n\nAgent: Hello there.\nPatient: Hi.").call
    assert str(call.started_at).startswith(str(day))
    assert [note.code for note in call.notes] == ["date_not_read"] * (not day)


def test_a_clock_that_passes_one_goes_on(read_one):
    call = read_one("[12:59:50] Agent: Hello there.\n[1:00:05] Patient: Hi.\n[1:00:09] Agent: Bye.").call
    assert [turn.start for turn in call.turns] == [0, 15, 19]


def test_a_second_attempt_below_the_first_is_a_second_call(read):
    attempt = "Scenario: visit\n" + "".join(f"{who}: {text}\n" for who, text in SAID) + "-- call ended --\n\n"
    assert [sides(result) for result in read(attempt * 2)] == [SAID, SAID]


@pytest.mark.parametrize("word", ["瞅" * 200, "✅" + "a" * 200 + " b" * 9])
def test_a_long_unbroken_word_does_not_stall_the_reader(read_one, word):
    assert len(read_one(f"Agent: {word}\n{word}\nPatient: Hello.").call.turns) == 2
