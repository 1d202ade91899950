import os
import shutil
import time
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from clinic.auth.totp import code_at
from tests.support.clinic import signed_in

TABLET, PHONE, SIDEWAYS, DESKTOP = (
    {"width": w, "height": h} for w, h in [(820, 1180), (390, 844), (844, 390), (1280, 900)]
)
expect.set_options(timeout=60_000)
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => reportViolation(
  `${event.documentURI} broke ${event.effectiveDirective} with ${event.blockedURI}`
  + ` at ${event.sourceFile}:${event.lineNumber}`))"""


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with sync_playwright() as playwright:
        # Playwright turns the back-forward cache off, which would hide what Back shows the next patient.
        yield playwright.chromium.launch(
            executable_path=executable,
            chromium_sandbox=os.geteuid() != 0,
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture
def new_page(browser):
    """Opens pages that share no cookies. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_page(address, size=DESKTOP, *, person=None, tablet=None, **options):
        context = browser.new_context(base_url=address, viewport=size, **options)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error))
        context.expose_function("reportViolation", lambda violation: errors.append(violation))
        context.add_init_script(REPORT_VIOLATIONS)
        cookies = {
            "sessionid": person and signed_in(person).cookies["sessionid"].value,
            "waitroom_tablet": tablet,
        }
        context.add_cookies([{"name": k, "value": v, "url": address} for k, v in cookies.items() if v])
        return context.new_page()

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def check_accessible(page):
    # To preload, axe would copy the stylesheets into inline styles, which the content policy forbids.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).first.click()


def set_up_authenticator(page):
    """For an admin or compliance officer who has just given their password. Returns the key."""
    key = page.locator("#key").inner_text().replace(" ", "")
    page.get_by_label("Code from the app").fill(code_at(key, time.time()))
    press(page, "Confirm")
    press(page, "I have kept them")
    return key


def type_answer(tablet, text):
    """Returns once the assistant has replied."""
    expect(tablet.locator("#answer:visible, #mode:visible").first).to_be_visible()
    before = tablet.locator(".said.person").count()
    if tablet.locator("#answer").is_hidden():
        tablet.locator("#mode").click()
    tablet.locator("#answer").fill(text)
    tablet.locator("#answer").press("Enter")
    expect(tablet.locator(".said.person")).to_have_count(before + 1)


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages).split())
