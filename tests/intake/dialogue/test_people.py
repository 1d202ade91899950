import pytest

from intake.dialogue.events import Acknowledge, Help, NobodyPickedUp


def test_every_request_is_answered_in_full(chat):
    visit = chat().reach("name")
    for _ in range(3):
        said = visit.say("get me a human", human="transfer").said
        assert "I am passing you to the front desk now. Your Reference ID is H-9265." in said
    assert [request.callback for request in visit.escalations] == [False] * 3
    assert not visit.records


@pytest.mark.parametrize(("language", "promise"), [("en", "call you back at"), ("es", "la llamada al")])
def test_unstaffed_it_collects_a_number_and_goes_back(chat, language, promise):
    visit = chat(language, staffed=False).reach("sex").say("a person please", human="transfer")
    assert (visit.escalations[0].callback, visit.asking) == (True, "phone")
    assert f"{promise} (415) 555-0132" in visit.say("415 555 0132").said
    assert visit.asking == "sex"
    assert f"{promise} (415) 555-0132" in visit.send(Help("human")).said
    assert "phone" not in visit.reach("").visited


def test_the_number_is_asked_only_after_the_disclosure(chat):
    visit = chat(staffed=False).send(Help("human"))
    assert not any(reply.requests_data for reply in visit.last.replies)
    assert visit.send(Acknowledge()).asking == "phone"


def test_no_callback_is_promised_without_a_number(chat):
    visit = chat(staffed=False).reach("sex").send(Help("human")).say("I don't have a phone")
    assert "cannot call you back" in visit.said


def test_when_nobody_picks_up_it_arranges_a_callback(chat):
    visit = chat().reach("sex").send(Help("human")).send(NobodyPickedUp())
    assert (visit.last.replies[0].reference, visit.asking) == ("H-9265", "sex")
    assert "What phone number should staff call?" in visit.say("female").said
    assert visit.value("sex") == "Female"


@pytest.mark.parametrize("text", ["yes", "sí", "ok"])
def test_yes_to_an_offer_is_a_request(chat, text):
    visit = chat().reach("reason").say("is anyone there", human="offer")
    assert (visit.asking, visit.escalations) == ("offer", [])
    assert visit.say(text).last.replies[0].reference == "H-9265"


def test_asking_again_over_an_offer_is_a_request(chat):
    assert chat().reach("sex").say("anyone?", human="offer").say("hello, anyone?", human="offer").escalations


def test_no_to_an_offer_keeps_the_answer(chat):
    visit = chat().reach("reason").say("to see the nurse", human="offer").say("no")
    assert (visit.value("reason"), visit.escalations) == ("to see the nurse", [])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("person", "human"),
        ("Hablar con una persona", "human"),
        ("Emergency", "emergency"),
        ("emergencia", "emergency"),
    ],
)
def test_help_buttons_work_as_typed_words(chat, text, kind):
    assert [escalation.kind for escalation in chat().reach("sex").say(text).escalations] == [kind]


@pytest.mark.parametrize(("language", "words"), [("en", "not a person"), ("es", "no una persona")])
def test_asked_what_it_is_it_says_so_and_asks_again(chat, language, words):
    visit = chat(language).reach("reason")
    question = visit.last.replies[-1]
    first, second = visit.say("are you real?", identity=True).last.replies
    assert words in first.text
    assert second == question
    assert "reason" not in visit.records


@pytest.mark.parametrize("found", [{"identity": True}, {"human": "transfer"}])
@pytest.mark.parametrize(
    ("opening", "flagged"),
    [("wait,", False), ("actually", False), ("sorry it's 1986,", True), ("I take warfarin,", True)],
)
def test_only_a_fact_beside_a_request_is_flagged(chat, found, opening, flagged):
    words = f"{opening} is there a real person?"
    visit = chat().reach("reason").say(words, **found)
    assert [(flag.reason, flag.detail) for flag in visit.raised] == [("left_out", words)] * flagged


def test_someone_else_is_an_answer_only_to_who_the_visit_is_for(chat):
    assert chat().reach("who").say("someone else", human="transfer").records["who"].codes == ["carer"]
    assert chat().reach("who").say("get me someone else", human="transfer").escalations
    assert chat().reach("sex").say("someone else", human="transfer").escalations
