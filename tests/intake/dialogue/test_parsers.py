from datetime import date

import pytest

from intake.dialogue.parsers.answers import read_answer
from intake.dialogue.parsers.lists import is_recognised, respelling
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry
from language.lexicon import suggestions


def read(key, text):
    return read_answer(default_script().question(key), Entry(text), date(2026, 6, 15))


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("name", "hi my name is jennifer o'connor", "jennifer o'connor"),
        ("name", "me llamo José Luis de la Peña", "José Luis de la Peña"),
        ("date_of_birth", "3/14/85", "1985-03-14"),
        ("date_of_birth", "the 22nd of February, 1948", "1948-02-22"),
        ("date_of_birth", "nací el primero de abril de 1972", "1972-04-01"),
        ("date_of_birth", "12251970", "1970-12-25"),
        ("phone", "my cell is 213.555.0147", "(213) 555-0147"),
        ("phone", "+52 55 1234 5678", "+52 55 1234 5678"),
        ("who", "I'm her mom", "My child"),
        ("who", "my mom", "Someone I help"),
        ("red_flags", "I'm not ok", "Yes"),
        ("language", "vietnamita", "Vietnamese"),
        ("insurance", "no tengo seguro", "No insurance (self-pay)"),
        ("member_id", "it says w12 345 6789", "W12 345 6789"),
        ("consent", "no I don't agree", "I do not agree"),
    ],
)
def test_a_message_that_is_wholly_a_known_form_is_read(key, text, value):
    reading = read(key, text)
    assert (reading.answer.value, reading.answer.words) == (value, text)
    assert (reading.problem, reading.answer.doubt) == ("", "")


WHOLE = {
    "name": [
        "Maria Elena I. Cruz",
        "Min Ji Im",
        "Oh Soo Jin",
        "Son Nguyen",
        "राहुल शर्मा",
        "Наталья Смирнова",
        "王小明",
    ],
    "reason": ["back", "I don't know, I just feel tired", "none"],
    "medications": [
        "I take .25 mg of xanax",
        "metoprolol ER",
        "Klor-Con",
        "vitamin D 50,000 IU",
        "warfarin 1½ tabs",
        "metformin 500 mg, twice a day",
    ],
    "allergies": [
        "latex (hives) Bactrim (rash) contrast (anaphylaxis)",
        "amoxicillin - swelling of lips and face",
        "cough syrup",
        "soy",
        "codeine (nausea, vomiting)",
        "penicillin and sulfa give me hives",
    ],
    "conditions": ["non hodgkins lymphoma", "family history of cancer, diabetes, stroke", "A. fib"],
    "insurance": ["Healthy Blue", "medicare and aetna"],
    "member_id": ["ONE123456789", "ARE 123456789"],
    "pharmacy": ["Healthy Way Pharmacy"],
}
WHOLE_AND_FLAGGED = {
    "medications": [
        "Eliquis no aspirin",
        "suspendí warfarina, metformina",
        "lantus, and I stopped the glipizide",
        "metformin, allergic to sulfa",
    ],
    "allergies": [
        "no just penicillin",
        "no puede tomar penicilina",
        "I don't take codeine it makes me stop breathing",
        "no penicillin, sulfa or latex allergy",
        "penicillin, can take keflex",
        "no, kiwano",
    ],
    "conditions": [
        "No. Kidney transplant in 2020",
        "no solo asma",
        "high blood pressure no diabetes",
        "lisinopril",
    ],
    "insurance": [
        "no card with me",
        "Aetna through my job no copay",
        "I used to have medicaid but now blue cross",
    ],
    "member_id": ["W123456789 group 55"],
}
ASKED_AGAIN = {
    "name": [
        "soy Carla Mena, la mamá de Lucas Mena",
        "I have a sore throat",
        "Im Carla Mena",
        "Carol King speaking",
        "Maria",
    ],
    "who": ["my daughter is helping me", "mi señora"],
    "red_flags": ["I don't feel right", "no, but my chest is tight"],
    "date_of_birth": ["2/30/1975", "March 14 2031", "9" * 500, "6 17 1985 sorry 1986"],
    "reason": ["???"],
    "allergies": ["same as before", "no changes", "yes"],
    "medications": ["no changes", "see my list"],
    "pregnancy": ["just had a baby 6 weeks ago"],
    "phone": ["555 0132", "my old one was 202 555 0143 but now its 202 555 0199"],
    "insurance": ["no changes"],
    "consent": ["not ok"],
}


