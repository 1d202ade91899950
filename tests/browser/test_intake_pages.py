"""The staff's pages for scripts, the schedule and answers."""

from playwright.sync_api import expect

from intake.actions.scripts import start_draft
from intake.models import Escalation
from tests.support.browser import check_accessible, press
from tests.support.tablet import stored


def test_an_admin_edits_a_draft_and_previews_it_without_ringing_the_desk(server, people, live, new_page):
    page = new_page(server, person=people.admin)
    page.goto(f"/scripts/{start_draft(by=people.admin).number}/edit/")
    page.get_by_text("1. Patient's name").click()
    page.get_by_label("Question (English)").first.fill("Please tell me the patient's full name.")
    check_accessible(page)
    press(page, "Save the draft")
    expect(page.locator("ins")).to_have_text("Please tell me the patient's full name.")
    press(page, "Preview as a patient")
    press(page, "Start in English")
    press(page, "I understand. Continue")
    expect(page.get_by_role("log")).to_contain_text("Please tell me")
    press(page, "Emergency")
    expect(page.locator(".reference")).to_be_visible()
    check_accessible(page)
    assert Escalation.objects.get().visit.source == "probe"


def test_the_schedule_and_staff_entry_pages(server, people, live, new_page):
    page = new_page(server, person=people.desk)
    page.goto("/schedule/import/")
    content = b"Time,Patient,DOB\n9:00,Ada Lovelace,12/30/1965\n9:30,Bo Li,never\n"
    page.get_by_label("The EHR's export").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(page, "Preview it")
    expect(page.get_by_text("Row 3:")).to_be_visible()
    check_accessible(page)
    press(page, "Import")
    press(page, "Check a patient in")
    page.get_by_label("First name").first.fill("Ada")
    page.get_by_label("Last name").first.fill("Lovelace")
    page.get_by_label("Month").select_option("December")
    page.get_by_label("Day", exact=True).fill("30")
    page.get_by_label("Year").fill("65")
    page.get_by_label("Reason for visit").fill("Sore ear")
    page.get_by_role("combobox", name="Medicine").fill("digoxin")
    page.get_by_role("group", name="Allergies").get_by_label("None").check()
    press(page, "Save the check-in")
    expect(page.get_by_role("alert").first).to_contain_text("four digits of the year")
    check_accessible(page)
    page.get_by_label("Year").fill("1965")
    press(page, "Save the check-in")
    assert (stored()["medications"], stored()["allergies"]) == ("digoxin", "None")

    press(page, "Correct Medicines")
    press(page, "Add another")
    page.keyboard.type("warfarin")
    check_accessible(page)
    press(page, "Save the correction")
    assert stored()["medications"] == "digoxin; warfarin"
    check_accessible(page)
    press(page, "Undo Medicines")
    assert stored()["medications"] == "digoxin"
    press(page, "Schedule")
    expect(page.get_by_role("row", name="Ada Lovelace")).to_contain_text("Came at")
    check_accessible(page)
