"""The tablet's page in a browser."""

import pytest
from playwright.sync_api import expect

from intake.models import Visit
from tests.support import patient
from tests.support.browser import TABLET, check_accessible, press, type_answer

OVERFLOWING = """[...document.querySelectorAll("button, #scroll")]
  .filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.id || one.textContent)"""


@pytest.fixture
def open_tablet(server, live, tablet_token, new_page):
    def open_it(size=TABLET, prepare=lambda page: None, **options):
        page = new_page(server, size, tablet=tablet_token, **options)
        prepare(page)
        page.goto("/tablet/")
        return page

    return open_it


def begin(tablet, name="Ada Lovelace"):
    press(tablet, "Start in English")
    press(tablet, "I understand. Continue")
    type_answer(tablet, name)


def tap(tablet, label):
    before = tablet.locator(".said.person").count()
    press(tablet, label)
    expect(tablet.locator(".said.person")).to_have_count(before + 1)


def check_screen(tablet):
    check_accessible(tablet)
    for part in ("#notice", "#help button >> nth=0", "#help button >> nth=1"):
        expect(tablet.locator(part)).to_be_in_viewport(ratio=1)
    boxes = [button.bounding_box() for button in tablet.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 48
    assert tablet.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tablet.evaluate(OVERFLOWING) == []
    if tablet.locator("#scroll").is_visible():
        assert tablet.locator("#scroll").bounding_box()["height"] >= 0.45 * tablet.viewport_size["height"]


def stored():
    return patient.stored(Visit.objects.get())


def nothing_is_left(tablet):
    expect(tablet.get_by_role("button", name="Start in English")).to_be_visible()
    assert "Lovelace" not in tablet.content()
    assert not tablet.evaluate("[...document.querySelectorAll('input')].some((input) => input.value)")
    assert tablet.evaluate("localStorage.length + sessionStorage.length") == 0