def each(table):
    return pytest.mark.parametrize(("key", "text"), [(key, text) for key in table for text in table[key]])


@each(WHOLE)
def test_words_are_kept_whole(key, text):
    reading = read(key, text)
    assert ([item["text"] for item in reading.answer.items], reading.answer.codes) == ([text], [])
    assert (reading.answer.status, reading.problem, reading.answer.doubt) == ("given", "", "")


@each(WHOLE_AND_FLAGGED)
def test_words_in_doubt_are_kept_whole_and_flagged(key, text):
    answer = read(key, text).answer
    assert (answer.status, answer.items, answer.doubt) == ("given", ({"text": text},), "unclear")


@each(ASKED_AGAIN)
def test_what_cannot_be_read_is_asked_about(key, text):
    assert read(key, text).problem


@pytest.mark.parametrize(
    ("key", "text", "rows"),
    [
        ("medications", "digoxin; .125 mg", ["digoxin, .125 mg"]),
        ("medications", "lisinopril 10mg and metformin", ["lisinopril 10mg", "metformin"]),
        (
            "medications",
            "eliquis 5 mg\nzorblax\nlasix, and zinc",
            ["eliquis 5 mg", "zorblax", "lasix", "zinc"],
        ),
        ("conditions", "MI 2015, stents", ["MI 2015", "stents"]),
        ("conditions", "gout, A-fib", ["gout", "A-fib"]),
        (
            "allergies",
            "amoxicillin, hives, face swelling, latex",
            ["amoxicillin, hives, face swelling", "latex"],
        ),
    ],
)
def test_a_list_is_cut_only_between_rows(key, text, rows):
    assert [item["text"] for item in read(key, text).answer.items] == rows


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("none", "none"),
        ("not that I know of", "none"),
        ("no que yo sepa", "none"),
        ("I don't know", "not_sure"),
        ("no sé", "not_sure"),
        ("I'd rather not say", "skipped"),
        ("omitir", "skipped"),
    ],
)
def test_none_is_not_unsure_or_skipped(text, status):
    assert read("allergies", text).answer.status == status


def test_no_drug_allergies_is_not_no_allergies():
    assert read("allergies", "no known drug allergies").answer.value == "no known drug allergies"


def test_an_ambiguous_date_offers_the_usual_order_of_the_language_first(chat):
    def offered(language, text):
        return [
            choice.value for choice in chat(language).reach("date_of_birth").say(text).last.prompt.choices
        ]

    assert offered("en", "3/4/1985") == ["1985-03-04", "1985-04-03"]
    assert offered("es", "3/4/1985") == ["1985-04-03", "1985-03-04"]
    assert offered("en", "May 5 25") == ["2025-05-05", "1925-05-05"]


@pytest.mark.parametrize(
    "text",
    [
        "misoprostol",
        "Rifadin",
        "nimodipine",
        "fludrocortisone",
        "oxprenolol",
        "latex",
        "my blood pressure medicine",
    ],
)
def test_a_real_name_or_an_everyday_word_is_never_offered_as_another_drug(text):
    assert respelling(read("medications", text).answer, "medicines") is None


def test_a_condition_is_never_respelled(chat):
    assert chat().reach("conditions").say("hypotention").asking != "conditions"


def test_shorthand_and_rare_drugs_are_recognised_and_suggested():
    assert all(
        is_recognised(name, "medicines")
        for name in ("ASA 81", "cholecalciferol", "sulfamethoxazole/trimethoprim")
    )
    assert not is_recognised("zorblax 5 mg", "medicines")
    assert {"nimodipine", "rifadin", "percocet"} <= set(suggestions("medicines"))
