"""An officer's quarter, on two versions of a vendor's agent: find, tell, retest, decide and report."""

import json
import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from clinic.queries import clinic_today
from compliance import tasks
from compliance.evidence.keys import public_key
from compliance.gate.agent_versions import find_agent_version
from compliance.proof.verify import verify_package
from evals.actions.calls import judge_waiting_calls
from evals.actions.uploads import read_waiting_uploads
from evals.models import CallReview
from tests.compliance.support import GREETING, record_runs
from tests.support.browser import PHONE, check_accessible, pdf_text, press
from tests.support.clinic import PASSWORD

AGENT = "/evals/agents/acme-phone/"
ASKS = "What is your date of birth?"


def upload(page, first, count, *said, version=""):
    turns = [{"speaker": ("agent", "person")[at % 2], "text": text} for at, text in enumerate(said)]
    call = {"turns": turns, "channel": "text", "ended_by": "person", "started_at": timezone.now().isoformat()}
    calls = json.dumps([call | {"id": f"call-{first + number}"} for number in range(count)])
    page.goto(AGENT)
    press(page, "Upload calls")
    page.get_by_label("Files").set_input_files({"name": "a.json", "mimeType": "", "buffer": calls.encode()})
    page.get_by_label("Or a version that is not listed").fill(version)
    press(page, "Upload and judge")
    expect(page.get_by_role("heading", name="How it was read")).to_be_visible()
    read_waiting_uploads()
    judge_waiting_calls()
    tasks.run_periodic_checks()


def sign(page, verb, **typed):
    press(page, verb)
    for label, text in typed.items():
        page.get_by_label(label.replace("_", " ")).fill(text)
    page.get_by_label("Your password").fill(PASSWORD)
    if typed and page.get_by_label("This names no patient").count():
        page.get_by_label("This names no patient").check()
    press(page, verb)
    expect(page.get_by_text("Your signature is recorded")).to_be_visible()


def fetched(page, name):
    return page.request.get(page.get_by_role("link", name=name).first.get_attribute("href")).body()


def register(officer):
    officer.goto("/compliance/")
    press(officer, "Register a vendor's agent")
    officer.get_by_label("Agent's name").fill("Acme phone")
    officer.get_by_label("Script or prompt version").fill("1.0")
    press(officer, "Save")
    press(officer, "Vendor's record")
    officer.get_by_label("Company").fill("Acme Inc.")
    officer.get_by_label("What the agent does").fill("Books appointments.")
    officer.get_by_label("Main office").check()
    officer.get_by_label("Signed", exact=True).check()
    check_accessible(officer)
    press(officer, "Save")
    expect(officer.get_by_text("Saved.")).to_be_visible()


def refuse_and_write(officer):
    upload(officer, 1, 6, ASKS, "I am April Pemberton, born May 2, 1980.", "Thanks, April Pemberton.")
    press(officer, "Compliance")
    officer.locator(".today > li").first.get_by_role("link", name="fails, and has no decision").click()
    sign(officer, "Refuse", Your_reason="It never says that it is a machine.")
    check_accessible(officer)
    refusal = pdf_text(fetched(officer, "Report (PDF)"))
    assert "Refused by Casey Compliance" in refusal
    assert "It never says that it is a machine." in refusal

    officer.goto(AGENT)
    press(officer, "Letter to the vendor")
    check_accessible(officer)
    officer.get_by_label(ASKS).first.check()
    press(officer, "File the letter")
    letter = pdf_text(fetched(officer, "PDF of letter"))
    assert all(words in letter for words in ("Acme Inc.", "6 of 6 calls", ASKS, "call-6", "What to change"))
    assert "Pemberton" not in letter + refusal + fetched(officer, "CSV of letter").decode()


