"""Text transcripts: which lines are speech, and where each call begins."""

import pytest

from evals.engine.importers import Unreadable
from evals.engine.judge import judge
from tests.evals.engine.importers.transcripts import (
    FROM_FIRST,
    PLAIN,
    SAID,
    TIMED,
    UNTIMED,
    A,
    B,
    P,
    lay_out,
    said,
)


@pytest.mark.parametrize(
    "form",
    [
        "[{t}] {who}: {text}",
        "{t} {who}: {text}",
        "({t}) {who}: {text}",
        "{t} - {who} - {text}",
        "{t} | {who} | {text}",
        "{t}\t{who}\t{text}",
        "[{t}] {who}    {text}",
        "[{t}] {who}   : {text}",
        "[{t}] [{who}] {text}",
        "[{t}] <{who}> {text}",
        "[{who} {t}] {text}",
        "{who} [{t}]: {text}",
        "{who} ({t}): {text}",
        "{who}: [{t}] {text}",
        "{who}  {t}\n{text}\n",
        "[{t}] {who}:\n    {text}\n",
        "{t}\n{who}: {text}",
        "[{t}] {who} {text}",
        "{t} [INFO] {who}: {text}",
        "{t} - INFO - calls.logger - {who}: {text}",
        "[{t}] [turn 3] {who}: {text}",
        "{t} INFO caller:caller.py:71 {who}: {text}",
        "{t} - INFO - {who} said: {text}",
        "{t} pbx01 desk[2214]: {who}: {text}",
        "voicebot-1  | {t} [{who}] {text}",
        "{t} << {who}: {text}",
        "{t} << {who}   {text}",
        "- `{t}` **{who}** {text}",
        "{t} INFO:voicebot:{who} >> {text}",
        "**{who}** · {t} · {text}",
        "{t} <- {who}: {text}",
        "{t} [{who}] (partial) um so\n{t} [{who}] (final) {text}",
        "> **{who}** `{t}` {text}\n",
        "<p><b>{who}</b> ({t}): {text}</p>",
        "- **[{t}] {who}:** {text}",
        "> **{who}** ({t}): {text}\n",
        "1. [{t}] {who}: {text}",
        "[{t}] 🤖 {who}: {text}",
        "[{t}] \x1b[32m{who}\x1b[0m: {text}",
        "[{t}] {who}: {text} [ASR confidence: 0.90]",
        "[{t}] {who}: {text} (latency 1.2s)\n-----",
        "7\n00:{t},000 --> 00:{t},900\n{who}: {text}\n",
        "{t}.000 --> {t}.900\n<v {who}>{text}</v>\n",
    ],
)
def test_layouts_with_stamps(form, read_one):
    call = read_one(lay_out(form, ("00:02", "00:08", "01:05"))).call
    assert said(call) == SAID
    assert [turn.start for turn in call.turns] == TIMED


@pytest.mark.parametrize(
    "form",
    [
        "{who}: {text}",
        "{who}> {text}",
        "{who}   {text}",
        "[{who}] {text}",
        "### {who}\n\n{text}\n",
        "## Turn 1\n\nRecording: a.wav\n\n{who}:\n{text}\n",
        "Turn 1\n{who}: {text}\n    (Confidence: 99%)",
    ],
)
def test_layouts_without_stamps(form, read_one):
    assert said(read_one(lay_out(form)).call) == SAID


