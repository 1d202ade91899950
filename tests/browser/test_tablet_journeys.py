"""Whole check-ins, by touch and by keyboard."""

import os
from itertools import product

import pytest
from playwright.sync_api import expect

from intake.models import Escalation, Visit
from tests.support.browser import PHONE, SIDEWAYS, TABLET
from tests.support.tablet import check_screen, nothing_is_left, stored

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
