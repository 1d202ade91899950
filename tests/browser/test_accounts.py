"""Signing in and looking after an account, in Chromium and under the content security policy."""

import time

from playwright.sync_api import expect

from clinic.actions.tokens import issue_api_token
from clinic.auth.totp import STEP_SECONDS, code_at
from tests.support.browser import PHONE, check_accessible, press, set_up_authenticator
from tests.support.clinic import PASSWORD
from tests.support.server import eventually


def sign_in(page, username, password=PASSWORD):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def reaches(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    check_accessible(page)


def test_an_admin_sets_up_two_steps_and_then_signs_in_with_them(server, people, new_page):
    page = new_page(server)
    page.goto("/account/")
    reaches(page, "Sign in")
    sign_in(page, "admin")
    reaches(page, "Set up two-step sign-in")
    set_up_authenticator(page)
    reaches(page, "Your account")
    press(page, "Make a token")
    reaches(page, "Make an API token")
    page.get_by_label("What it is for").fill("Wall display")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Make the token")
    reaches(page, "Copy the token for Wall display")
    press(page, "Back to your account")
    reaches(page, "Your account")
    press(page, "Set up a new phone")
    key = page.locator("#key").inner_text().replace(" ", "")
    page.get_by_label("Code from the app").fill(code_at(key, time.time()))
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Confirm")
    reaches(page, "Keep these recovery codes")
    press(page, "Sign out")
    sign_in(page, "admin")
    reaches(page, "Enter your code")
    page.get_by_label("Code").fill(code_at(key, time.time() + STEP_SECONDS))
    press(page, "Sign in")
    press(page, "Avery Admin")
    reaches(page, "Your account")


def test_a_locked_out_person_gets_back_in_through_an_admin(server, people, new_page):
    page, admin = new_page(server, PHONE), new_page(server, person=people.admin)
    page.goto("/sign-in/")
    for _ in range(6):
        sign_in(page, "desk", "a guess")
    reaches(page, "There is a problem")
    expect(page.get_by_role("alert")).to_contain_text("Too many wrong passwords")
    press(page, "Forgot your password?")
    reaches(page, "Reset your password")
    page.get_by_label("Username").fill("desk")
    press(page, "Ask for a link")
    reaches(page, "Check your email, or ask an admin")
    admin.goto("/setup/")
    reaches(admin, "Set-up")
    press(admin, "Access for Dana Desk")
    reaches(admin, "Locked out")
    press(admin, "Make a reset link")
    page.goto(admin.locator("#link").inner_text())
    page.get_by_label("Password", exact=True).fill("quite another phrase")
    page.get_by_label("Password again").fill("quite another phrase")
    press(page, "Save and sign in")
    expect(page.locator("#connection")).to_contain_text("On duty")


def test_the_api_reference_can_call_the_api(server, people, new_page):
    page = new_page(server, person=people.desk)
    page.goto("/api/v1/docs/")
    press(page, "Authorize")
    page.get_by_role("textbox").fill(issue_api_token(person=people.desk))
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").last.click()
    page.locator('[data-path="/api/v1/escalations/"]').first.click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"results": []')


def test_the_policy_stops_injected_markup_and_these_tests_notice(server, people, new_page):
    page = new_page(server, person=people.desk)
    page.goto("/account/")
    page.evaluate(
        """() => document.body.append(document.createRange().createContextualFragment(
            '<script>document.title = "ran"</script><p style="color: red">styled</p>'))"""
    )
    eventually(lambda: page.title() and len(new_page.errors) >= 2, 30)
    assert page.title() != "ran"
    assert {error.split()[2] for error in new_page.errors} == {"script-src-elem", "style-src-attr"}
    new_page.errors.clear()
