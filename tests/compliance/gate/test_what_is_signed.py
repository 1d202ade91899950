"""A signature covers what was signed: the red flags, the fingerprint, and a vendor's version."""

import ast
import re

import pytest
from django.urls import reverse
from django.utils import timezone

from clinic.actions.tablets import add_paired_tablet
from clinic.exceptions import Refused
from compliance.actions.launches import approve_red_flags
from compliance.actions.pauses import pause_assistant
from compliance.actions.reports import gate_pdf
from compliance.actions.rollbacks import roll_back
from compliance.gate.agent_versions import of_script
from intake.actions.deadlines import meet_deadlines
from intake.actions.scripts import propose_triggers
from intake.actions.takeover import hand_back, take_over
from intake.dialogue.screening import load_screen
from intake.models.fingerprint import ROOT, covered_files
from intake.queries import live_version
from language import screen
from language.digests import digest_of_files
from tests.compliance.support import (
    add_calls,
    approve,
    attest,
    blockers,
    fresh,
    make_ready,
    new_version,
    ready_version,
    sign_both,
    vendor,
)
from tests.support.clinic import PASSWORD, signed_in
from tests.support.patient import SessionPatient

pytestmark = pytest.mark.usefixtures("html_for_pdf")
CLINICIAN = "A clinician approved the red flags"


def launch_a_trigger(people):
    return sign_both(
        people, make_ready(people, of_script(propose_triggers(triggers=("purple folder",), by=people.nurse)))
    )


def test_an_older_version_drops_a_live_trigger_only_once_a_nurse_signs_for_that(people, launched):
    older = ready_version(people, thanks="Ta.")
    attest(older, people.compliance)
    launch_a_trigger(people)
    assert blockers(older) == [CLINICIAN]
    assert "It drops red flags that are live" in signed_in(people.admin).get("/compliance/gate/2/").text
    signature = approve_red_flags(agent_version=older, password=PASSWORD, by=people.nurse)
    assert signature.meaning.endswith("dropping from version 3: the trigger phrase “purple folder”.")
    approve(older, people.admin)
    report = gate_pdf(fresh(older)).decode()
    assert "It drops red flags of version 3" in report
    assert re.search("What changed since version 3.*<td>purple folder</td><td>None</td>", report, re.DOTALL)
    assert not blockers(older)


def test_each_rollback_that_drops_one_needs_a_nurses_signature(people, launched):
    later = launch_a_trigger(people)
    assert "purple folder" in signed_in(people.admin).get(reverse("roll_back", args=[1])).text
    for _ in range(2):
        with pytest.raises(Refused, match="would drop the trigger phrase “purple folder”"):
            roll_back(version=fresh(launched).script, reason="Simpler.", by=people.admin)
        assert "drops some that are live" in people.nurse.notices.get(read_at=None).text
        approve_red_flags(agent_version=fresh(launched), password=PASSWORD, by=people.nurse)
        roll_back(version=fresh(launched).script, reason="Simpler.", by=people.admin)
        assert live_version().number == 1
        roll_back(version=fresh(later).script, reason="Safer.", by=people.admin)


@pytest.mark.parametrize("labels", [["v3"], ["Version 3.0"], ["4", "03"]])
def test_respelling_a_vendors_version_keeps_its_record(people, labels):
    acme = new_version(vendor(people, "3"), people, "3")
    add_calls(acme, 5, disclosure_failure=True)
    respelled = acme
    for label in labels:
        respelled = new_version(respelled, people, label)
    assert (respelled.label, respelled.fingerprint) == ("3", acme.fingerprint)
    assert "No threshold is in breach" in blockers(respelled)
    assert "No threshold is in breach" not in blockers(new_version(respelled, people, "3.1"))


def test_a_version_cannot_be_blanked_to_leave_its_record_behind(people):
    with pytest.raises(Refused, match="Give the version"):
        new_version(vendor(people, "3"), people, "")


