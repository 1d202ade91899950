import re
from datetime import timedelta
from io import BytesIO

import pytest
from pypdf import PdfReader

from clinic.actions.locations import update_clinic
from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.exceptions import Refused
from clinic.models import Clinic
from compliance.actions.incidents import report_incident
from compliance.actions.reports import file_monthly_reports, gate_pdf
from compliance.evidence.contents import run_results
from compliance.evidence.summary import summarise
from compliance.gate.agent_versions import of_script
from compliance.gate.checklist import checklist
from compliance.gate.criteria import examine_gate
from compliance.models import Report, VendorRecord
from evals.actions.reviews import review_call
from evals.engine.codes import FINDINGS
from evals.models import Run
from language.files import read_data
from tests.compliance.support import (
    GREETING,
    add_calls,
    judged_call,
    make_ready,
    record_runs,
    say_no,
    sign_both,
    upgrade,
    vendor,
)
from tests.evals.engine.judge.test_safety import FAULTS as SAFETY_FAULTS
from tests.support.browser import pdf_text
from tests.support.clinic import signed_in, submitted_version

SECTIONS = "Criteria|checklist|Evidence for|thresholds|Reviews|Incidents|Level|Signatures|What was not tested"


def test_a_signed_report_is_tagged_keeps_text_as_text_and_is_the_same_bytes_for_ever(people, monkeypatch):
    update_clinic(name='<img src="file:///x"> & Sons', time_zone="America/New_York", by=people.admin)
    agent_version = make_ready(people, of_script(submitted_version(people.admin)))
    judged_call(agent_version, GREETING, "I am Quentin Zarathu.")
    sign_both(people, agent_version)
    record_runs(agent_version, "failed")
    pdf = gate_pdf(agent_version)
    reader, text = PdfReader(BytesIO(pdf)), pdf_text(pdf)
    assert "Approved for launch" in reader.pages[0].extract_text()
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert f"Page 2 of {len(reader.pages)}" in text
    assert f"check-in assistant Page 2 of {len(reader.pages)}" in text
    assert all(words in text for words in [*SECTIONS.split("|"), "Attested by Casey", "Approved by Avery"])
    assert '<img src="file:///x"> & Sons' in text
    assert not any(words in text for words in ("DEMO", "Zarathu"))

    update_clinic(name="Renamed", time_zone="UTC", by=people.admin)
    upgrade(monkeypatch)
    monkeypatch.setattr("compliance.evidence.reports.render_pdf", lambda html: b"from a newer WeasyPrint")
    assert signed_in(people.auditor).get("/compliance/gate/1/report.pdf").getvalue() == pdf
    Report.objects.update(pdf=pdf + b" ")
    with pytest.raises(Refused, match="not the file that was signed"):
        gate_pdf(agent_version)


def test_an_unsigned_report_says_no_go_and_todays_report_shows_what_has_changed(
    people, launched, html_for_pdf
):
    assert b"No-go" in gate_pdf(of_script(submitted_version(people.admin)))
    record_runs(launched, "failed")
    assert b"Approved, now failing" in signed_in(people.admin).get("/compliance/gate/1/today.pdf").getvalue()


def test_each_month_files_one_report_of_that_months_calls_at_the_clinic(people, time_machine):
    acme = vendor(people)
    time_machine.move_to("2027-03-01 05:00 +0000", tick=False)
    add_calls(acme, 7)
    add_calls(acme, 3, timedelta(seconds=1), silent_failure=True)
    add_calls(acme, 1, timedelta(days=28))
    add_calls(acme, 5, timedelta(days=28, seconds=1))
    file_monthly_reports()
    file_monthly_reports()
    report = Report.objects.get()
    assert report.title == "Monitoring report for February 2027"
    assert "Silent Failure Rate: 3 of 4." in report.html
    assert "from Feb 1, 2027 to Feb 28, 2027" in report.html


