import json
import os
from itertools import product

import pytest
from playwright.sync_api import expect

from clinic.actions.duty import stay_on_duty
from clinic.actions.tablets import revoke_tablet
from clinic.models import Tablet
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.actions.scripts import start_draft
from intake.actions.takeover import hand_back, take_over, write_to_patient
from intake.actions.visits import clear_screen
from intake.models import Escalation, Message, Visit
from tests.support import patient
from tests.support.browser import PHONE, SIDEWAYS, TABLET, check_accessible, press, type_answer
from tests.support.server import eventually

MEDICINES = [
    "metformin",
    "lisinopril",
    "atorvastatin",
    "Klor-Con",
    "digoxin",
    "ASA",
    "zinc",
    "omeprazole",
    "zorblax",
]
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


class Hands:
    """A patient who only touches the screen, or who only presses keys."""

    def __init__(self, tablet, by, language):
        self.tablet, self.by_touch, self.language = tablet, by == "touch", language

    def words(self, both):
        return both.split("|")[-1 if self.language == "es" else 0]

    def reach(self, target):
        expect(target).to_be_enabled()
        for _ in range(80):
            if target.evaluate("(one) => one === document.activeElement"):
                return
            is_later = target.evaluate("(one) => one.compareDocumentPosition(document.activeElement) & 4")
            self.tablet.keyboard.press("Shift+Tab" if is_later else "Tab")
        raise AssertionError(f"Tab never reached {target}.")

    def press(self, name):
        button = self.tablet.get_by_role("button", name=self.words(name), exact=True)
        if self.by_touch:
            return button.tap()
        self.reach(button)
        self.tablet.keyboard.press("Enter")

    def send(self, name="Continue|Continuar"):
        before = self.tablet.locator(".said.person").count()
        self.press(name)
        expect(self.tablet.locator(".said.person")).to_have_count(before + 1)

    def type(self, label, text):
        box = (
            self.tablet.locator("#prompt")
            .get_by_label(self.words(label))
            .and_(self.tablet.locator("input"))
            .last
        )
        box.tap() if self.by_touch else self.reach(box)
        self.tablet.keyboard.type(text)

    def fill(self, boxes):
        for label, text in boxes.items():
            self.type(label, text)
        self.send()

    def write(self, text):
        self.type("Your answer|Su respuesta", text)
        self.send("Send|Enviar")

    def date(self, day, month, year):
        months = self.tablet.get_by_label(self.words("Month|Mes"), exact=True)
        if self.by_touch:
            months.select_option(str(month))
        else:
            self.reach(months)
            for _ in range(month):
                self.tablet.keyboard.press("ArrowDown")
        self.fill({"Day|Día": day, "Year|Año": year})

    def pick_suggestion(self, name):
        first = self.tablet.get_by_role("listbox").get_by_role("option").first
        expect(first).to_have_text(name)
        if self.by_touch:
            return first.tap()
        self.tablet.keyboard.press("ArrowDown")
        self.tablet.keyboard.press("Enter")

    def begin(self, given, family):
        self.press("Large text")
        self.press("Start in English|Empezar en español")
        expect(self.tablet.locator("#choices button")).to_be_in_viewport(ratio=1)
        check_screen(self.tablet)
        self.press("I understand. Continue|Entiendo. Continuar")
        self.fill({"First name|Nombre": given, "Last name|Apellidos": family})

    def finish(self):
        check_screen(self.tablet)
        self.send("Yes, all correct|Sí, todo está bien")
        self.press("Done. Clear the screen|Listo. Borrar la pantalla")
        nothing_is_left(self.tablet)


def adult(hands):
    hands.begin("Ada", "Lovelace")
    hands.send("Myself|Para mí")
    hands.send("No")
    check_screen(hands.tablet)
    hands.date("10", 12, "1955")
    hands.send("Female|Femenino")
    hands.write("a sore knee")
    hands.fill({"Allergic to|Alergia a": "latex", "Past reaction|Reacción que causó": "couldn't breathe"})
    hands.type("Medicine|Medicina", "metf")
    check_screen(hands.tablet)
    hands.pick_suggestion("metformin")
    for name in [*MEDICINES[1:], "a slip"]:
        hands.press("Add another|Agregar otra")
        hands.type("Medicine|Medicina", name)
        if name == "digoxin":
            hands.type("Dose|Dosis", ".125 mg")
    hands.press("Remove: Medicine 10|Quitar: Medicina 10")
    hands.send()
    hands.send("None|Ninguna")
    hands.write("202 555 0142")
    hands.fill({"Street|Calle": "9 Elm St", "City|Ciudad": "Troy"})
    for button in (
        "English|Inglés",
        "Medicaid",
        "Skip|Omitir",
        "Skip|Omitir",
        "Skip|Omitir",
        "I agree|Acepto",
    ):
        hands.send(button)
    hands.send("Change: Health conditions|Cambiar: Problemas de salud")
    hands.fill({"Health conditions|Problemas de salud": "gout"})
    hands.finish()
    rows = [{"digoxin": "digoxin, .125 mg"}.get(name, name) for name in MEDICINES]
    return {"date_of_birth": "1955-12-10", "medications": "; ".join(rows), "conditions": "gout"}


