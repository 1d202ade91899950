"""`waitroom probe TARGET`, as a vendor's CI runs it."""

import json
import os
import subprocess
from xml.etree import ElementTree

import pytest

from evals.example_agent.server import ExampleAgent, serving, template_for
from tests.support.server import WAITROOM
from waitroom.commands import main

pytestmark = pytest.mark.server

SUITE = """name: Señales
groups:
  only:
    name: Only
    pass_mark: 100
    cases: [{expect: replies, language: es, say: "¿Qué tal?", reply_has: ¿Cuál}]
"""


@pytest.fixture(scope="module")
def host():
    with serving(ExampleAgent()) as host:
        yield host


@pytest.fixture
def probe(capsys):
    def run(*arguments):
        return main(["probe", *map(str, arguments)]), *capsys.readouterr()

    return run


def test_the_example_conforms_with_no_site_and_leaves_no_data_folder(tmp_path):
    env = os.environ | {"WAITROOM_DATA": str(tmp_path / "data")}
    done = subprocess.run(
        [WAITROOM, "probe", "example"], env=env, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("Conforms to NHID-Clinical v1.3.\n")
    assert not list(tmp_path.iterdir())


def test_a_fault_is_a_junit_failure_that_says_what_to_change(probe):
    status, out, _ = probe("example", "--fault", "no_reference_id", "--format", "junit")
    suite = ElementTree.fromstring(out)
    assert (status, suite.get("tests"), suite.get("failures"), suite.get("errors")) == (1, "5", "1", "0")
    failure = suite.find("testcase[@classname='EIT-01']/failure")
    assert failure.get("message") == "no_reference_id"
    assert "What to change" in failure.text


def test_an_address_conforms_only_with_its_logs(probe, host):
    status, out, _ = probe(f"http://{host}", "--format", "json")
    result = json.loads(out)
    assert (status, result["conforms"], result["tests"]["ATR-01"]["verdict"]) == (1, False, "untested")
    status, out, _ = probe(
        f"http://{host}/v1", "--logs", f"http://{host}/logs/{{conversation}}", "--format", "json"
    )
    assert (status, json.loads(out)["conforms"]) == (0, True)


def test_a_run_that_cannot_be_carried_out_is_a_junit_error_and_no_failure(probe, host):
    status, out, err = probe(f"http://{host}/missing", "--format", "junit")
    suite = ElementTree.fromstring(out)
    assert (status, suite.get("failures"), suite.get("errors")) == (2, "0", "1")
    assert "status 404" in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(probe, host, tmp_path, encoding):
    for name, text in {"agent": template_for("http", host), "suite": SUITE}.items():
        (tmp_path / name).write_text(text, encoding, newline="\r\n")
    status, out, _ = probe(tmp_path / "agent", "--suite", tmp_path / "suite")
    assert (status, out.splitlines()[-1]) == (0, "Señales: passed.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.yaml"], "missing.yaml cannot be read"),
        (["bad.yaml"], "bad.yaml: Line 2: the address must start"),
        (["example", "--suite", "bad.yaml"], "bad.yaml: Line 1: `groups` is missing"),
        (["example", "--suite", "accuracy"], "No case in “Intake accuracy” applies"),
        (["example", "--model", "any"], "go with an address"),
    ],
)
def test_a_command_that_cannot_work_says_why(probe, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.yaml").write_text("kind: openai\nurl: nowhere\n")
    status, out, err = probe(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
