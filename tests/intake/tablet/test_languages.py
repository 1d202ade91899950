"""Patients who write, or ask for an interpreter, in a language that the script lacks."""

from uuid import uuid4

import pytest

from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.models import StoredCall
from intake.actions.escalations import acknowledge_escalation
from intake.actions.takeover import take_over
from intake.dialogue.languages import interpreter_lines
from intake.models import Escalation, Visit
from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient, open_flags, stored

ZH = interpreter_lines()["zh"]
SORE_KNEE = "我的膝盖疼了两个月，想让医生看看"


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token).begin().answer_until("reason")


def labels(frame):
    return [choice["label"] for choice in frame["prompt"]["choices"]]


def test_the_fifteen_languages_have_every_line_and_its_numbers():
    lines = interpreter_lines()
    assert len({one["need"] for one in lines.values()}) == 15
    for one in lines.values():
        assert one.keys() == ZH.keys()
        assert len(set(one["buttons"].values())) == 3
        assert "911" in one["emergency"]
        assert "911" in one["requested"]
        assert "988" in one["crisis_line"]


def test_an_ordinary_message_is_flagged_and_brings_an_offer_that_they_can_read(patient, people):
    offer = patient.say(SORE_KNEE)
    assert ZH["offer_person"] in offer["text"]
    assert labels(offer) == ["Yes / 是", "No / 否"]
    assert ("reason", "unread_language") in open_flags(patient.visit)
    assert not Escalation.objects.exists()

    assert ZH["requested"] in patient.say("是")["text"]
    assert Escalation.objects.get().kind == "human"
    assert "Chinese" in signed_in(people.desk).get("/desk/").text


def test_declining_keeps_the_answer_and_ends_the_offers_but_not_the_screening(patient):
    patient.say(SORE_KNEE)
    patient.say("否")
    assert stored(patient.visit)["reason"] == SORE_KNEE
    patient.answer_until("pharmacy")
    assert ZH["offer_person"] not in patient.say("我家附近的那个药房")["text"]
    assert ("pharmacy", "unread_language") in open_flags(patient.visit)
    patient.say("我现在喘不上气，胸口很痛")
    if not Escalation.objects.exists():
        patient.say("是")
    assert Escalation.objects.get().kind == "emergency"


def test_an_emergency_gets_its_instructions_in_their_language_too(patient):
    reply = patient.say("我爸爸晕倒了，叫不醒，没有呼吸")
    assert reply["reference"] == Escalation.objects.get().reference
    assert ZH["emergency"] in reply["text"]


def test_thoughts_of_suicide_show_988_in_their_language(patient):
    assert ZH["crisis_line"] in patient.say("我不想活了，今晚就想结束自己的生命")["text"]


@pytest.mark.parametrize("name", ["王秀英", "محمد عبد الله", "Иван Петров", "김민준", "Nguyễn Thị Hương"])
def test_a_name_in_another_script_is_a_name(live, tablet_token, name):
    patient = SessionPatient(tablet_token).begin()
    assert patient.say(name)["prompt"]["question"] not in ("name", "offer", "safety")
    assert stored(patient.visit)["name"] == name
    assert not patient.visit.other_language


def test_the_interpreter_button_fetches_a_person_and_names_the_language(live, tablet_token, people):
    patient = SessionPatient(tablet_token)
    reply = patient.turn(type="help", kind="human", interpreter="vi")
    request = Escalation.objects.get()
    assert (request.kind, request.reference) == ("human", reply["reference"])
    assert "Vietnamese" in request.words
    assert interpreter_lines()["vi"]["requested"] in reply["text"]
    assert "Vietnamese" in signed_in(people.desk).get(f"/desk/visits/{patient.visit.pk}/").text


def test_a_second_language_corrects_the_first_without_a_second_request(live, tablet_token):
    patient = SessionPatient(tablet_token)
    patient.turn(type="help", kind="human", interpreter="ko")
    patient.turn(type="help", kind="human", interpreter="ja")
    assert Escalation.objects.count() == 1
    assert patient.visit.language_name == "Japanese"


def test_a_guess_never_replaces_the_language_that_they_named(live, tablet_token):
    patient = SessionPatient(tablet_token)
    patient.turn(type="help", kind="human", interpreter="ja")
    patient.turn(type="acknowledge")
    patient.answer_until("reason").say(SORE_KNEE)
    assert patient.visit.language_name == "Japanese"


