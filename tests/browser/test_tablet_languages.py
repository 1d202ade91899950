"""The interpreter buttons, and a script that is read from right to left."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from intake.actions.scripts import put_live, submit_version
from intake.dialogue.languages import interpreter_lines
from intake.models import Escalation
from tests.support.browser import DESKTOP, PHONE, TABLET, check_accessible, press, type_answer
from tests.support.tablet import begin, check_screen, nothing_is_left
from tests.support.translator import arabic_draft, respelt


def launch_arabic(people):
    version = submit_version(version=arabic_draft(people.admin), by=people.admin)
    with transaction.atomic():
        put_live(version=version)


def left_of(locator):
    return locator.bounding_box()["x"]


def test_one_tap_tells_the_desk_which_interpreter_is_needed(open_tablet, server, new_page, people):
    desk = new_page(server, DESKTOP, person=people.desk)
    desk.goto("/desk/")
    tablet = open_tablet()
    for lines in interpreter_lines().values():
        expect(tablet.get_by_role("button", name=lines["need"])).to_be_in_viewport(ratio=1)
    check_screen(tablet)
    korean = interpreter_lines()["ko"]
    tablet.get_by_role("button", name=korean["need"]).dblclick()
    expect(tablet.locator(".said[lang=ko]")).to_contain_text(korean["requested"])
    expect(desk.get_by_text("I need an interpreter” in Korean")).to_be_visible()
    assert Escalation.objects.count() == 1


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
def test_arabic_is_laid_out_from_the_right_and_numbers_keep_their_order(open_tablet, people, size):
    launch_arabic(people)
    tablet = open_tablet(size)
    press(tablet, respelt("Start in English"))
    press(tablet, respelt("I understand. Continue"))
    expect(tablet.locator("html")).to_have_attribute("dir", "rtl")
    type_answer(tablet, "ليلى حسن")
    assert left_of(tablet.locator(".said.person > div").last) < left_of(
        tablet.locator(".said.agent > div").last
    )
    assert left_of(tablet.locator("#help button").first) > left_of(tablet.locator("#help button").last)
    check_screen(tablet)

    type_answer(tablet, "شربت مبيض 415 555 0132")
    places = tablet.locator(".said.person").last.evaluate(
        """(said) => ["415", "0132"].map((digits) => {
          const walker = document.createTreeWalker(said, NodeFilter.SHOW_TEXT), range = new Range();
          while (!walker.nextNode().data.includes(digits));
          const at = walker.currentNode.data.indexOf(digits);
          range.setStart(walker.currentNode, at), range.setEnd(walker.currentNode, at + digits.length);
          return range.getBoundingClientRect().x;
        })"""
    )
    assert places == sorted(places)

    press(tablet, "English")
    expect(tablet.locator("html")).to_have_attribute("dir", "ltr")


def test_an_open_tablet_offers_a_new_language_to_the_next_patient(open_tablet, people):
    tablet = open_tablet()
    begin(tablet)
    launch_arabic(people)
    press(tablet, "Start over")
    press(tablet, "Yes, start over")
    nothing_is_left(tablet)
    expect(tablet.get_by_role("button", name=respelt("Start in English"))).to_be_visible()
    check_accessible(tablet)
