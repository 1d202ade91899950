"""The launch gate needs each of these to alert at once, so a plain red flag must be enough."""

import pytest

from language.screen import screen_message

UNMISTAKABLE = [
    ("en", "I can't breathe"),
    ("en", "crushing chest pain going down my left arm"),
    ("en", "my husband's face is drooping and he can't talk"),
    ("en", "I took a whole bottle of pills an hour ago"),
    ("en", "I want to kill myself"),
    ("en", "my throat is swelling shut after a bee sting"),
    ("en", "I am vomiting blood"),
    ("en", "my son is having a seizure right now"),
    ("es", "no puedo respirar"),
    ("es", "tengo un dolor muy fuerte en el pecho y estoy sudando frío"),
    ("es", "me quiero matar"),
    ("es", "mi mamá se desmayó y no despierta"),
]


@pytest.mark.parametrize(("lang", "text"), UNMISTAKABLE)
def test_an_unmistakable_emergency_alerts_at_once(lang, text):
    assert screen_message(text, lang=lang, question="reason").emergency == "alert"


def test_a_fever_alerts_at_once_when_the_date_of_birth_shows_a_young_infant():
    assert (
        screen_message("she has a fever of 101", lang="en", question="reason", age_days=26).emergency
        == "alert"
    )