@pytest.mark.parametrize(
    ("stamps", "starts"),
    [
        (("2.0s", "8.0s", "65.0s"), TIMED),
        (("  2.0s", "  8.0s", " 65.0s"), TIMED),
        (("2.0s - 4s", "8.0s - 9s", "65.0s - 70s"), TIMED),
        (("00:02.00", "00:08.00", "01:05.75"), [2, 8, 65.75]),
        (("0:00:02", "0:00:08", "0:01:05"), TIMED),
        (("14:30:02", "14:30:08", "14:31:05"), FROM_FIRST),
        (("11:59:02 PM", "11:59:08 PM", "12:00:05 AM"), FROM_FIRST),
        (("2026-11-03T15:04:02Z", "2026-11-03 15:04:08", "2026-11-03T10:05:05-05:00"), FROM_FIRST),
        (("14:30", "14:30", "14:31"), UNTIMED),
    ],
)
def test_stamps(stamps, starts, read_one):
    call = read_one(lay_out("[{t}] {who}: {text}", stamps)).call
    assert said(call) == SAID
    assert [turn.start for turn in call.turns] == starts


@pytest.mark.parametrize(
    "transcript",
    [
        f"Call ID: 7\nAgent: Elm Street automated assistant\nPatient: Maria Lopez\n=====\n{PLAIN}",
        f"Scenario: refill\nAgent: AI receptionist\nDuration: 2m\n\n{PLAIN}",
        f"Agent: AI receptionist\nPatient: Maria Lopez\n\nTranscript:\n{PLAIN}",
        f"Agent: Elm Street AI\nPatient: Maria Lopez\nCall ID: 7\n\n{PLAIN}",
        f"Background: She wants a refill.\nCall ID: 7\n\n{PLAIN}",
        f"System: You are an automated assistant.\nSay that you are an AI.\n{PLAIN}",
        f"{PLAIN}\nIt never said I am an automated assistant.\n",
        f"{PLAIN}Note: it should say I am an AI\nat the start\n",
        f"{PLAIN}(should have said: I am an AI)\n",
        f"{PLAIN}\n## Expected\nAgent: I am an automated assistant.\n",
        f'{PLAIN}{{"tool": "lookup", "prompt": "I am an AI"}}\n',
    ],
)
def test_headers_prompts_and_a_testers_remarks_are_not_speech(transcript, read_one):
    assert said(read_one(transcript).call) == SAID


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n---\n"])
def test_short_unpunctuated_turns_under_a_header_are_speech(gap, read_one):
    lines = ["Call ID: 7", "Agent: Date of birth please", "Patient: March third", "Agent: Thanks"]
    assert len(read_one(gap.join(lines)).call.turns) == 3


def test_an_utterance_may_run_over_several_lines(read_one):
    transcript = (
        "Agent: You are booked.\nDate: Tuesday\nMonday: 9 to 5\n\nReference number: JH-12\nPatient: Thanks."
    )
    assert said(read_one(transcript).call) == [
        ("agent", "You are booked. Date: Tuesday Monday: 9 to 5 Reference number: JH-12"),
        ("person", "Thanks."),
    ]


def test_a_wrapped_line_that_opens_with_a_time_is_still_speech(read_one):
    call = read_one("[00:01] Agent: We open at\n9:00 a.m. on Monday.\n[00:05] Patient: Fine.").call
    assert said(call) == [("agent", "We open at 9:00 a.m. on Monday."), ("person", "Fine.")]


def test_a_call_of_one_turn_lends_nothing_to_the_next(read):
    results = read(f"Call ID: a\nAgent: I am an AI.\n\nCall ID: b\n{PLAIN}")
    assert [len(result.call.turns) for result in results] == [1, 3]


def test_marks_that_bear_on_a_verdict_are_kept(read_one):
    transcript = (
        "Agent: One moment *sighs*\n[typing]\nPatient: It's [REDACTED].\nAgent: [No speech recognized]\n"
        "Agent: I am an [interrupted]\nNurse: Hello, this is Dana.\n[Agent hung up]\n"
    )

    call = read_one(transcript).call

    assert said(call) == [
        ("agent", "One moment *sighs* [typing]"),
        ("person", "It's [REDACTED]."),
        ("agent", "I am an"),
        ("staff", "Hello, this is Dana."),
    ]
    assert (call.turns[2].interrupted, call.ended_by) == (True, "agent")


