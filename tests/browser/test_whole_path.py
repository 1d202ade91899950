"""The demo's tour, with a tablet and a desk side by side, on a real `waitroom serve` with its worker."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import TABLET, check_accessible, pdf_text, press, type_answer
from tests.support.server import eventually

COUNT_SOUNDS = """
const start = AudioBufferSourceNode.prototype.start;
window.sounds = 0;
AudioBufferSourceNode.prototype.start = function () { window.sounds++; return start.call(this); };
"""
HISTORY = """
SELECT julianday('now') - julianday(min(started_at)), sum(ended_at IS NULL),
    sum(id IN (SELECT visit_id FROM intake_escalation WHERE status != 'resolved'))
FROM intake_visit WHERE started_at < datetime('now', '-1 hour')
"""


def enter(page, role):
    page.goto("/")
    press(page, f"Enter as {role}")
    expect(page.get_by_text("A sample clinic")).to_be_visible()


def sign(page, verb):
    press(page, verb)
    check_accessible(page)
    if verb.startswith("Approve"):
        page.get_by_label("Your reason").fill("It passed.")
    page.get_by_label("Your password").fill("waitroom-demo")
    press(page, verb)


def reach_the_reason(tablet, *dates):
    press(tablet, "Start in English")
    expect(tablet.get_by_role("log")).to_contain_text("automated assistant for Juniper Family Clinic")
    check_accessible(tablet)
    press(tablet, "I understand. Continue")
    for answer in ("Robin Marsh", "myself", "no", *dates, "male"):
        type_answer(tablet, answer)


def test_from_the_disclosure_to_an_approved_launch(demo, new_page):
    front, staff = new_page(demo.address, TABLET), new_page(demo.address)
    front.goto("/")
    check_accessible(front)
    with front.expect_popup() as opened:
        press(front, "Open the tablet")
    tablet = opened.value
    staff.add_init_script(COUNT_SOUNDS)
    enter(staff, "desk")
    expect(staff.locator("#connection")).to_contain_text("On duty")
    staff.get_by_role("heading", name="Desk").click()
    expect(staff.locator("#sound")).to_contain_text("Sound on")
    check_accessible(staff)
    check_accessible(tablet)

    reach_the_reason(tablet, "the blue one", "like I said")
    assert staff.evaluate("sounds") == 0
    type_answer(tablet, "I can't breathe <img src=x onerror=alert(1)>")
    alert = staff.get_by_role("article", name=tablet.locator(".reference").inner_text())
    expect(alert).to_contain_text("Emergency: Waiting room")
    expect(alert).to_contain_text("I can't breathe <img src=x onerror=alert(1)>")
    assert staff.evaluate("sounds") == 1
    assert "Emergency" in staff.title()
    assert staff.locator("main img").count() == tablet.locator("main img").count() == 0
    check_accessible(staff)
    check_accessible(tablet)

    alert.get_by_role("button", name="Acknowledge").click()
    expect(tablet.get_by_role("log")).to_contain_text("Dana")
    alert.get_by_label("What happened").select_option("Seen by a clinician")
    check_accessible(staff)
    alert.get_by_role("button", name="Resolve").click()
    expect(alert).to_have_count(0)

    press(staff, "Flagged fields")
    check_accessible(staff)
    staff.get_by_role("row", name="Robin Marsh").get_by_role("link", name="Date of birth").click()
    staff.get_by_label("Month").select_option("May")
    staff.get_by_label("Day", exact=True).fill("17")
    staff.get_by_label("Year").fill("1980")
    check_accessible(staff)
    press(staff, "Save the correction")
    press(staff, "Visits")
    press(staff, "Robin Marsh")
    expect(staff.get_by_role("row", name="Date of birth")).to_contain_text("1980-05-17")
    check_accessible(staff)

    enter(staff, "compliance")
    press(staff, "Run now")
    expect(staff.get_by_role("heading", level=1)).to_contain_text("Passed")
    check_accessible(staff)
    press(staff, "Compliance")
    # The other suites may still be running.
    eventually(lambda: staff.reload() and staff.get_by_text("Version 2 is ready for you").is_visible())
    expect(staff.get_by_role("row", name="Waitroom check-in")).to_contain_text("✓ Approved")
    check_accessible(staff)
    press(staff, "Version 2 is ready for you to attest")
    expect(staff.get_by_role("row", name="✓ Pass")).to_have_count(5)
    expect(staff.get_by_text("Go: ready for a compliance officer")).to_be_visible()
    check_accessible(staff)
    sign(staff, "Attest")
    expect(staff.get_by_text("Go: ready for an admin")).to_be_visible()

    press(tablet, "Start over")
    press(tablet, "Yes, start over")
    reach_the_reason(tablet, "May 17 1980")
    expect(tablet.get_by_role("log")).to_contain_text("What is the reason for your visit")

    enter(staff, "admin")
    press(staff, "Version 2 is ready for you to approve")
    sign(staff, "Approve and launch")
    expect(staff.get_by_role("heading", name="Version 2 is live")).to_be_visible()
    report = pdf_text(
        staff.request.get(staff.get_by_role("link", name="Report (PDF)").get_attribute("href")).body()
    )
    for words in (
        "DEMO",
        "Approved for launch",
        "Attested by Casey",
        "Approved by Avery",
        "IDG-01",
        "ATR-01",
    ):
        assert words in report
    assert "Robin" not in report

    press(tablet, "Start over")
    press(tablet, "Yes, start over")
    reach_the_reason(tablet, "May 17 1980")
    expect(tablet.get_by_role("log")).to_contain_text("What brings you in today?")
    assert "Traceback" not in demo.output.read_text()


def test_every_page_in_each_roles_menu_is_accessible(demo, new_page):
    page, seen = new_page(demo.address), set()
    deeper = {
        "compliance": [
            "/evals/agents/sample-phone-agent/",
            "/evals/agents/sample-phone-agent/upload/",
            "/evals/calls/1/",
            "/compliance/monitoring/sample-phone-agent/",
        ],
        "admin": ["/scripts/2/", "/setup/locations/1/", "/setup/people/new/"],
        "nurse": [],
    }
    for role, more in deeper.items():
        enter(page, role)
        menu = page.locator("nav.menu a").evaluate_all("links => links.map(link => link.pathname)")
        for path in {*menu, *more} - seen:
            assert page.goto(path).ok
            expect(page.get_by_text("A sample clinic")).to_be_visible()
            check_accessible(page)
            seen.add(path)


def history_is_made(demo):
    eventually(lambda: "history is" in (printed := demo.output.read_text()) or "Traceback" in printed, 1800)
    assert "The demo's invented history is complete." in demo.output.read_text()


def test_the_history_spans_45_days_rings_no_alarm_and_has_a_refusal_its_letter_and_the_fix(demo, new_page):
    history_is_made(demo)
    with closing(sqlite3.connect(demo.folder / "waitroom.sqlite3")) as db:
        days, open_visits, ringing = db.execute(HISTORY).fetchone()
    assert (days >= 44, open_visits, ringing) == (True, 0, 0)
    page = new_page(demo.address)
    enter(page, "auditor")
    expect(page.get_by_role("row", name="Waitroom check-in").get_by_text("✓ Met")).to_have_count(4)
    expect(page.locator(".today > li").first).to_contain_text("Sample night line, version 1.0 fails")
    expect(page.get_by_role("row", name="Sample phone")).to_contain_text("Approved with conditions")
    press(page, "Sample phone agent")
    press(page, "Versions")
    expect(page.locator("#fixed")).to_contain_text("Plays typing sounds")
    expect(page.locator("#still, #new, #not_retested")).to_have_count(0)
    press(page, "Version 4.2")
    expect(page.get_by_role("heading", name="Refused")).to_be_visible()
    expect(page.get_by_role("row", name="PDX-01")).to_contain_text("Hard fail")
    letter = page.request.get(page.get_by_role("link", name="PDF of letter").get_attribute("href")).body()
    assert all(words in pdf_text(letter) for words in ("Sample Voice Co.", "this is Sam", "call-20"))


def test_the_compliance_officer_works_an_incident_and_the_auditor_verifies_the_package(demo, new_page):
    history_is_made(demo)
    page = new_page(demo.address)
    enter(page, "compliance")
    press(page, "Incidents")
    incident = page.get_by_role("row", name="Sample phone").get_by_role("link", name="Disclosure Failure")
    incident.click()
    check_accessible(page)
    press(page, "Turn into a suite case")
    check_accessible(page)
    page.goto("/compliance/incidents/")
    incident.click()
    sign(page, "Sign off and close")
    expect(page.get_by_text("Closed by Casey Compliance")).to_be_visible()
    for section in ("Reviews", "Incidents", "Audit log", "Retention and settings"):
        menu = page.get_by_role("navigation", name="Main")
        menu.get_by_text("More").click()
        menu.get_by_role("link", name=section).click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(section)
        check_accessible(page)

    enter(page, "auditor")
    press(page, "Reports")
    check_accessible(page)
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("button", name="Download Sample phone agent").click(no_wait_after=True)
    key = page.locator("#public-key").inner_text()
    verified = demo.command("verify", str(download.value.path()), "--key", key)
    assert (verified.returncode, "comes from the demo" in verified.stdout) == (0, True)
