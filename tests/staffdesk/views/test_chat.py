import pytest

from clinic.actions.duty import stay_on_duty
from clinic.exceptions import Refused
from clinic.models import DeskPresence
from intake.actions.deadlines import meet_deadlines
from intake.actions.takeover import hand_back, take_over, write_to_patient
from intake.models import Escalation, Message
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient
from tests.support.server import Desk, eventually


@pytest.fixture
def patient(people, live, tablet_token):
    return SessionPatient(tablet_token).begin().answer_until("reason")


def joined(patient, person):
    take_over(visit=patient.visit, by=person)
    return patient.receive()


def test_staff_write_under_their_name_while_the_assistant_is_quiet_then_hand_back(people, patient):
    desk, url = signed_in(people.desk), f"/desk/visits/{patient.visit.pk}/chat/"
    assert "Testa Probewell" in desk.post(url, {"join": ""}, follow=True).text
    hello = patient.receive()
    assert (hello["speaker"], hello["name"]) == ("staff", "Dana")
    assert "I am a person" in hello["text"]

    message = {"text": "Can I <b>help</b>?", **desk.guard_of(url)}
    desk.post(url, message)
    desk.post(url, message)
    assert patient.receive()["text"] == "Can I <b>help</b>?"
    assert Message.objects.filter(text=message["text"]).count() == 1
    assert patient.say("<i>my knee hurts</i>")["text"] == ""
    assert "&lt;i&gt;my knee hurts" in desk.get(url).text
    assert not patient.visit.answers.filter(question="reason").exists()

    unsent = desk.post(url, {"hand_back": "", "text": "One more thing"}).text
    assert 'value="One more thing"' in unsent
    assert patient.visit.taken_over_by == people.desk
    desk.post(url, {"hand_back": ""})
    assert patient.receive()["text"] == "Dana has left this chat."
    back = patient.receive()
    assert (back["speaker"], back["prompt"]["question"]) == ("agent", "reason")
    assert "not a person" in back["text"]
    patient.say("a sore ear")
    assert patient.answer_until().visit.end_reason == "completed"


def test_the_emergency_screen_keeps_running(people, patient):
    joined(patient, people.desk)
    reply = patient.say("I cannot breathe")
    assert "911" in reply["text"]
    alert = Escalation.objects.get(reference=reply["reference"])
    assert (alert.kind, alert.status, alert.words) == ("emergency", "open", "I cannot breathe")
    assert patient.visit.taken_over_by == people.desk


def test_joining_answers_a_request_for_a_person_but_not_an_emergency(people, patient):
    stay_on_duty(person=people.desk, channel="desk")
    patient.press("human")
    patient.press("emergency")
    joined(patient, people.desk)
    assert dict(Escalation.objects.values_list("kind", "status")) == {
        "human": "acknowledged",
        "emergency": "open",
    }


def test_one_person_has_a_chat_and_anyone_may_end_it(people, patient):
    joined(patient, people.desk)
    with pytest.raises(Refused, match="Dana Desk is already in this chat"):
        take_over(visit=patient.visit, by=people.nurse)
    hand_back(visit=patient.visit, by=people.nurse)
    with pytest.raises(Refused, match="Join it before you write"):
        write_to_patient(visit=patient.visit, text="Hello?", by=people.desk)


def test_a_forgotten_chat_goes_back_to_the_assistant(people, patient, wait):
    joined(patient, people.desk)
    wait(299)
    write_to_patient(visit=patient.visit, text="One moment.", by=people.desk)
    wait(299)
    meet_deadlines()
    assert patient.visit.taken_over_by == people.desk
    wait(1)
    meet_deadlines()
    assert patient.visit.taken_over_by is None


def test_a_message_never_reaches_the_next_patient_and_is_not_lost_to_its_writer(people, patient):
    url = f"/desk/visits/{patient.visit.pk}/chat/"
    joined(patient, people.desk)
    patient.begin()
    page = signed_in(people.desk).post(url, {"text": "About your results"}).text
    assert "no longer on a tablet" in page
    assert "About your results" in page
    assert not Message.objects.filter(text="About your results").exists()
    assert patient.session.catch_up() == []


def test_the_disclosure_still_comes_before_any_typing(people, live, tablet_token):
    patient = SessionPatient(tablet_token)
    patient.start()
    assert joined(patient, people.desk)["prompt"]["expects"] == "acknowledge"
    patient.say("My name is Early Bird")
    assert not Message.objects.filter(text__contains="Early Bird").exists()
    patient.turn(type="acknowledge")
    patient.say("My name is Early Bird")
    assert Message.objects.filter(text__contains="Early Bird").exists()


def test_an_emergency_cannot_be_mistaken_for_the_reply_to_a_flag(people, patient):
    patient.answer_until("phone")
    patient.say("purple")
    patient.say("purple again")
    flag = patient.visit.flags.get(question="phone")
    signed_in(people.desk).post(f"/desk/flags/{flag.pk}/", {"ask": ""})
    patient.session.catch_up()
    assert patient.say("I cannot breathe")["reference"]
    flag.refresh_from_db()
    assert (flag.reply, flag.awaits_reply) == (None, True)


def test_a_press_during_a_takeover_rings_until_staff_reply(people, patient, wait):
    joined(patient, people.desk)
    patient.press("human")
    wait(200)
    meet_deadlines()
    assert Escalation.objects.get().status == "open"
    write_to_patient(visit=patient.visit, text="I am here.", by=people.desk)
    hand_back(visit=patient.visit, by=people.desk)
    meet_deadlines()
    alert = Escalation.objects.get()
    assert (alert.acknowledged_by, alert.callback) == (people.desk, False)
    assert not patient.visit.messages.filter(text__contains="cannot connect").exists()


@pytest.mark.parametrize("then", ["replies", "is silent", "hands back", "patient leaves"])
def test_a_request_typed_to_a_person_raises_an_alert_unless_they_reply(people, patient, wait, then):
    joined(patient, people.desk)
    patient.say("I need to talk to a real person")
    assert not Escalation.objects.exists()
    if then == "replies":
        write_to_patient(visit=patient.visit, text="I am one.", by=people.desk)
    elif then == "hands back":
        hand_back(visit=patient.visit, by=people.desk)
    elif then == "patient leaves":
        patient.send(type="leave")
    wait(60)
    meet_deadlines()
    expected = [] if then == "replies" else ["I need to talk to a real person"]
    assert [alert.words for alert in Escalation.objects.all()] == expected


def test_signing_out_hands_the_chat_back(people, patient):
    joined(patient, people.desk)
    signed_in(people.desk).post("/sign-out/")
    assert [patient.receive()["speaker"] for _ in range(2)] == ["staff", "agent"]
    assert patient.say("I need to talk to a real person")["reference"]


def test_closing_the_last_page_hands_the_chat_back(server, people, patient, monkeypatch):
    monkeypatch.setattr("staffdesk.consumers.RETURN_SECONDS", 0)
    first, second = Desk(server, people.desk), Desk(server, people.desk)
    joined(patient, people.desk)
    first.socket.close()
    eventually(lambda: DeskPresence.objects.count() == 1)
    write_to_patient(visit=patient.visit, text="Still here.", by=people.desk)
    second.socket.close()
    eventually(lambda: not patient.visit.taken_over_by)