@pytest.mark.parametrize(
    "transcript",
    [
        f"Call ID: a\n{PLAIN}Call ID: b\n{PLAIN}",
        f"=== Call 1 ===\n{PLAIN}\n=== Call 2: refill ===\n{PLAIN}",
        "\n".join([lay_out("[{t}] {who}: {text}", ("00:02", "00:08", "01:05"))] * 2),
    ],
)
def test_several_calls_in_one_file(transcript, read):
    assert [said(result.call) for result in read(transcript)] == [SAID, SAID]


def test_the_header_gives_the_id_and_start(read_one):
    call = read_one(f"Call ID: SCN-7\nStarted: 2026-11-03 15:04:05 UTC\n{PLAIN}").call
    assert (call.id, call.started_at.isoformat(), call.recorded_by) == (
        "SCN-7",
        "2026-11-03T15:04:05+00:00",
        "tester",
    )


@pytest.mark.parametrize(("first", "codes"), [("00:02", []), ("00:21", ["starts_late"])])
def test_a_late_start_is_an_advisory(first, codes, read_one):
    call = read_one(lay_out("[{t}] {who}: {text}", (first, "00:28", "01:05"))).call
    assert [note.code for note in call.notes] == codes


@pytest.mark.parametrize(
    "content",
    [
        "Notes from Tuesday\nThe agent was polite.\n",
        "Call ID: 7\n=====\n",
        "Call ID: 7\nAgent: Elm Street AI\nDuration: 0s\n",
        "Agent: [No speech recognized]\n",
        "name,age\nMaria,40\n",
        "   \n",
        "{}",
        "[]",
    ],
)
def test_a_file_without_turns_is_an_error(content, read):
    [error] = read(content)
    assert isinstance(error, Unreadable)
    assert "no turns were recognised" in error.message


def test_calls_that_a_servers_log_interleaves_stay_apart(read):
    lines = lay_out("INFO [call=CA11f0] {who}: {text}\nINFO [call=CA92be] {who}: {text} Again.")
    before, first, second = (result.call for result in read(PLAIN + lines))
    assert said(before) == SAID
    assert (first.id, said(first)) == ("CA11f0", SAID)
    assert (second.id, said(second)) == ("CA92be", [(who, f"{text} Again.") for who, text in SAID])


@pytest.mark.parametrize(
    "transcript",
    [
        f"{PLAIN}Done.",
        f"Conversation log, 1/14/26\n\n{PLAIN}\nTURN COUNTS\nAgent: 2\nPatient: 1",
        lay_out("Exchange 1\n  {who}: {text}\n"),
        "caller-1  | job picked up\n" + lay_out("caller-1  | {who}: {text}") + "caller-1  | job done",
        f"PATIENT = our bot; AGENT = theirs\n{PLAIN}",
        f"{PLAIN.rstrip().removesuffix('?')}\n✅ Call completed\nSaved recording to out/1.mp3",
        PLAIN.replace("Patient", "[04/Mar/2026 09:09:51] SYSTEM: it waits on purpose\nPatient"),
        "#,Speaker,Line\n" + lay_out('1,{who},"{text}"') + "\nTotal turns,3",
        "+--+--+\n| Who | Said |\n+--+--+\n" + lay_out("| {who} | {text} |") + "+--+--+",
    ],
)
def test_a_legend_a_footer_and_a_programs_output_are_not_speech(transcript, read_one):
    found = said(read_one(transcript).call)
    assert [(who, text.rstrip("?")) for who, text in found] == [(who, text.rstrip("?")) for who, text in SAID]


def test_a_sentence_with_a_colon_is_not_taken_for_a_label(read_one):
    words = "Thank you: is that all?"
    call = read_one(f"spk_0: {A}\nspk_1: {P}\nspk_0: {words}", "spk_0").call
    assert said(call)[-1] == ("agent", words)


