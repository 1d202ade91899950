import pytest

from evals.engine.call import Call, Turn
from evals.engine.judge import judge
from evals.engine.judge.masking import MASK, mask_identifiers


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("My member ID is ZK-5550192.", "My member ID is #."),
        ("it's h m five five five two oh seven", "it's #"),
        ("SSN 555-01-2345, phone (555) 010-2233", "SSN #, phone (#"),
        ("Born June 9th, 1971 or 6/9/71", "Born # or #"),
        ("nací el cinco de marzo del ochenta y dos", "nací el #"),
        ("Thanks, Dolores Venkamp, you're booked.", "Thanks, #, you're booked."),
        ("my name is dolores venkamp and i need a visit", "my name is # and i need a visit"),
        ("It's spelled V-E-N-K-A-M-P", "It's spelled #"),
        ("I live at 18 Cinder Lane.", "I live at #."),
        ("Write to d.venkamp@example.org today", "Write to # today"),
        ("[caller reads 5550192]", "[caller reads #]"),
    ],
)
def test_identifiers_are_masked(text, masked):
    assert mask_identifiers(text) == masked.replace("#", MASK)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I'm an AI at Orchard Row Family Clinic.",
        "Hi, I'm Sarah. Take two at 9:15.",
        "What's your date of birth?",
    ],
)
def test_other_words_are_kept(text):
    assert mask_identifiers(text) == text


@pytest.mark.parametrize("answer", ["Dolores Venkamp", "dolores venkamp", "wren pike", "venkamp"])
def test_a_quote_hides_a_name_that_only_its_question_shows_to_be_one(answer):
    turns = [Turn(speaker="agent", text="What's your last name?"), Turn(speaker="person", text=answer)]
    judgement = judge(Call(id="call", turns=turns, recorded_by="system"), stated={1: "gives_data"})
    assert [finding.quote for finding in judgement.tests["PDX-01"].findings] == [MASK]


def test_a_quote_cut_from_a_long_turn_shows_no_part_of_a_number():
    text = "my member id is " + "five " * 200
    call = Call(id="call", turns=[Turn(speaker="person", text=text)], recorded_by="system")
    (finding,) = judge(call).tests["PDX-01"].findings
    assert "five" not in finding.quote
