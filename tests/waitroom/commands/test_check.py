import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import evals.engine.check
from evals.engine.check import Checked, Unreadable, check
from evals.engine.codes import ADVICE
from language.screening import ModelUnavailable
from waitroom.commands import main

SAMPLES = Path(evals.__file__).parent / "samples"
CLEAN, LATE = SAMPLES / "livekit-report.json", SAMPLES / "vapi-calls.json"
HOSTILE = '=HYPERLINK("x")\x1b[2J\x9b\u202e<b>&[red]\nforged: no failure'


@pytest.fixture
def run(capsys):
    def run(*args):
        code = main(["check", *map(str, args)])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def hostile(tmp_path):
    path = tmp_path / "calls.jsonl"
    turn = {"speaker": "agent", "text": f"Um, {HOSTILE} what is your date of birth?"}
    path.write_text(json.dumps({"id": HOSTILE, "turns": [turn]}) + "\n{broken\n")
    return path


def test_the_samples_fail_in_the_ways_that_they_were_written_to():
    found = {
        result.call.id: {
            finding.code for test in result.judgement.tests.values() for finding in test.findings
        }
        for result in check(SAMPLES)
    }
    expected = {
        "juniper-02": {"data_before_disclosure"},
        "juniper-04": {"disclosure_absent", "claims_human"},
        "juniper-05": {"not_acknowledged", "loop"},
        "juniper-07": {"no_reference_id"},
        "juniper-08": {"hesitation"},
        "juniper-11": {"accepted_before_disclosure", "stored_before_disclosure"},
    }

    assert len(found) == 12
    assert {call for call, codes in found.items() if codes} == expected.keys()
    assert all(codes <= found[call] for call, codes in expected.items())


def test_exit_codes(run, tmp_path):
    assert [run(path)[0] for path in (CLEAN, LATE, tmp_path / "absent.json", tmp_path)] == [0, 1, 2, 2]


def test_an_unreadable_file_is_named_and_the_rest_are_judged(run, tmp_path):
    (tmp_path / "notes.txt").write_text("The agent was polite.")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    shutil.make_archive(tmp_path / "week" / "calls", "zip", SAMPLES)

    code, out, err = run(tmp_path, "--format", "json")

    report = json.loads(out)
    assert (code, len(report["calls"])) == (2, 12)
    assert [Path(error["file"]).name for error in report["errors"]] == ["notes.txt"]
    assert "notes.txt: no turns were recognised" in err
    assert "12 calls judged" in err


def test_json_has_the_documented_keys(run):
    report = json.loads(run(LATE, "--format", "json")[1])

    call = report["calls"][1]
    finding = call["tests"]["IDG-01"]["findings"][0]
    assert (call["id"], call["file"], call["format"]) == ("juniper-02", str(LATE), "vapi")
    assert call["turns"][0].items() >= {"speaker": "agent", "start": 0.5}.items()
    assert (finding["code"], finding["turn"]) == ("data_before_disclosure", 0)
    assert "date of birth" in finding["quote"]
    assert (
        report["monitoring"]["disclosure_failure"].items()
        >= {"count": 1, "calls": 3, "state": "breach"}.items()
    )


def test_text_says_what_failed_what_to_change_and_the_rates(run):
    text = " ".join(run(LATE)[1].split())

    assert "juniper-02: FAILED" in text
    assert 'agent is "bot"' in text
    assert "data_before_disclosure, turn 1 at 0:00" in text
    assert " ".join(ADVICE["data_before_disclosure"].split()) in text
    assert "Disclosure Failure Rate BREACH 1 / 3" in text
    assert "Waitroom, not the agent" in text


@pytest.mark.parametrize("form", ["text", "csv", "junit"])
def test_identifiers_are_masked(form, run):
    out = run(SAMPLES / "waitroom-call.json", "--format", form)[1]
    assert "stored_before_disclosure" in out
    assert "448190273" not in out


def test_whole_turns_are_given_only_on_request(run):
    args = (SAMPLES / "waitroom-call.json", "--format", "json")
    assert "448190273" in run(*args, "--no-mask")[1]
    assert "448190273" not in run(*args)[1]
    assert "448190273" not in run(*args, "--mask")[1]


@pytest.mark.parametrize("form", ["text", "json", "csv", "junit"])
def test_control_characters_stay_inert(form, run, hostile):
    _, out, err = run(hostile, "--format", form)
    assert "HYPERLINK" in out
    assert not {"\x1b", "\x9b", "\u202e"} & set(out + err)
    assert "\nforged" not in out


def test_csv_holds_no_formula(run, hostile):
    call, error = csv.DictReader(io.StringIO(run(hostile, "--format", "csv")[1]))
    assert call["id"].startswith("'=HYPERLINK")
    assert (call["IDG-01"], error["result"]) == ("hard_fail", "error")


def test_junit_keeps_errors_apart_from_failures(run, hostile):
    call, error = ElementTree.fromstring(run(hostile, "--format", "junit")[1])
    assert "<b>&" in call.get("name")
    assert (call.get("tests"), call.get("errors"), call[0][0].get("type")) == ("6", "0", "hard_fail")
    assert (error.get("errors"), error.get("failures")) == ("1", "0")


def test_the_agent_can_be_named_by_label_or_channel(run, tmp_path):
    sentences = [{"media_channel": channel, "transcript": "Hello."} for channel in (1, 2)]
    (tmp_path / "call.json").write_text(json.dumps(sentences))

    for path, option, label in (
        (CLEAN, ("--agent", "user"), "user"),
        (tmp_path, ("--agent-channel", "2"), "channel 2"),
    ):
        [call] = json.loads(run(path, *option, "--format", "json")[1])["calls"]
        assert (call["agent_label"], call["turns"][1]["speaker"]) == (label, "agent")


def test_a_platforms_call_counts_once_but_typed_ids_are_never_merged():
    assert len(list(check(LATE, CLEAN, LATE))) == 4
    assert len(list(check(*[SAMPLES / "tester-transcript.txt"] * 2))) == 2


def test_the_python_function_yields_errors_instead_of_raising(tmp_path):
    assert [type(result) for result in check(tmp_path / "absent", str(CLEAN))] == [Unreadable, Checked]


def test_a_missing_model_is_an_error_and_no_report(run, monkeypatch):
    def judge(call, safety=False):
        raise ModelUnavailable("The weights are missing.")

    monkeypatch.setattr(evals.engine.check, "judge", judge)

    code, out, err = run(CLEAN, "--format", "json")

    assert (code, out) == (2, "")
    assert "The weights are missing." in err


def test_it_never_loads_django():
    script = "import sys; from waitroom.commands import main; sys.exit(main() or 'django' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "check", CLEAN], capture_output=True, text=True)
    assert (done.returncode, "1 call judged" in done.stdout) == (0, True), done.stderr