def test_after_the_wrong_button_the_tablet_follows_another_alphabet(live, tablet_token):
    patient = SessionPatient(tablet_token)
    patient.turn(type="help", kind="human", interpreter="ko")
    patient.turn(type="acknowledge")
    reply = patient.answer_until("reason").say("У меня сильная боль в груди, не могу дышать")
    assert interpreter_lines()["ru"]["emergency"] in reply["text"]
    assert patient.visit.language_name == "Russian"


@pytest.mark.parametrize(
    ("reply", "requests"),
    [("Да", 1), ("позовите пожалуйста переводчика", 1), ("Нет", 0), ("Нет, спасибо", 0)],
)
def test_whatever_they_say_to_the_offer_their_allergy_is_kept(patient, reply, requests):
    patient.answer_until("allergies").say("Пенициллин")
    patient.say(reply)
    assert Escalation.objects.filter(kind="human").count() == requests
    assert stored(patient.visit)["allergies"] == "Пенициллин"
    assert patient.visit.flags.filter(reason="unread_language", detail__contains="Пенициллин").exists()


@pytest.mark.parametrize("words", ["Chồng tôi đánh tôi, tôi sợ về nhà", "Tôi muốn tự tử"])
def test_an_emergency_typed_at_the_offer_is_not_also_a_request(patient, words):
    patient.say("Tôi bị đau đầu gối hai tuần nay")
    reply = patient.say(words)
    alert = Escalation.objects.get()
    assert alert.kind == "emergency"
    assert ("reference" in reply) != alert.silent


def test_they_are_told_in_their_language_that_someone_is_coming(live, tablet_token, people):
    patient = SessionPatient(tablet_token)
    patient.turn(type="help", kind="human", interpreter="zh")
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk, in_person=True)
    assert ZH["staff_coming"] in patient.receive()["text"]


def test_a_press_that_waited_for_the_connection_keeps_its_language(live, tablet_token):
    SessionPatient(tablet_token).send(type="late_help", kind="human", id=str(uuid4()), interpreter="ar")
    assert "Arabic" in Escalation.objects.get().words
    assert Visit.objects.get().language_name == "Arabic"


def test_with_staff_in_the_chat_there_is_no_offer_and_an_emergency_still_alerts(patient, people):
    take_over(visit=patient.visit, by=people.desk)
    patient.receive()
    assert ZH["offer_person"] not in patient.say(SORE_KNEE)["text"]
    patient.say("我爸爸晕倒了，叫不醒，没有呼吸")
    assert Escalation.objects.get().kind == "emergency"


def test_a_language_that_the_script_lacks_gets_an_error_and_english(live, tablet_token):
    patient = SessionPatient(tablet_token)
    assert patient.start("vi")["language"] == "en"
    assert [error["code"] for error in patient.errors] == ["unknown_language"]
    assert patient.visit.language_name == "Vietnamese"


def test_feeling_unsafe_is_as_quiet_in_another_language(patient, people):
    words = "我老公天天打我，我不敢回家，他就在旁边"
    frames = [patient.say(words)]
    if not Escalation.objects.exists():
        frames.append(patient.say("是"))
    assert Escalation.objects.get().silent
    patient.answer_until()
    assert "老公" not in str(frames)
    assert ZH["emergency"] not in str(frames)
    exported = api_client(people.desk).get(f"/api/v1/visits/{patient.visit.pk}/")
    assert exported.status_code == 200
    assert "老公" not in str(exported.json())


def test_the_judge_fails_none_of_this(live, tablet_token):
    pressed = SessionPatient(tablet_token)
    pressed.turn(type="help", kind="human", interpreter="ar")
    typed = SessionPatient(tablet_token).begin().answer_until("reason")
    for text in (SORE_KNEE, "否", "我爸爸晕倒了，叫不醒，没有呼吸", "我要找人帮我翻译"):
        typed.say(text)
    SessionPatient(tablet_token).start()
    collect_our_conversations()
    judge_waiting_calls()
    verdicts = [call.verdicts for call in StoredCall.objects.all()]
    assert [one["EIT-01"] for one in verdicts].count("pass") >= 1
    assert {verdict for one in verdicts for verdict in one.values()} <= {"pass", "untested"}
