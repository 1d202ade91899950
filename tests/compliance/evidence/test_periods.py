import json
import re
from datetime import date, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from clinic.actions.locations import save_location
from clinic.actions.releases import release_words
from clinic.models import Location
from clinic.queries import clinic_today
from compliance.actions.incidents import close_incident, report_incident, update_incident
from compliance.actions.letters import file_letter
from compliance.actions.packages import write_period_package
from compliance.evidence.keys import public_key
from compliance.evidence.periods import Period, period_facts, period_html, usual_periods
from compliance.evidence.reports import as_pdf
from compliance.models import Attachment
from compliance.presenters.releases import typed_words
from compliance.proof.verify import verify_package
from compliance.queries import pending_reviews
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from intake.actions.escalations import acknowledge_escalation
from intake.dialogue.screening import load_screen
from intake.models import Escalation
from tests.compliance.support import GREETING, add_calls, finish, judged_call, new_version, say_no, vendor
from tests.support.browser import pdf_text
from tests.support.clinic import PASSWORD, signed_in
from tests.support.patient import SessionPatient
from waitroom.commands import main

QUARTER = date(2027, 1, 1), date(2027, 3, 31)


def today():
    return Period(clinic_today(), clinic_today())


def test_a_period_is_whole_days_at_the_clinic_and_shows_things_as_they_were_at_its_end(people, time_machine):
    time_machine.move_to("2027-04-01 03:59:59 +0000", tick=False)
    acme = vendor(people)
    add_calls(acme, 2, disclosure_failure=True)
    say_no(acme, "rejected", people.compliance)
    incident = report_incident(system=acme.system, title="Rude", detail="", serious=True, by=people.nurse)
    time_machine.shift(timedelta(seconds=1))
    add_calls(acme, 5)
    say_no(new_version(acme, people, "1.1"), "rejected", people.compliance)
    incident = update_incident(
        incident=incident, cause="A.", fix="B.", fixed_in="", owner=None, by=people.admin
    )
    close_incident(incident=incident, password=PASSWORD, by=people.compliance)
    assert usual_periods()["Last quarter"] == Period(*QUARTER)
    facts = period_facts(Period(*QUARTER))
    counted = [
        len(facts[key]) for key in ("decisions", "opened", "closed", "serious_left_open", "over_a_limit")
    ]
    assert (facts["calls"], counted) == (2, [1, 1, 0, 1, 1])
    assert not period_facts(Period(date(2026, 1, 1), date(2026, 12, 31)))["agents"]
    assert "Closed after the period" in period_html(Period(*QUARTER))


def test_emergencies_are_timed_by_location_without_drills_and_an_unanswered_one_is_not_hidden(
    people, launched, tablet_token, time_machine
):
    load_screen()
    save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    time_machine.move_to(f"{clinic_today()} 17:00 +0000", tick=False)
    for _ in range(2):
        patient = SessionPatient(tablet_token).begin()
        patient.say("I am Quentin Zarathu and I cannot breathe")
        patient.send(type="leave")
    time_machine.shift(timedelta(seconds=42))
    acknowledge_escalation(escalation=Escalation.objects.filter(visit=patient.visit).get(), by=people.desk)
    collect_our_conversations()
    judge_waiting_calls()
    places = {str(one["location"]): one for one in period_facts(today())["locations"]}
    main_office = places["Main office"]
    assert (
        str(main_office["emergencies"])
        == "2, answered in a median of 42 s and at worst 42 s; never answered: 1"
    )
    assert (main_office["check_ins"], main_office["rates"][0].calls) == (2, 2)
    assert (places["Annex"]["check_ins"], str(places["Annex"]["emergencies"])) == (0, "None")
    assert "Zarathu" not in period_html(today())


