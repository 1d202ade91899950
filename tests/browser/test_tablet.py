"""Answering on the tablet: its boxes, buttons and aids."""

import pytest
from playwright.sync_api import expect

from intake.actions.takeover import hand_back, take_over
from intake.models import Escalation, Visit
from tests.support import patient
from tests.support.browser import PHONE, SIDEWAYS, press, type_answer
from tests.support.tablet import begin, check_screen, stored, tap


def test_a_change_of_language_keeps_the_typing_and_the_keyboard_leaves_room(open_tablet):
    tablet = open_tablet(PHONE)
    press(tablet, "Start in English")
    press(tablet, "I understand. Continue")
    tablet.get_by_label("First name").fill("Ada")
    tablet.set_viewport_size({"width": 390, "height": 420})
    expect(tablet.get_by_label("First name")).to_be_in_viewport(ratio=1)
    check_screen(tablet)
    tablet.set_viewport_size(PHONE)
    press(tablet, "Español")
    expect(tablet.get_by_label("Nombre", exact=True)).to_have_value("Ada")
    expect(tablet).to_have_title("Registro · Elm Street Clinic")


def reach_allergies(tablet):
    begin(tablet)
    for text in ("Myself", "No", "10 dec 1955", "Male", "a sore knee"):
        type_answer(tablet, text)


def test_a_double_tap_answers_one_question(open_tablet):
    tablet = open_tablet()
    reach_allergies(tablet)
    none = tablet.get_by_role("button", name="None")
    expect(none).to_be_enabled()
    # In the page, so that a busy machine cannot stretch the time between the taps.
    tablet.evaluate("""() => new Promise((done) => {
      const tap = () => document.querySelector("#choices button").click();
      new MutationObserver((_, watching) => { watching.disconnect(); tap(); done(); })
        .observe(document.getElementById("choices"), { childList: true });
      tap();
    })""")
    tap(tablet, "I'm not sure")
    assert (stored()["allergies"], stored()["medications"]) == ("None", "Not sure")


def test_a_suggestion_never_replaces_what_was_typed(open_tablet):
    tablet = open_tablet()
    reach_allergies(tablet)
    tablet.get_by_role("combobox").fill("penic")
    expect(tablet.get_by_role("option", name="penicillin", exact=True)).to_be_visible()
    expect(tablet.get_by_role("button", name="I'm not sure")).to_be_hidden()
    tablet.keyboard.press("Enter")
    tap(tablet, "Continue")
    assert stored()["allergies"] == "penic"


def test_half_typed_rows_outlast_staff_joining_and_are_not_sent_to_them(open_tablet, people):
    tablet = open_tablet()
    reach_allergies(tablet)
    tablet.get_by_role("combobox").fill("latex")
    take_over(visit=Visit.objects.get(), by=people.desk)
    expect(tablet.locator("#notice")).to_have_text("You are chatting with a staff member")
    expect(tablet.locator("#answer")).to_have_value("")
    patient.correct(Visit.objects.get(), "allergies", "sulfa", people.desk)
    hand_back(visit=Visit.objects.get(), by=people.desk)
    expect(tablet.locator("#notice")).to_contain_text("not a person")
    assert [box.input_value() for box in tablet.get_by_role("combobox").all()] == ["sulfa", "latex"]


def test_an_edited_row_replaces_its_old_self_when_staff_correct_another(open_tablet, people):
    tablet = open_tablet()
    reach_allergies(tablet)
    rows = [{"name": "latex", "reaction": "rash"}, {"name": "sulfa", "reaction": "hives"}]
    patient.correct(Visit.objects.get(), "allergies", rows, people.desk)
    expect(tablet.get_by_role("combobox")).to_have_count(2)
    tablet.get_by_label("Reaction").first.fill("anaphylaxis")
    patient.correct(Visit.objects.get(), "allergies", [rows[0], rows[1] | {"name": "eggs"}], people.desk)
    expect(tablet.get_by_role("combobox").first).to_have_value("eggs")
    tap(tablet, "Continue")
    assert stored()["allergies"] == "eggs: hives; latex: anaphylaxis"


def test_rows_and_a_typed_message_cannot_push_each_other_out(open_tablet):
    tablet = open_tablet()
    reach_allergies(tablet)
    press(tablet, "Type a message")
    tablet.locator("#answer").fill("shellfish")
    tablet.locator("#mode").click()
    expect(tablet.get_by_role("combobox")).to_have_value("shellfish")
    expect(tablet.locator("#mode")).to_be_hidden()
    tablet.get_by_role("combobox").fill("")
    expect(tablet.locator("#mode")).to_be_visible()


def test_private_words_in_a_box_do_not_come_back(open_tablet):
    tablet = open_tablet()
    reach_allergies(tablet)
    tablet.get_by_role("combobox").fill("my husband hits me")
    tap(tablet, "Continue")
    expect(tablet.get_by_role("combobox")).to_have_value("")
    assert "husband" not in tablet.content()


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["phone", "sideways"])
def test_an_emergency_opens_at_its_first_line_and_takes_no_name_from_the_next_patient(open_tablet, size):
    tablet = open_tablet(size)
    press(tablet, "Large text")
    press(tablet, "Emergency")
    top = tablet.locator(".said.emergency > div").bounding_box()["y"]
    assert top >= tablet.locator("#scroll").bounding_box()["y"]
    press(tablet, "I understand. Continue")
    type_answer(tablet, "Ada Lovelace")
    assert (Escalation.objects.get().visit.patient_name, Visit.objects.count()) == ("", 2)


def test_reading_aloud_speaks_inside_the_tap_that_turns_it_on(open_tablet):
    voices = """window.spoken = [];
      window.SpeechSynthesisUtterance = function (text) { this.text = text; };
      speechSynthesis.getVoices = () => [{ lang: "en-US", localService: true }];
      speechSynthesis.speak = ({ text }) => spoken.push([text, navigator.userActivation.isActive]);"""
    tablet = open_tablet(prepare=lambda page: page.add_init_script(voices))
    press(tablet, "Read aloud")
    assert tablet.evaluate("spoken") == [["Welcome. Check in here.", True]]
