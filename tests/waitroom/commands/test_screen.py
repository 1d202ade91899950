import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-c", "import sys; from waitroom.commands import main; sys.exit(main())", "screen"]
QUIET = {"emergency": "none", "human": "none", "identity": False, "unread_language": None}


def line(text, **fields):
    return (
        json.dumps({"text": text, "lang": "en", "question": "reason"} | fields, ensure_ascii=False).encode()
        + b"\n"
    )


def run(stdin, *options, **environment):
    done = subprocess.run(
        [*COMMAND, *options], input=stdin, capture_output=True, env=os.environ | environment
    )
    return done.returncode, [json.loads(answer) for answer in done.stdout.splitlines()], done.stderr.decode()


def test_each_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for text, expected in [
            ("I can't breathe", {"emergency": "alert"}),
            ("are you a bot?", {"identity": True}),
        ]:
            process.stdin.write(line(text))
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == QUIET | expected
    assert process.returncode == 0


def test_a_file_saved_on_windows_reads_like_a_clean_one():
    saved = b"\xef\xbb\xbf" + (line("se desmayó ahorita", lang="es") + b"\n" + line("refill")).replace(
        b"\n", b"\r\n"
    )
    assert run(saved)[:2] == (0, [QUIET | {"emergency": "alert"}, QUIET])


def test_bad_lines_are_named_and_lose_no_others():
    bad = [
        b"{oops\n",
        b"[]\n",
        b'{"text": "\xff"}\n',
        line(7),
        line("hi", question="mood"),
        line("a" * 20_001),
    ]
    status, answers, errors = run(b"".join([*bad, line("refill")]))
    assert (status, answers[-1]) == (1, QUIET)
    causes = ["JSON", "object", "JSON", "text", "question", "20000"]
    for number, (answer, cause) in enumerate(zip(answers[:-1], causes, strict=True), start=1):
        assert answer["error"].startswith(f"line {number}: ")
        assert cause in answer["error"]
        assert answer["error"] in errors


def test_explain_adds_the_category_and_reasons():
    _, (answer,), _ = run(line("she has a fever", age_days=20), "--explain")
    assert answer["category"] == "child"
    assert any("fever" in reason for reason in answer["reasons"])


def test_without_a_model_it_answers_nothing_and_says_how_to_fix_that(tmp_path):
    empty = {"WAITROOM_MODELS": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    status, answers, errors = run(line("chest pain"), **empty)
    assert (status, answers) == (2, [])
    assert "WAITROOM_MODELS" in errors
    assert "Traceback" not in errors