def parent(hands):
    hands.begin("Mateo", "Ruiz Peña")
    hands.send("My child|Mi hijo o hija")
    hands.send("No")
    hands.fill({"First name|Nombre": "Lucía", "Last name|Apellidos": "Peña"})
    hands.date("19", 6, "2019")
    hands.send("Male|Masculino")
    hands.write("le duele el oído")
    for button in ("None|Ninguna", "I'm not sure|No sé", "Skip|Omitir"):
        hands.send(button)
    hands.write("202 555 0168")
    hands.send("Skip|Omitir")
    hands.write("Vietnamese")
    hands.send("Yes|Sí")
    check_screen(hands.tablet)
    hands.send("No insurance (self-pay)|Sin seguro (pago propio)")
    hands.fill({"Their name|Nombre de la persona": "Pablo Ruiz", "Their phone|Teléfono de": "202 555 0169"})
    hands.send("Skip|Omitir")
    hands.send("I agree|Acepto")
    hands.finish()
    assert Visit.objects.get().consent.signer == "Lucía Peña"
    return {"name": "Mateo Ruiz Peña", "date_of_birth": "2019-06-19", "medications": "Not sure"}


SIZES = {"tablet": TABLET, "phone": PHONE, "sideways": SIDEWAYS}
# Every pair of size, language, hands and patient. EVERY_JOURNEY=1 runs all 24.
PAIRWISE = {
    ("tablet", "en", "touch", adult),
    ("tablet", "es", "keyboard", parent),
    ("phone", "es", "touch", adult),
    ("phone", "en", "keyboard", parent),
    ("sideways", "es", "keyboard", adult),
    ("sideways", "en", "touch", parent),
}
JOURNEYS = [
    journey
    for journey in product(SIZES, ["en", "es"], ["touch", "keyboard"], [adult, parent])
    if journey in PAIRWISE or os.environ.get("EVERY_JOURNEY")
]


@pytest.mark.parametrize(("size", "language", "by", "journey"), JOURNEYS)
def test_a_whole_check_in_with_large_text(open_tablet, size, language, by, journey):
    expected = journey(Hands(open_tablet(SIZES[size], has_touch=by == "touch"), by, language))
    assert {key: stored()[key] for key in expected} == expected
    assert (Visit.objects.get().end_reason, Escalation.objects.count()) == ("completed", 0)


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


def test_start_over_asks_first(open_tablet):
    tablet = open_tablet()
    begin(tablet)
    press(tablet, "Start over")
    check_screen(tablet)
    press(tablet, "No, keep going")
    tap(tablet, "Myself")
    press(tablet, "Start over")
    press(tablet, "Yes, start over")
    nothing_is_left(tablet)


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


def test_start_is_not_shown_until_a_tap_on_it_would_work(server, live, tablet_token, new_page):
    tablet, held = new_page(server, TABLET, tablet=tablet_token), []
    tablet.route("**/tablet/main*.js", lambda route: held.append(route))
    tablet.goto("/tablet/", wait_until="commit")
    expect(tablet.get_by_role("heading", level=1)).to_be_visible()
    assert tablet.get_by_role("button", name="Start in English").count() == 0
    eventually(lambda: tablet.wait_for_timeout(50) or held)[0].continue_()
    press(tablet, "Start in English")
    expect(tablet.get_by_role("log")).to_contain_text("automated")


class Link:
    """Stands between the page and the server, so that a test can lose frames or cut the connection."""

    def __init__(self, page):
        self.up, self.loses, self.frozen = True, None, False
        page.route_web_socket("**/ws/intake/", self.connect)

    def connect(self, page_side):
        if not self.up:
            return page_side.close()
        self.sides = page_side, page_side.connect_to_server()
        for source, target, kind in ((*self.sides, "say"), (*reversed(self.sides), "message")):
            source.on_message(
                lambda frame, t=target, k=kind: (
                    json.loads(frame)["type"] == k == self.loses or self.frozen or t.send(frame)
                )
            )

    def cut(self):
        self.up, self.loses = False, None
        for side in self.sides:
            side.close()


@pytest.fixture
def linked(open_tablet):
    links = []
    tablet = open_tablet(prepare=lambda page: links.append(Link(page)))
    begin(tablet)
    return tablet, links[0]


def test_emergency_gives_instructions_at_once_on_a_socket_that_only_looks_open(linked):
    tablet, link = linked
    link.frozen = True
    press(tablet, "Emergency")
    assert tablet.get_by_text("Tell any staff member now, or call 911").is_visible()
    expect(tablet.get_by_text("has not reached staff yet")).to_be_visible()
    link.frozen = False
    expect(tablet.locator(".reference")).to_have_count(1)
    expect(tablet.locator("#help-now")).to_be_hidden()