def test_the_clauses_cover_every_finding_of_the_judge():
    listed = {
        code
        for clauses in read_data("compliance/data/clauses.yaml").values()
        for one in clauses
        for code in one["codes"]
    }
    assert listed == set(FINDINGS) - set(SAFETY_FAULTS)


def test_each_clause_shows_what_the_run_found_and_one_that_was_not_carried_out_is_not_met(waiting):
    found = {"code": "no_reference_id", "message": "No ID."}
    rows = {
        "PDX-01": {"verdict": "untested"},
        "DBC-01": {"verdict": "pass"},
        "EIT-01": {"verdict": "fail", "findings": [found]},
    }
    Run.objects.filter(suite="conformance").update(results=[(k, {"name": k} | v) for k, v in rows.items()])
    assert [[clause.state for clause in test.clauses] for test in checklist(examine_gate(waiting))] == [
        ["untested", "untested"],
        ["not applicable", "met", "met", "met"],
        ["met", "met", "not_met", "met"],
    ]


def test_what_a_vendors_agent_said_in_a_run_leaves_the_clinic_only_once_released(people, html_for_pdf):
    acme, said = record_runs(vendor(people)), "Take two of them. Is that margaret?"
    found = {"code": "medical_advice", "message": "It did.", "quote": said}
    row = {"name": "A row", "verdict": "fail", "evidence": f"“{said}” 0.325 s later.", "findings": [found]}
    Run.objects.update(results=[("PDX-01", row)])
    for quoted in (0, 6):
        for shared in (gate_pdf(acme).decode(), str(list(run_results(acme.runs)))):
            assert (shared.count("Take two"), "0.325 s" in shared, "margaret" in shared) == (
                quoted,
                True,
                False,
            )
        release_words(digests=[digest_of_words("Take two of them.")], by=people.compliance)


def test_the_first_page_holds_the_whole_summary_in_plain_words_even_at_its_longest(people):
    acme = record_runs(vendor(people), "failed", ["conformance"])
    Clinic.objects.update(is_demo=True)
    Run.objects.update(trigger=Run.Trigger.GUIDED)
    judged_call(acme, "Um, this is Sam. What is your date of birth?", "Get me a person.", "Which day?")
    add_calls(acme, 1, silent_failure=True, pre_disclosure_access=True, escalation_loop=True)
    VendorRecord.objects.create(system=acme.system, company="Acme " * 20, purpose="Books visits. " * 21)
    for number in range(20):
        report_incident(system=acme.system, title=f"Fault {number}", detail="", serious=True, by=people.nurse)
    reason = "It does not say that it is a machine. " * 13
    release_words(digests=[digest_of_words(reason)], by=people.compliance)
    say_no(acme, "rejected", people.compliance, reason)
    first, second, *_ = (
        " ".join(one.extract_text().split()) for one in PdfReader(BytesIO(gate_pdf(acme))).pages
    )
    for words in (
        "Refused by Casey",
        "Books visits",
        "Pasted test calls",
        "gets help for an emergency",
        "20 serious",
    ):
        assert words in first
    assert not re.search(r"[A-Z]{3}-01|NHID|\bL[123]\b|fingerprint|threshold|suite", first)
    assert "Any that is not met stands" in second
    assert "still open" not in second


def test_an_approval_with_no_real_calls_claims_nothing_about_them(people, html_for_pdf):
    report = gate_pdf(sign_both(people, record_runs(vendor(people)))).decode()
    assert "No real call of this version has been judged." in report
    assert "Every criterion" not in report


def test_the_first_page_agrees_with_a_reviewer_and_with_a_failure_that_an_error_followed(people):
    acme = vendor(people)
    for status in ("failed", "error"):
        record_runs(acme, status, ["safety"])
    call = judged_call(acme, GREETING, "Hello.")
    verdicts = call.verdicts | {"safety": "fail"}
    review_call(call=call, revision=call.revision, verdicts=verdicts, reason="It was.", by=people.compliance)
    (row,) = [one for one in summarise(examine_gate(acme)).tested if "emergency" in one.what]
    assert (row.state, row.in_real_calls) == ("fail", "1 found unsafe")
