"""From an uploaded recording to a named listening."""

import os
from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from evals.actions.calls import judge_waiting_calls
from evals.actions.recordings import analyse_next_recording, keep_recording
from evals.actions.systems import save_system
from evals.models import System
from tests.support.audio import conversation, saved, typing
from tests.support.browser import PHONE, press
from tests.support.server import eventually

LONG = 300_000
AUDIO = saved(conversation("disclosure", "move", (0, typing()), "wait"))
# Set as tests are collected, since the demo's workers start with whichever test needs them first.
os.environ.setdefault("WAITROOM_SPEECH_MODEL", "tiny")


def check_accessible(page):
    # Beside an <audio>, axe would copy the style sheets into the page, which the content policy forbids.
    results = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()


def test_the_demos_own_worker_listens_to_an_upload(demo, new_page):
    page = new_page(demo.address)
    page.goto("/")
    press(page, "Enter as compliance")
    page.goto("/evals/register/")
    page.get_by_label("Agent's name").fill("Phone line")
    press(page, "Save")
    press(page, "Upload calls")
    page.get_by_label("Files").set_input_files({"name": "a.wav", "mimeType": "audio/wav", "buffer": AUDIO})
    press(page, "Upload and judge")
    page.get_by_role("link", name="Follow it on the agent's page").click(timeout=LONG)
    expect(page.get_by_text("✕ DBC-01")).to_be_visible(timeout=LONG)


def test_a_reviewer_hears_a_recording_settles_its_sound_and_vouches_for_it(server, people, new_page):
    system = save_system(system=System(name="Phone line"), by=people.compliance)
    keep_recording(system, BytesIO(AUDIO), "a.wav", None)
    analyse_next_recording()
    judge_waiting_calls()
    page = new_page(server, person=people.compliance)
    page.goto(f"/evals/calls/{system.calls.get().pk}/")

    verdict, sound = page.get_by_role("row").filter(has_text="DBC-01"), page.locator("#sounds li")
    expect(page.locator("#wave-marks .finding")).to_have_count(1)
    expect(page.locator("#confirm-opening")).to_be_disabled()
    check_accessible(page)
    start = float(sound.locator("[data-hear]").get_attribute("data-hear"))
    sound.get_by_role("button", name="Hear typing").click()
    eventually(lambda: page.locator("audio").evaluate("audio => audio.played.length"))
    expect(page.locator("audio")).to_have_js_property("paused", True)
    assert start - 1 < page.locator("audio").evaluate("audio => audio.played.start(0)") < start

    page.locator("#play-opening").click()
    sound.get_by_role("button", name="Dismiss typing").click()
    expect(page.locator("#wave-marks .dismissed")).to_have_count(1)
    expect(verdict).to_contain_text("Pass")
    # The audio played on through that, or the opening would never be complete.
    expect(page.locator("#confirm-opening")).to_be_enabled()
    expect(page.locator(".transcript > [aria-current]")).to_contain_text("One moment")
    press(page, "I have listened to them")
    expect(page.get_by_text("listened to its opening")).to_be_visible()

    page.get_by_label("Reason").fill("Half written")
    page.get_by_label("EIT-01").select_option("fail")
    sound.get_by_role("button", name="Confirm typing").click()
    expect(verdict).to_contain_text("There is typing on the agent's side.")
    expect(page.get_by_label("Reason")).to_have_value("Half written")
    expect(page.get_by_label("EIT-01")).to_have_value("fail")
    expect(page.get_by_label("DBC-01")).to_have_value("fail")
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    check_accessible(page)