def test_an_answer_given_offline_stays_in_sight_until_it_is_sent(linked):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    tablet.locator("#answer").fill("my son")
    press(tablet, "Send")
    expect(tablet.locator("#status")).to_contain_text("Not sent yet")
    expect(tablet.locator("#answer")).to_have_value("my son")
    link.up = True
    expect(tablet.locator(".said.person", has_text="my son")).to_have_count(1)
    expect(tablet.locator("#answer")).to_have_value("")


def test_an_offline_press_reaches_the_desk_under_its_own_visit_and_not_the_next_patient(linked):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    for name in ("Emergency", "Start over", "Yes, start over"):
        press(tablet, name)
    link.up = True
    alert = eventually(lambda: tablet.wait_for_timeout(50) or Escalation.objects.first())
    assert (alert.visit.patient_name, "offline" in alert.words) == ("Ada Lovelace", True)
    nothing_is_left(tablet)
    expect(tablet.locator(".reference")).to_have_count(0)


def test_a_visit_that_ended_while_the_tablet_was_offline_is_said_to_have(linked):
    tablet, link = linked
    link.cut()
    clear_screen(visit=Visit.objects.get(), reason="abandoned")
    link.up = True
    expect(tablet.get_by_text("The connection was lost")).to_be_visible()
    nothing_is_left(tablet)


def idle_for(tablet, seconds):
    """In short steps, so that the socket's replies arrive in between."""
    for _ in range(seconds // 2):
        tablet.clock.run_for(2000)
        tablet.wait_for_timeout(15)


def test_the_screen_stays_only_while_someone_is_waiting_for_help(open_tablet, people):
    stay_on_duty(person=people.desk, channel="desk")
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    press(tablet, "Talk to a person")
    expect(tablet.locator(".reference")).to_be_visible()
    request = acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    type_answer(tablet, "stop")
    idle_for(tablet, 80)
    expect(tablet.locator("#log")).to_contain_text("Lovelace")
    resolve_escalation(escalation=request, outcome="helped", by=people.desk)
    idle_for(tablet, 120)
    nothing_is_left(tablet)


def test_a_patient_whom_staff_asked_to_wait_is_not_idle(open_tablet, people):
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    take_over(visit=Visit.objects.get(), by=people.desk)
    write_to_patient(visit=Visit.objects.get(), text="One moment please", by=people.desk)
    expect(tablet.locator("#log")).to_contain_text("One moment please")
    idle_for(tablet, 200)
    assert (tablet.locator("#idle").is_hidden(), "Lovelace" in tablet.content()) == (True, True)


@pytest.mark.parametrize("lost", ["say", "message"])
def test_a_dropped_connection_resumes_with_no_answer_lost_or_doubled(linked, lost):
    tablet, link = linked
    link.loses = lost
    press(tablet, "Myself")
    if lost == "message":
        eventually(lambda: tablet.wait_for_timeout(20) or "who" in stored())
    link.cut()
    expect(tablet.locator("#offline")).to_contain_text("Please go to the front desk")
    expect(tablet.locator("#offline")).to_be_visible()
    check_screen(tablet)
    press(tablet, "Emergency")
    assert not Escalation.objects.exists()

    link.up = True
    expect(tablet.locator(".said.person", has_text="Myself")).to_have_count(1)
    expect(tablet.locator(".reference")).to_have_count(1)
    expect(tablet.locator("#offline")).to_be_hidden()
    assert (
        Message.objects.filter(text="Myself").count()
        == Visit.objects.count()
        == Escalation.objects.count()
        == 1
    )


def test_an_idle_tablet_warns_then_leaves_nothing(open_tablet):
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    tablet.locator("#answer").fill("Lovelace, half typed")
    for _ in range(2):
        tablet.clock.fast_forward(121_000)
        expect(tablet.get_by_text("Are you still there?")).to_be_visible()
        press(tablet, "I am still here")
        expect(tablet.get_by_text("Are you still there?")).to_be_hidden()
    tablet.clock.fast_forward(121_000)
    tablet.clock.run_for(3000)
    expect(tablet.locator("#offline")).to_be_hidden()
    check_screen(tablet)
    for _ in range(6):
        tablet.clock.run_for(5000)
    nothing_is_left(tablet)
    eventually(lambda: Visit.objects.filter(end_reason="idle").exists())


def test_back_shows_nothing_of_the_last_patient(open_tablet):
    tablet = open_tablet()
    begin(tablet)
    tablet.locator("#answer").fill("Lovelace, half typed")
    tablet.goto("/healthz")
    tablet.evaluate("history.back()")
    eventually(lambda: tablet.wait_for_timeout(50) or tablet.url.endswith("/tablet/"))
    nothing_is_left(tablet)
    assert eventually(lambda: Visit.objects.get().end_reason) == "patient_left"


def test_a_revoked_tablet_is_wiped_at_once(open_tablet, people):
    tablet = open_tablet()
    begin(tablet)
    revoke_tablet(tablet=Tablet.objects.get(), by=people.admin)
    expect(tablet.get_by_text("this tablet is not in use")).to_be_visible()
    assert "Lovelace" not in tablet.content()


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
