"""A site that the first release made opens whole. 52b445a/make_site.txt says what is in it."""

import json
from pathlib import Path

import httpx
import pytest

from tests.support.patient import SocketPatient
from tests.support.server import Site

MADE = Path(__file__).parent / "52b445a"
VISITS = json.loads((MADE / "answers.json").read_text())
# The visits grow older than the default retention period.
KEEP_TEXT = """
from compliance.models import Policy
Policy.objects.update_or_create(defaults={"text_days": 36500})
"""
SCRIPTS = """
import json
from compliance.evidence.ledger_check import find_tampering
from intake.dialogue.script import default_script
from intake.models import ScriptVersion
draft, live = ScriptVersion.objects.all()
scripts = [script.model_dump() for script in (live.script, default_script())]
print(json.dumps([*scripts, live.signed_content, find_tampering()]))
"""
ADMINS_PAGE = """
from django.test import Client
from clinic.models import Person
browser = Client(headers={"Host": "localhost"})
browser.force_login(Person.objects.get(username="admin"))
print(browser.get("/desk/alerting/", secure=True).text)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("upgraded"))
    restored = site.command(
        "restore", "--keep-access", str(MADE / "site.backup"), WAITROOM_BACKUP_PASSPHRASE="made by 52b445a"
    )
    assert restored.returncode == 0, restored.stderr
    site.command("manage", "shell", "-c", KEEP_TEXT).check_returncode()
    with site.serving():
        token = site.command("token", "nurse").stdout.strip()
        site.api = httpx.Client(
            base_url=site.address, headers={"Authorization": f"Bearer {token}"}, trust_env=False
        )
        yield site


def opened(site, name, part=""):
    return site.api.get(f"/api/v1/visits/{VISITS[name]['id']}/{part}", timeout=60).raise_for_status().json()


def answers(site, name):
    return {answer["question"]: answer for answer in opened(site, name)["answers"]}


@pytest.mark.parametrize("name", ["adult", "child", "by staff", "removed"])
def test_a_visit_gives_the_answers_that_it_gave(site, name):
    now = opened(site, name)["answers"]
    assert [{field: answer[field] for field in VISITS[name]["answers"][0]} for answer in now] == VISITS[name][
        "answers"
    ]


def test_lists_are_items_and_corrections_and_flags_stand(site):
    assert answers(site, "adult")["medications"]["items"] == [
        {"text": "lisinopril 10mg"},
        {"text": "zorblax"},
    ]
    assert opened(site, "adult")["flags"] == [{"question": "medications", "reason": "unrecognised_medicine"}]
    corrected = answers(site, "corrected")
    assert (corrected["allergies"]["status"], corrected["medications"]["value"]) == (
        "none",
        "Zoloft; warfarin",
    )
    assert answers(site, "midway")["medications"]["value"] == "metforman 500"
    assert "Cigna" in json.dumps(opened(site, "adult", "fhir/"))


def test_private_words_stay_private_and_the_allergy_beside_them_is_exported(site):
    for export in (json.dumps(opened(site, "private")), json.dumps(opened(site, "private", "fhir/"))):
        assert [word in export for word in ("penicillin", "555-0188", "boyfriend", "husband")] == [
            True,
            True,
            False,
            False,
        ]


def test_the_live_script_keeps_the_clinics_edits_and_what_was_signed(site):
    output = site.command("manage", "shell", "-v0", "-c", SCRIPTS).stdout
    live, expected, signed, tampering = json.loads(output.splitlines()[-1])
    questions = {question["key"]: question for question in expected["questions"]}
    questions["reason"]["text"]["en"] = "What brings you in?"
    questions["pharmacy"]["enabled"] = False
    questions["allergies"]["text_for_other"]["en"] = "Does your child have allergies?"
    expected["phrases"]["completed"]["en"] = "All done. Have a seat."
    assert live.pop("reviewed_by")["es"].startswith("Inés Vega")
    assert live | {"reviewed_by": {}} == expected | {"triggers": ["purple folder"]}
    assert (json.loads(signed)["spanish_reviewed_by"], tampering) == ("Inés Vega", [])


def test_the_live_script_serves_in_parts(site):
    patient = SocketPatient(site.address, site.command("pair", "New", "--token").stdout.strip()).begin()
    patient.fill({"given": "Ann", "family": "Lee"})
    assert "What brings you in?" in patient.answer_until("reason").last["text"]
    assert patient.answer_until().last["text"] == "All done. Have a seat."


def test_the_admin_is_told_at_once_that_nobody_would_be_paged(site):
    page = site.command("manage", "shell", "-v0", "-c", ADMINS_PAGE).stdout
    assert "may page nobody" in page
    assert "Built in" in page
    assert "may page nobody" in site.command("doctor", "--format", "json").stdout