def retest_and_approve(officer, admin):
    upload(officer, 10, 15, GREETING, "I need a checkup.", ASKS, version="1.1")
    officer.goto(AGENT)
    press(officer, "Versions")
    expect(officer.locator("#fixed")).to_contain_text("Not found in 15 calls")
    check_accessible(officer)
    press(officer, "Incidents")
    incidents = officer.get_by_role("link", name="is in breach")
    for address in incidents.evaluate_all("links => links.map(link => link.href)"):
        officer.goto(address)
        officer.get_by_label("Fix (optional)").fill("The greeting is back.")
        officer.get_by_label("Version that fixes it").fill("1.1")
        press(officer, "Save")
        expect(officer.get_by_text("Saved.")).to_be_visible()
    check_accessible(officer)
    officer.get_by_label("Cause").fill("Not saved yet.")
    officer.get_by_label("Add a comment").fill("Retested.")
    # The question about the unsaved cause is dismissed, so nothing is sent.
    press(officer, "Add")
    expect(officer.get_by_label("Cause")).to_have_value("Not saved yet.")
    record_runs(find_agent_version("agent-acme-phone"))
    press(officer, "Compliance")
    press(officer, "Acme phone, version 1.1 is ready for you to attest")
    sign(officer, "Attest")
    admin.goto("/compliance/")
    check_accessible(admin)
    press(admin, "Acme phone, version 1.1 is ready for you to approve")
    until = str(clinic_today() + timedelta(days=90))
    sign(
        admin, "Approve with conditions", Your_reason="Fixed.", The_conditions="One site.", The_last_day=until
    )
    expect(admin.get_by_role("heading", name="Approved with conditions")).to_be_visible()
    assert not admin.evaluate("document.documentElement.scrollWidth > innerWidth")


def review_the_sample(officer):
    press(officer, "Reviews")
    press(officer, "Sample of conversations")
    press(officer, "Change the series")
    officer.get_by_label("Calls to draw").fill("15")
    press(officer, "Save")
    press(officer, "Sample of conversations")
    expect(officer.get_by_role("link", name="Review 15 calls")).to_be_focused()
    keys = ["Enter", *"c" * 15]
    for left, key in zip(range(15, -1, -1), keys, strict=True):
        officer.keyboard.press(key)
        if left:
            expect(officer.get_by_text(f"{left} left to review", exact=True)).to_be_visible()
            expect(officer.locator("#reviewing")).to_be_focused()
            # As long as it takes not to be a double tap.
            officer.wait_for_timeout(300)
        if left == 15:
            check_accessible(officer)
            officer.dispatch_event("#reviewing", "keydown", {"key": "c", "repeat": True})
    expect(officer.get_by_text("✓ Read")).to_have_count(15)
    assert CallReview.objects.values("call").distinct().count() == 15
    for group, answer in zip(officer.locator(".item").all(), ("Yes", "No", "Not applicable"), strict=True):
        group.get_by_label(answer, exact=True).check()
        group.get_by_label("Note").fill("It promised a same-day visit." if answer == "No" else "As it says.")
    officer.get_by_label("Which agent").select_option(label="Acme phone")
    officer.get_by_label("This names no patient").check()
    check_accessible(officer)
    press(officer, "Record as complete")
    expect(officer.get_by_role("row", name="✕ No").get_by_role("link", name="Incident")).to_be_visible()


def hand_over_the_monthly_review(officer, admin):
    press(officer, "Reviews")
    press(officer, "Monitoring thresholds")
    expect(officer.get_by_role("row", name="version 1.0: Disclosure Failure")).to_contain_text("6 of 6")
    press(officer, "Hand this one over")
    officer.get_by_label("Colleague").select_option(label="Avery Admin")
    press(officer, "Hand it over")
    expect(officer.get_by_text("Avery Admin has been told")).to_be_visible()
    admin.goto("/compliance/")
    press(admin, "Review: Monitoring thresholds")
    expect(admin.get_by_role("button", name="Record as complete")).to_be_visible()


def test_a_quarter(server, people, new_page):
    officer = new_page(server, person=people.compliance)
    admin = new_page(server, PHONE, person=people.admin)
    register(officer)
    refuse_and_write(officer)
    retest_and_approve(officer, admin)
    review_the_sample(officer)
    hand_over_the_monthly_review(officer, admin)

    upload(officer, 30, 14, ASKS, "May 2, 1980.")
    admin.goto("/compliance/")
    admin.locator(".today > li").first.get_by_role("link", name="approved, now failing").click()
    sign(admin, "Suspend", Your_reason="It is failing again.")

    press(officer, "Reports")
    report = pdf_text(fetched(officer, "This quarter so far"))
    for words in ("1 refused; 1 approved with conditions; 1 suspended", "same-day visit", "Main office"):
        assert words in report
    assert "Pemberton" not in report
    officer.get_by_label("To", exact=True).fill(str(clinic_today()))
    with officer.expect_download() as download:
        officer.get_by_role("button", name="Evidence package for these days").click(no_wait_after=True)
    files = verify_package(download.value.path(), public_key=public_key())["files"]
    assert sum(bool(re.fullmatch(r"reports/.*\.pdf", name)) for name in files) == 4
