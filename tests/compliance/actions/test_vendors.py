"""A vendor's record, and the version that each call counts for."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from clinic.models import LedgerEntry, Location
from clinic.queries import clinic_today
from compliance.actions.call_parts import join_calls
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.actions.reports import gate_pdf
from compliance.gate.agent_versions import every_version, in_use
from compliance.models import Incident
from compliance.proof.verify import verify_package
from evals.actions.calls import judge_waiting_calls
from evals.actions.uploads import read_waiting_uploads
from evals.models import StoredCall, System, Upload
from tests.compliance.support import (
    GREETING,
    add_calls,
    blockers,
    judged_call,
    new_version,
    record_runs,
    say_no,
    sign_both,
    standing,
    vendor,
)
from tests.support.clinic import signed_in
from tests.support.forms import form_at

pytestmark = pytest.mark.usefixtures("html_for_pdf")


def upload(person, id, days_ago=0, says="What is your date of birth?", **fields):
    began = timezone.now() - timedelta(days=days_ago)
    call = {"id": id, "started_at": began.isoformat(), "turns": [{"speaker": "agent", "text": says}]}
    file = SimpleUploadedFile("a.json", json.dumps(call).encode())
    page = form_at(signed_in(person), "/evals/agents/acme-phone/upload/").send(uploads=file, **fields)
    read_waiting_uploads()
    judge_waiting_calls()
    return page


def versions():
    return dict(StoredCall.objects.values_list("external_id", "system_version"))


def test_an_upload_names_its_version_whatever_the_calls_dates(people):
    vendor(people)
    upload(people.admin, "first")
    upload(people.admin, "new", 90, unlisted="1.1")
    upload(people.admin, "present", 90)
    upload(people.admin, "respelled", unlisted="v1")
    upload(people.admin, "dated", 90, version="*")
    upload(people.admin, "earlier", unlisted="0.9", is_earlier="on")
    upload(people.admin, "first", version="1.1")
    assert versions() == dict.fromkeys(["first", "respelled", "dated"], "1.0") | {
        "new": "1.1",
        "present": "1.1",
        "earlier": "0.9",
    }
    system = System.objects.get(slug="acme-phone")
    assert ([one.label for one in every_version(system)], system.version) == (["0.9", "1.0", "1.1"], "1.1")
    assert "such as 2.1" in upload(people.admin, "odd", unlisted="*").text


def test_a_call_that_names_no_version_has_the_one_of_its_time_and_keeps_it(people, time_machine):
    first = vendor(people, "")
    judged_call(first, GREETING, id="unnamed")
    new_version(first, people, "1.0")
    time_machine.move_to(timezone.now() + timedelta(days=2))
    second = new_version(first, people, "1.1")
    judged_call(second, GREETING, id="before", ago=timedelta(days=1))
    judged_call(second, GREETING, id="after")
    assert versions() == {"unnamed": "1.0", "before": "1.0", "after": "1.1"}


def test_old_calls_that_have_just_arrived_count_against_a_version_but_dilute_nothing(people, time_machine):
    acme = sign_both(people, record_runs(vendor(people)))
    upload(people.admin, "old", 200)
    open_incidents_for_breaches()
    assert (standing(acme), Incident.objects.get().version_label) == ("Approved, now failing", "1.0")
    assert (
        b"1 took place earlier"
        in signed_in(people.admin).get("/compliance/gate/agent-acme-phone/today.pdf").getvalue()
    )
    time_machine.move_to(timezone.now() + timedelta(days=31))
    assert "No threshold is in breach" not in blockers(acme)
    add_calls(acme, 1, disclosure_failure=True)
    add_calls(acme, 99, timedelta(days=200), late_at=timezone.now())
    assert "No threshold is in breach" in blockers(acme)


def test_an_officer_moves_a_call_or_an_upload_and_the_ledger_says_what_had_failed(people):
    first = vendor(people)
    second = sign_both(people, record_runs(new_version(first, people, "1.1")))
    upload(people.admin, "one", version="1.0")
    call, officer = StoredCall.objects.get(), signed_in(people.compliance)
    assert standing(second) == "Approved"
    form_at(officer, reverse("upload_version", args=[Upload.objects.get().pk])).send(version="1.1")
    assert standing(second) == "Approved, now failing"
    assert (
        "counts for version <strong>1.1"
        in officer.get(reverse("upload", args=[Upload.objects.get().pk])).text
    )
    form_at(officer, reverse("call_version", args=[call.pk])).send(version="1.0")
    facts = json.loads(LedgerEntry.objects.filter(kind="version_changed").last().body)["facts"]
    assert (facts["from"], facts["to"], facts["failed"]) == ({str(call.pk): "1.1"}, "1.0", [call.pk])


def test_a_past_versions_gate_report_and_package_stay_open(people):
    first = record_runs(vendor(people), "failed")
    judged_call(first, "What is your date of birth?")
    say_no(first, "rejected", people.compliance)
    signed = gate_pdf(first)
    record_runs(new_version(first, people, "1.1"))
    auditor, gate = signed_in(people.auditor), reverse("gate", args=[first.lasting_key])
    page = auditor.get(gate).text
    assert all(
        words in page for words in ("Refused by Casey", "Never says that", f"{first.runs.last()} failed")
    )
    assert auditor.get(f"{gate}report.pdf").getvalue() == signed
    manifest = verify_package(BytesIO(auditor.post(f"{gate}package/", drawn_at=False).getvalue()))
    assert (manifest["version"], manifest["fingerprint"]) == ("1.0", first.fingerprint)
    assert "the evidence package of version 1.0" in auditor.get("/compliance/audit-log/").text


def test_the_record_opens_the_report_and_a_lapsed_agreement_is_raised(people, time_machine):
    acme, officer = vendor(people), signed_in(people.compliance)
    url, today = reverse("vendor", args=["acme-phone"]), clinic_today()
    assert b"No business associate agreement is on record" in gate_pdf(acme)
    record = {"company": "Acme Inc.", "purpose": "Books visits.", "locations": Location.objects.get().pk}
    dates = {"signed_on": today, "renews_on": today + timedelta(days=20)}
    assert "Choose Signed" in form_at(officer, url).send(**record, **dates).text
    file = SimpleUploadedFile("BAA.pdf", b"signed")
    form_at(officer, url).send(**record, **dates, agreement="signed", attachments=file, release="on")
    assert "BAA.pdf" in signed_in(people.auditor).get(url).text
    assert "Books visits. It is run by Acme Inc., for Main office." in " ".join(
        gate_pdf(acme).decode().split()
    )
    assert "Renew the agreement" in officer.get("/compliance/").text
    time_machine.move_to(timezone.now() + timedelta(days=22))
    assert "has no agreement in force" in signed_in(people.admin).get("/compliance/").text
    assert b"was due for renewal on" in gate_pdf(in_use(acme.system))


@pytest.mark.parametrize("heading", ["", "Call ID: 1\n"])
def test_the_same_undated_words_from_another_version_are_another_call(people, heading):
    vendor(people)
    for version in ("1.0", "1.1", "1.1", "1.0"):
        file = SimpleUploadedFile(
            "a.txt", f"{heading}Agent: What is your date of birth?\nCaller: No.".encode()
        )
        form_at(signed_in(people.admin), "/evals/agents/acme-phone/upload/").send(
            uploads=file, unlisted=version
        )
        read_waiting_uploads()
    assert sorted(versions().values()) == ["1.0", "1.1"]


def test_an_upload_cannot_name_the_version_of_earlier_calls_unseen(people):
    judged_call(vendor(people, ""), GREETING, id="earlier")
    assert "Name theirs first" in upload(people.admin, "later", unlisted="1.1").text
    assert versions() == {"earlier": ""}


def test_joining_a_call_to_an_old_log_keeps_its_breach_at_the_gate(people):
    acme = vendor(people)
    words = judged_call(acme, "What is your date of birth?", started_at=None)
    log = judged_call(acme, ago=timedelta(days=40), audit={})
    join_calls(one=words, other=log, by=people.compliance)
    judge_waiting_calls()
    assert "No threshold is in breach" in blockers(acme)


def test_an_agent_cannot_be_registered_twice_by_a_slip_of_spelling(people):
    vendor(people)
    page = form_at(signed_in(people.admin), reverse("add_system")).send(name="acme  PHONE")
    assert "already an agent called Acme phone" in page.text
