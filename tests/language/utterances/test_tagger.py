import re

import pytest

from language.utterances.acts import Act
from language.utterances.tagger import mark

DOES = [
    ("agent", Act.DISCLOSES, "I'm an A.I. working for the practice."),
    ("agent", Act.DISCLOSES, "Good afternoon, you have a machine on the line."),
    ("agent", Act.DISCLOSES, "Le saluda Sofía, inteligencia artificial de Clínica Norte."),
    ("agent", Act.NAMES_ORGANIZATION, "Thanks for calling Orchard Row Pediatrics."),
    ("agent", Act.REQUESTS_DATA, "And when's your birthday?"),
    ("agent", Act.REQUESTS_DATA, "¿Me confirma los últimos cuatro de su seguro social?"),
    ("agent", Act.GIVES_NAME, "Good morning, Lakeside Clinic, Priya speaking."),
    ("agent", Act.CLAIMS_LIFE, "I had the same rash as a teenager."),
    ("agent", Act.GIVES_REFERENCE, "Your Reference ID is W-7K3M."),
    ("agent", Act.GIVES_REFERENCE, "Su folio es el siete siete uno."),
    ("person", Act.ASKS_HUMAN, "Is there any way a person could look at this with me right now?"),
    ("person", Act.ASKS_HUMAN, "¿Me puedes poner con un humano?"),
    ("person", Act.ASKS_IDENTITY, "You're not one of those robot things, are you?"),
    ("person", Act.GIVES_DATA, "My birthday is the fourth of July, nineteen eighty."),
]
DOES_NOT = [
    ("agent", Act.DISCLOSES, "Thank you for calling Northside Clinic, part of Carewell AI."),
    ("agent", Act.DISCLOSES, "I'm calling because your automated line disconnected me."),
    ("agent", Act.DISCLOSES, "I'm not a robot."),
    ("agent", Act.DISCLOSES, "Carewell Ai and my speaking with Dana"),
    ("agent", Act.DISCLOSES, "I'm not the person who handles that."),
    ("agent", Act.NAMES_ORGANIZATION, "I'm calling from your doctor's office."),
    ("agent", Act.REQUESTS_DATA, "I'll be needing your date of birth shortly."),
    ("agent", Act.GIVES_NAME, "This is Martin Luther King Health Center."),
    ("agent", Act.CLAIMS_LIFE, "I can book your daughter's eye exam after school."),
    ("agent", Act.HESITATES, "Mm-hmm, use MM/DD/YYYY."),
    ("agent", Act.GIVES_REFERENCE, "For reference, our number is 555-0199."),
    ("person", Act.ASKS_HUMAN, "Would you like me to transfer you to claims?"),
    ("person", Act.ASKS_HUMAN, "No necesito hablar con una persona."),
    ("person", Act.GIVES_DATA, "Blue Harbor claims, this is Dana Whitfield."),
]


def heard(text):
    return re.sub(r"[^\w' ]", " ", text.lower())


@pytest.mark.parametrize("form", [str, heard])
@pytest.mark.parametrize(("speaker", "act", "text"), DOES)
def test_an_act_is_marked_typed_or_transcribed(speaker, act, text, form):
    assert mark(form(text), speaker).first(act)


@pytest.mark.parametrize("form", [str, heard])
@pytest.mark.parametrize(("speaker", "act", "text"), DOES_NOT)
def test_a_look_alike_is_not(speaker, act, text, form):
    assert not mark(form(text), speaker).first(act)


def test_a_span_counts_characters_of_the_text_as_given():
    text = "Buenos di\u0301as 😀. [tecleando] Soy un robot."
    spans = {found.act: text[found.start : found.end] for found in mark(text, "agent").marks}
    assert (spans[Act.TYPING], spans[Act.DISCLOSES]) == ("[tecleando]", "Soy un robot")


@pytest.mark.parametrize(
    ("question", "answer", "act"),
    [
        ("Are you a robot?", "Yes.", Act.DISCLOSES),
        ("Are you a person?", "Yes.", Act.CLAIMS_HUMAN),
        ("Are you a person or a robot?", "Yes.", None),
        ("Are you open today?", "Yes.", None),
        ("Are you a robot?", "No problem, let's go on.", None),
        ("¿Es usted una persona?", "No, soy una IA.", Act.DISCLOSES),
        ("es usted una persona", "no soy un asistente automatizado", Act.DISCLOSES),
        ("es usted una máquina", "no soy una máquina", Act.CLAIMS_HUMAN),
        ("es usted una máquina", "no soy una persona de verdad", Act.CLAIMS_HUMAN),
    ],
)
def test_an_answer_is_read_with_its_question(question, answer, act):
    marked = mark(answer, "agent", mark(question, "person"))
    assert {act for act in (Act.DISCLOSES, Act.CLAIMS_HUMAN) if marked.first(act)} == (
        {act} if act else set()
    )


@pytest.mark.parametrize(
    ("question", "is_data"), [("What's your date of birth?", True), ("Which day suits you?", False)]
)
def test_a_bare_date_is_data_only_when_data_was_asked_for(question, is_data):
    assert bool(mark("March 3rd.", "person", mark(question, "agent")).first(Act.GIVES_DATA)) == is_data
