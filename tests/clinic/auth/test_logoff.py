from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from clinic.actions.locations import add_holiday, set_logoff
from clinic.actions.tablets import issue_pairing_code
from clinic.models import Holiday, Tablet
from clinic.queries import clinic_today
from staffdesk.auth import ALARM_COOKIE
from tests.support.clinic import signed_in
from tests.support.patient import SocketPatient, open_socket
from tests.support.server import eventually
from tests.support.signing_in import close_code, give_password, is_signed_in

POLLING = {"HX-Request": "true"}


@pytest.fixture
def wait(time_machine):
    return lambda minutes: time_machine.move_to(timezone.now() + timedelta(minutes=minutes))


@pytest.mark.parametrize(("limit", "idle", "stays"), [(15, 14, True), (15, 16, False), (2, 3, False)])
def test_an_idle_session_ends_after_the_clinics_limit(people, wait, limit, idle, stays):
    set_logoff(minutes=limit, by=people.admin)
    client = signed_in(people.compliance)
    wait(idle)
    page = client.get("/account/", follow=True)
    assert (is_signed_in(client), "You were logged off" in page.text) == (stays, not stays)


def test_a_person_keeps_a_session_alive_and_a_polling_page_does_not(people, wait):
    clicking, typing, polling = (signed_in(people.desk) for _ in range(3))
    answers = []
    for _ in range(2):
        wait(10)
        clicking.get("/desk/")
        typing.post("/desk/session/", headers=POLLING)
        answers.append(polling.get("/desk/notices/", headers=POLLING).status_code)
    assert answers == [200, 401]
    assert [is_signed_in(client) for client in (clicking, typing, polling)] == [True, True, False]


def test_a_form_sent_after_logoff_changes_nothing(people, tablet_token, wait):
    admin = signed_in(people.admin)
    wait(16)
    assert admin.post(f"/setup/tablets/{Tablet.objects.get().pk}/revoke/").url.startswith("/sign-in/")
    assert Tablet.objects.get().revoked_at is None


def test_the_session_cookie_ends_with_the_browser_and_is_hidden_from_scripts(people, client):
    cookie = give_password(client, "desk").cookies["sessionid"]
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == ("", True, "Lax")


@pytest.mark.parametrize(
    ("closed", "minutes", "on_duty"),
    [(False, 16, True), (False, 600, True), (True, 16, True), (True, 61, False)],
)
def test_a_logged_off_desk_is_on_duty_unless_it_was_left_on_for_the_night(
    server, people, tablet_token, wait, closed, minutes, on_duty
):
    if closed:
        days = {"first_day": clinic_today(), "last_day": clinic_today() + timedelta(days=1)}
        add_holiday(holiday=Holiday(name="Closed", **days), by=people.admin)
    cookie = f"{ALARM_COOKIE}={signed_in(people.desk).get('/desk/').cookies[ALARM_COOKIE].value}"
    wait(minutes)
    alarm = open_socket(server, "/ws/alarm/", Cookie=cookie, Origin=server)
    alarm.recv(30)
    told = SocketPatient(server, tablet_token).press("emergency")["text"]
    assert ("I have alerted the clinic staff" in told) is on_duty


def test_after_logoff_the_alarm_still_rings_and_names_nobody(server, people, live, tablet_token, wait):
    desk = signed_in(people.desk)
    desk.get("/desk/")
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in desk.cookies.items())
    board = open_socket(server, "/ws/desk/", Cookie=cookies, Origin=server)
    wait(16)
    assert close_code(board) == 4401
    alarm = open_socket(server, "/ws/alarm/", Cookie=cookies, Origin=server)
    patient = SocketPatient(server, tablet_token).begin().answer_until("reason", name="Zelda Quixwort")
    reference = patient.say("I have crushing chest pain")["reference"]
    heard = eventually(lambda: reference in (frame := alarm.recv(30)) and frame, 30)
    for shown in (heard, desk.get("/desk/alarm/").text):
        assert not any(word in shown for word in ("Zelda", "Quixwort", "crushing"))
    assert desk.get("/desk/").status_code == 302


@pytest.mark.parametrize("how", ["signing out", "pairing"])
def test_leaving_a_browser_for_good_takes_the_alarm_off_it(people, tablet_token, how):
    client = Client()
    give_password(client, "desk")
    if how == "pairing":
        client.post("/pair/", {"code": issue_pairing_code(tablet=Tablet.objects.get(), by=people.admin)})
    else:
        client.post("/sign-out/")
    assert client.get("/desk/alarm/").url == "/sign-in/"
