import pytest

from language.screen.model import ScreenModel
from language.screen.rules import Notation, RuleBook
from language.screen.text import passages
from language.screening import CATEGORIES


@pytest.fixture(scope="module")
def book():
    return RuleBook(ScreenModel.load().known_words)


@pytest.mark.parametrize(
    ("phrase", "words", "matches"),
    [
        ("chest ... <pain>", "my chest really hurts", True),
        ("chest ... <pain>", "my chest does not hurt", False),
        ("chest ... <pain>", "chest xray . knee hurts", False),
        ("fit", "benefit fits", False),
        ("convuls* [a lot] now", "convulsing now", True),
        ("temp 38-42", "temp 39.5", True),
        ("temp 38-42", "temp 380", False),
        ("100.4-100.9", "100.3", False),
        ("^ help $", "ok , help .", True),
        ("^ help $", "no help", False),
    ],
)
def test_notation(phrase, words, matches):
    notation = Notation({"pain": "hurt | hurts", "not": "not"})
    assert bool(notation.compile(phrase).search(f"{words} ")) == matches


@pytest.mark.parametrize(
    ("text", "question", "standing"),
    [
        ("chest pain", "reason", "present"),
        ("No. Chest pain", "reason", "present"),
        ("no puedo respirar", "reason", "present"),
        ("my wife is unconscious", "reason", "present"),
        ("no chest pain", "reason", "denied"),
        ("no fever, chest pain or cough", "reason", "denied"),
        ("sin tos ni dolor de pecho", "reason", "denied"),
        ("not great chest pain", "reason", "hedged"),
        ("chest pain ten years ago", "reason", "background"),
        ("if I eat nuts my tongue swells", "reason", "background"),
        ("heart attack", "history", "background"),
        ("nuts, throat closes", "allergies", "background"),
        ("nuts, my throat is closing", "allergies", "present"),
        ("chest pain right now", "history", "present"),
        ("stent in 2015 and chest pain again today", "reason", "present"),
        ("chesst pain", "reason", "mistyped"),
        ("surgery two weeks ago and I cant breathe", "reason", "doubtful"),
        ("I can't breathe through my nose", "reason", "figurative"),
    ],
)
def test_the_words_around_a_red_flag_set_its_standing(book, text, question, standing):
    assert {
        hit.certainty for hit in book.find(text, question=question, age_days=None) if hit.tier != "unsure"
    } == {standing}


def test_two_signs_far_apart_are_not_one_red_flag(book):
    def labels(filler):
        return {
            hit.label for hit in book.find(f"fever. {filler} stiff neck", question="reason", age_days=None)
        }

    assert labels("") == {"infection"}
    assert labels("And so on. " * 40) == set()


def test_every_category_has_a_sure_rule(book):
    assert {rule.label for rule in book.rules if rule.tier == "sure"} == {
        *CATEGORIES,
        "human",
        "identity",
    } - {"clinic"}


def test_passages_are_the_whole_its_sentences_and_their_clauses():
    text = "Dr. Roy sent me. Temp is 100.4 but I feel fine"
    assert passages(text) == [
        text,
        "Dr. Roy sent me.",
        "Temp is 100.4 but I feel fine",
        "Temp is 100.4",
        "I feel fine",
    ]


def test_no_word_of_a_run_on_message_is_left_out():
    words = [f"w{number}" for number in range(203)]
    assert {word for part in passages(" ".join(words)) for word in part.split()} == set(words)
