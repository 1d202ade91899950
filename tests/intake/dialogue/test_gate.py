import pytest

from intake.dialogue.events import Acknowledge, EarlyText, Leave, Start
from intake.dialogue.step import screen_context


@pytest.mark.parametrize(("language", "words"), [("en", "automated"), ("es", "automatizado")])
def test_the_disclosure_comes_before_the_first_question(chat, language, words):
    visit = chat(language).send(Start())
    (reply,) = visit.last.replies
    assert words in reply.text
    assert "Elm Street Clinic" in reply.text
    assert (reply.discloses, reply.requests_data, visit.last.prompt.expects) == (True, False, "acknowledge")
    (reply,) = visit.send(Acknowledge()).last.replies
    assert reply.requests_data
    assert visit.asking == "name"


def test_early_text_is_not_read(chat):
    visit = chat().send(Start())
    assert screen_context(visit.script, visit.state, None) is None
    assert visit.send(EarlyText()).last.replies[0].discloses
    visit.say("Maria Lopez")
    assert "Maria" not in visit.on_screen + visit.state.model_dump_json()


def test_a_disclosure_that_was_never_shown_cannot_be_acknowledged(chat):
    visit = chat().send(Acknowledge())
    assert not visit.state.acknowledged
    assert visit.last.replies[0].discloses


def test_when_not_serving_patients_are_sent_to_the_desk(chat):
    visit = chat(serving=False)
    for event in (Start(), Acknowledge(), EarlyText()):
        assert "go to the front desk" in visit.send(event).said
        assert screen_context(visit.script, visit.state, None) is None


def test_the_screen_is_told_the_question_and_the_age(chat):
    visit = chat("es").reach("medications")
    how = screen_context(visit.script, visit.state, 14)
    assert (how.language, how.question, how.age_days) == ("es", "medications", 14)


def test_start_leaves_nothing_of_the_last_patient(chat):
    visit = chat().reach("review").send(Start())
    assert "Maria" not in visit.on_screen + visit.state.model_dump_json()
    assert visit.endings == ["restarted"]


def test_a_visit_ends_once(chat):
    assert chat().reach("sex").send(Leave("idle")).send(Leave("left")).endings == ["idle"]
