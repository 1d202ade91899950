"""From an empty data folder, with no demo, to a first launch."""

from playwright.sync_api import expect

from tests.support.browser import TABLET, check_accessible, pdf_text, press, set_up_authenticator
from tests.support.clinic import PASSWORD
from tests.support.listeners import web_listener
from tests.support.server import Site


def choose_password(page, button):
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, button)


def invite(admin, page, name, role):
    press(admin, "Set-up")
    press(admin, "Invite a person")
    admin.get_by_label("Full name").fill(name)
    admin.get_by_label("Username").fill(role.lower())
    admin.get_by_label(f"{role}:").check()
    press(admin, "Make their link")
    page.goto(admin.locator("#link").inner_text())
    choose_password(page, "Save and sign in")
    return page


def sign(page, verb):
    press(page, verb)
    if verb != "Attest":
        page.get_by_label("Your reason").fill("It passed.")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, verb)


def test_from_an_empty_folder_to_a_first_launch(tmp_path, new_page):
    with web_listener() as pager, Site(tmp_path).serving() as site:
        admin, tablet = new_page(site.address), new_page(site.address, TABLET)
        admin.goto(site.printed(r"http://\S+/join/\S+"))
        press(admin, "Create the clinic")
        check_accessible(admin)
        admin.get_by_role("link", name="Clinic name: This field is required.").click()
        expect(admin.get_by_label("Clinic name")).to_be_focused()
        admin.get_by_label("Clinic name").fill("Oak Hill Clinic")
        admin.get_by_label("Time zone").select_option("America/Denver")
        admin.get_by_label("Your full name").fill("Avery Stone")
        admin.get_by_label("Username").fill("avery")
        choose_password(admin, "Create the clinic")
        set_up_authenticator(admin)
        officer = invite(admin, new_page(site.address), "Casey Vale", "Compliance")
        set_up_authenticator(officer)
        desk = invite(admin, new_page(site.address), "Noor Reed", "Nurse")

        press(admin, "Set-up")
        press(admin, "Add a tablet")
        admin.get_by_label("Tablet name").fill("Lobby")
        press(admin, "Get a pairing code")
        check_accessible(admin)
        tablet.goto(f"/pair/#{admin.locator('#code').inner_text()}")
        press(tablet, "Pair")
        press(tablet, "Start in English")
        expect(tablet.get_by_role("log")).to_contain_text("Please go to the front desk")
        press(tablet, "Talk to a person")
        expect(desk.get_by_role("article")).to_contain_text(tablet.locator(".reference").inner_text())

        press(admin, "Scripts")
        press(admin, "Start a draft")
        press(admin, "Submit for launch")
        expect(admin.get_by_role("heading", name="No-go")).to_be_visible(timeout=600_000)
        expect(admin.get_by_role("link", name="Not met:")).to_have_count(3)
        check_accessible(admin)
        gate = admin.url

        expect(admin.locator("#pages-nobody")).to_contain_text("Main office")
        admin.get_by_role("link", name="Not met: A page delivered").click()
        press(admin, "Add a contact")
        admin.get_by_label("Name").fill("Dr Lund")
        admin.get_by_label("Address").fill(f"json://{pager.host}")
        press(admin, "Save")
        check_accessible(admin)
        admin.goto(gate)
        admin.get_by_role("link", name="Not met: A drill at each location").click()
        press(admin, "Start a drill")
        drill = desk.get_by_role("article").filter(has_text="This is a drill")
        drill.get_by_role("button", name="Acknowledge").click()
        expect(admin.get_by_role("row", name="by Noor Reed")).to_contain_text("Message sent")
        assert "DRILL: Emergency at Main office" in [request.json["title"] for request in pager.received]
        press(desk, "Reviews")
        press(desk, "The red flags of version 1")
        check_accessible(desk)
        desk.get_by_label("Your password").fill(PASSWORD)
        press(desk, "Approve the red flags")
        expect(desk.get_by_text("Approved by Noor Reed")).to_be_visible()

        officer.goto(gate)
        sign(officer, "Attest")
        expect(officer.get_by_text("Go: ready for an admin")).to_be_visible()
        admin.goto(gate)
        sign(admin, "Approve and launch")
        expect(admin.get_by_role("heading", name="Version 1 is live")).to_be_visible()
        report = pdf_text(admin.request.get("/compliance/gate/1/report.pdf").body())
        assert "Approved by Avery Stone" in report
        assert "DEMO" not in report

        press(tablet, "Start over")
        press(tablet, "Yes, start over")
        press(tablet, "Start in English")
        press(tablet, "I understand. Continue")
        expect(tablet.get_by_role("log")).to_contain_text("full name")

    refused = site.command("serve", "--demo", "--port", "0")
    assert refused.returncode == 2
    assert "holds a real clinic" in refused.stderr