def test_saving_an_agent_keeps_its_fingerprint_whatever_spellings_its_history_has(people):
    acme = vendor(people, "3.0")
    acme.system.versions.update(label="3")
    acme.system.versions.create(label="3.0", since=timezone.now())
    assert new_version(acme, people, "3.0").fingerprint == acme.fingerprint


def test_a_pause_ends_visits_in_progress_and_loses_no_emergency(
    people, launched, tablet_token, django_capture_on_commit_callbacks
):
    load_screen()
    typing = SessionPatient(tablet_token).begin().answer_until("reason")
    joined = SessionPatient(add_paired_tablet(name="Hall", location=typing.visit.location)).begin()
    take_over(visit=joined.visit, by=people.desk)
    with django_capture_on_commit_callbacks(execute=True):
        pause_assistant(by=people.admin)
    told = typing.receive()
    assert ("go to the front desk" in told["text"], told["prompt"]["expects"]) == (True, "nothing")
    typing.say("a sore ear")
    assert (typing.visit.end_reason, typing.visit.answers.filter(question="reason").exists()) == (
        "not_serving",
        False,
    )
    assert typing.say("I cannot breathe")["reference"]

    assert not joined.visit.ended_at
    hand_back(visit=joined.visit, by=people.desk)
    meet_deadlines()
    assert joined.visit.end_reason == "not_serving"
    for page in ("/scripts/", "/scripts/1/", "/compliance/gate/1/"):
        text = signed_in(people.admin).get(page).text
        assert ("aused" in text, "✓ Live" in text, "is live" in text) == (True, False, False), page


def imported_by(name):
    """The project's own files that a file names."""
    text = (ROOT / name).read_text()
    if name.endswith(".py"):
        found = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom)]
        modules = [
            f"{node.module}{part}" for node in found for part in ("", *(f".{one.name}" for one in node.names))
        ]
        paths = [ROOT / f"{module.replace('.', '/')}.py" for module in modules]
    else:
        paths = [(ROOT / name).parent / path for path in re.findall(r'(?:from|import) "(\.[^"]+)"', text)]
        paths += [
            ROOT / "waitroom/static" / path for path in re.findall(r"static '((?:js|css)/[^']+)'", text)
        ]
    return {str(path.resolve().relative_to(ROOT)) for path in paths if path.is_file()}


def test_the_fingerprint_covers_the_tablet_and_what_reads_its_words_and_nothing_else():
    covered = {*covered_files(), *(f"language/{name}" for name in screen.FILES)}
    folders = (
        "intake/dialogue",
        "intake/tablet",
        "language/lexicon",
        "language/screen/data",
        "waitroom/static/js/tablet",
    )
    inside = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    assert {
        str(path.relative_to(ROOT)) for path in inside if path.suffix != ".pyc" and path.name != "__init__.py"
    } <= covered
    used = {other for name in covered if not name.endswith(".npz") for other in imported_by(name)}
    # These serve staff, or only store and fetch.
    assert {name for name in used - covered if not name.startswith("clinic/")} == {
        *("intake/actions/flag_questions.py", "intake/actions/escalations.py", "intake/actions/flags.py"),
        *(
            "intake/models/visits.py",
            "intake/queries.py",
            "language/digests.py",
            "waitroom/static/css/demo.css",
        ),
    }
    assert not [name for name in covered if re.search("schedule|migrations|forms|staffdesk", name)]


def test_a_comment_changes_no_digest_and_a_moved_file_is_an_error(tmp_path):
    def digest(source):
        (tmp_path / "a.py").write_text(source)
        return digest_of_files(tmp_path, ["a.py"])

    assert digest("LIMIT = 3") == digest('"""Why."""\n\n# Because.\nLIMIT = (3)\n') != digest("LIMIT = 4")
    # No release of Python may change it, or an upgrade of Python would void every signature.
    assert digest("async def f(a, *, b=0):\n    return f'{a!r:>{b}} {\"x\"}'")[:12] == "14edd4267078"
    with pytest.raises(FileNotFoundError):
        digest_of_files(tmp_path, ["b.py"])