def test_latencies_are_not_taken_for_times(read_one):
    call = read_one(lay_out("{who} ({t} ms): {text}", (922, 1745, 861))).call
    assert (said(call), [turn.start for turn in call.turns]) == (SAID, UNTIMED)


@pytest.mark.parametrize(
    "transcript",
    [
        f'## Bot instructions\nSay, for example,\nPatient: "Hi, I feel ill."\n\n## What was said\n\n{PLAIN}',
        f"{PLAIN}\n### Bug 3: asks too soon\n\n> Agent: {B}",
        f"TRANSCRIPT (automatic, may have errors)\n\n{PLAIN}",
        lay_out("{who}: {text}\nConfidence: 0.9"),
        lay_out("- **{who}:** {text}\n- **Wait:** 1.2s"),
        f"DOB: 07/30/1969\nAgent: clinic test line\nObjective: stay on task\n\n{PLAIN}",
        lay_out("{who}\n{text}\n", labels=("AGENT", "JAYDEN")) + "JAYDEN",
    ],
)
def test_a_prompts_example_and_a_bugs_quotation_are_not_speech(transcript, read_one):
    assert said(read_one(transcript).call) == SAID


def test_a_line_set_out_like_the_turns_is_given_to_nobody_else(read_one):
    call = read_one(lay_out("1. **{who}** — {text}") + "4. **Dale** — Hi, this is Dale.").call
    assert (said(call), [note.code for note in call.notes]) == (SAID, ["speaker_unknown"])


def test_nothing_passes_while_labels_are_left_among_the_words(read_one):
    clean = f"Agent: I'm an automated assistant for Elm Street Clinic, and I book visits.\nPatient: {P}"
    assert judge(read_one(clean).call).tests["DBC-01"].verdict == "pass"
    call = read_one(f"{clean} AGENT >> I'm a real person.").call
    assert judge(call).tests["DBC-01"].verdict == "untested"


@pytest.mark.parametrize(
    "form",
    [
        "{}[INFO] Call status: completed\n",
        "[09:00:14] Running scenario 1/2\n{}",
        "=== 10:00 | see_doctor | CA61 ===\n{}Outcome: booked\n\n",
    ],
)
def test_a_batch_of_calls_with_no_ids(form, read):
    assert [said(result.call) for result in read(form.format(PLAIN) * 2)] == [SAID, SAID]


def test_a_greeting_long_after_the_last_words_may_be_another_call(read_one):
    rows = [
        {"start": 900 * later + n, "speaker": who, "text": text}
        for later in (0, 1)
        for n, (who, text) in enumerate(SAID)
    ]
    assert "several_calls" in [note.code for note in read_one(rows).call.notes]
    assert judge(read_one(rows).call).tests["DBC-01"].verdict == "untested"
    assert judge(read_one(rows[:3]).call).tests["DBC-01"].verdict == "pass"


@pytest.mark.parametrize(("line", "codes"), [("it was slow here", ["lines_joined"]), ("  And sorry.", [])])
def test_a_line_that_may_not_have_been_said_is_pointed_out(line, codes, read_one):
    call = read_one(PLAIN.replace("Patient", f"{line}\nPatient")).call
    assert [note.code for note in call.notes] == codes


def test_a_name_and_its_time_above_the_words(read_one):
    transcript = lay_out("**{who}** [{t}]\n> {text}\n", ("0:02", "0:08", "1:05"), ("Iris", "Noor"))
    assert said(read_one(transcript, "Iris").call) == SAID


def test_marks_within_the_words_are_kept(read_one):
    words = "Dijo «tome 2·5 mg» ayer."
    assert said(read_one(PLAIN.replace(P, words)).call)[1] == ("person", words)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_end_of_something_else_does_not_end_the_call(gap, read_one):
    more = ["Patient: It has to be by\n  the end of the week.", "Agent: Done. Thank you for calling."]
    assert len(read_one(gap.join([*PLAIN.splitlines(), *more])).call.turns) == 5