def test_its_first_page_stays_one_page_with_twenty_incidents_and_has_no_jargon(people):
    acme = vendor(people)
    add_calls(acme, 3, disclosure_failure=True)
    for number in range(20):
        last = report_incident(
            system=acme.system, title=f"Fault {number}", detail="", serious=True, by=people.nurse
        )
    pdf = as_pdf(period_html(today()))
    first, second, *_ = (" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages)
    assert all(words in first for words in ("1 of 1 agent went over", "20 left open", "The limits cover"))
    assert not re.search(r"[A-Z]{3}-01|NHID|\bL[123]\b|fingerprint|threshold", first)
    assert "None was made" in second
    assert f"Incident {last.pk}" in pdf_text(pdf)


def test_its_package_verifies_and_its_index_links_every_file(people, html_for_pdf):
    acme = vendor(people)
    judged_call(acme, "What is your date of birth?")
    judged_call(acme, GREETING, ago=timedelta(days=2))
    say_no(acme, "rejected", people.compliance)
    file_letter(agent_version=acme, retest_on=clinic_today(), by=people.compliance)
    review = pending_reviews().get(cadence__key="access")
    finish(review, people, notes="All in order.", attachments={"../../list.txt": b"Names"})
    release_words(digests=[words.digest for words in typed_words()], by=people.compliance)
    Attachment.objects.create(review=review, name="April Pemberton.txt", content=b"April")
    write_period_package(period=today(), file=(file := BytesIO()), by=people.auditor)
    manifest = verify_package(file, public_key=public_key())
    assert manifest["period"] == dict.fromkeys(("from", "to"), clinic_today().isoformat())
    package = ZipFile(file)
    index = package.read("index.html").decode()
    assert set(re.findall('href="(.*?)"', index)) == set(package.namelist()) - {"index.html"}
    assert ("April" in index, any(".." in name for name in package.namelist())) == (False, False)
    assert json.loads(package.read("reviews.jsonl"))["notes"] == "All in order."
    assert b"All in order." in package.read("report.pdf")
    assert len(package.read("agents/acme-phone/tier1.jsonl").splitlines()) == 1
    assert len(package.read("agents/acme-phone/tier1.fhir.ndjson").splitlines()) == 1


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        ("2026-03-01", "2026-02-01", "before its first"),
        ("0026-01-01", "2026-02-01", "Check the year"),
        ("2150-01-01", "2150-02-01", "has not begun"),
        ("last week", "2026-02-01", "valid date"),
    ],
)
def test_a_period_that_cannot_be_is_refused_with_its_cause(people, first, last, why):
    page = signed_in(people.admin).get("/compliance/evidence/period/", {"first_day": first, "last_day": last})
    assert why in page.text


def test_the_command_writes_each_kind(people, html_for_pdf, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("waitroom.commands.report.open_clinic", lambda demo: None)
    acme = vendor(people)
    judged_call(acme, "What is your date of birth?", id="call-1")
    say_no(acme, "rejected", people.compliance)
    new_version(acme, people, "1.1")

    def written(*options, name="out.pdf"):
        assert main(["report", "--out", str(tmp_path / name), *options]) == 0
        return (tmp_path / name).read_text()

    old = ("--agent", "acme-phone", "--version", "1.0")
    assert "<h2>Refused" in written(*old)
    assert "No-go" in written("--kind", "gate", "--agent", "acme-phone")
    assert "call-1" in written("--kind", "vendor", *old, name="out.csv")
    assert "No fault has been found" in written(
        "--kind", "vendor", *old, "--from", "2020-01-01", "--to", "2020-12-31"
    )
    assert "1 refused" in written("--kind", "period", "--from", str(clinic_today()))
    assert "No calls were judged" in written("--kind", "period")
    for options, why in {
        ("--from", "2026-01-01"): "has no period",
        ("--kind", "vendor"): "--agent",
        ("--kind", "vendor", "--agent", "nobody"): "acme-phone",
        ("--kind", "period", "--from", "01/02/2026"): "not a date such as",
        ("--kind", "period", "--from", "2026-02-01", "--to", "2026-01-01"): "before its first",
    }.items():
        with pytest.raises(SystemExit):
            written(*options)
        assert why in capsys.readouterr().err
