import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from clinic.actions.sessions import sign_out_everywhere
from clinic.models import DeskPresence, Location
from intake.actions.escalations import acknowledge_escalation
from intake.actions.flags import raise_flag
from intake.models import Escalation, Visit
from staffdesk.actions.drills import start_drill
from staffdesk.actions.faults import GRACE
from tests.support.browser import PHONE, TABLET, check_accessible, press, type_answer
from tests.support.patient import SocketPatient
from tests.support.server import eventually

# Headless Chromium has no speaker and no notification tray, so this notes what is asked of them.
WATCH_OUTPUTS = """
const note = (name, value) => (document.documentElement.dataset[name] = value);
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  const isAudible = this.buffer.getChannelData(0).some((sample) => sample > 0.3);
  if (isAudible) note("sound", this.loop ? "ringing" : "once");
  start.call(this);
};
AudioBufferSourceNode.prototype.stop = function () { note("sound", "quiet"); stop.call(this); };
window.Notification = class {
  static permission = "granted";
  constructor(title, { body }) { note("popUp", `${title} ${body}`); }
  close() { note("popUp", "closed"); }
};
"""
ANDROID = """
window.Notification = class {
  static permission = "granted";
  constructor() { throw new TypeError("Illegal constructor"); }
};
ServiceWorkerRegistration.prototype.showNotification = async function (title, { tag }) {
  document.documentElement.dataset.popUp = `${this.active ? "active" : "inactive"} ${tag}`;
}"""


@pytest.fixture
def open_staff(server, new_page, monkeypatch):
    # No worker runs here, and on a slow machine that would ring as a fault.
    monkeypatch.setitem(GRACE, "process", timedelta(days=1))

    def open_it(person, path="/desk/", prepare=lambda page: None):
        page = new_page(server, person=person)
        page.add_init_script(WATCH_OUTPUTS)
        prepare(page)
        page.goto(path)
        expect(page.locator("#connection")).to_contain_text("✓")
        return page

    return open_it


@pytest.fixture
def patient(server, live, tablet_token):
    return SocketPatient(server, tablet_token).begin().answer_until("reason")


def hears(page, sound):
    expect(page.locator("html")).to_have_attribute("data-sound", sound)


def key(page, keys):
    """Presses keys that lead to another page, and waits for it."""
    with page.expect_navigation():
        page.keyboard.press(keys)


def test_two_desks_and_a_tablet(server, people, live, tablet_token, new_page, open_staff):
    dana, noor = open_staff(people.desk), open_staff(people.nurse, "/schedule/")
    tablet = new_page(server, TABLET, tablet=tablet_token)
    tablet.goto("/tablet/")
    press(tablet, "Start in English")
    press(tablet, "I understand. Continue")
    for said in ("Ada Lovelace", "myself", "no", "the blue one", "the green one", "female"):
        type_answer(tablet, said)
    expect(dana.get_by_role("row", name="Ada Lovelace")).to_contain_text("Window seat")
    expect(dana.locator("#flags-count")).to_have_text("1")
    check_accessible(dana)

    type_answer(tablet, "I cannot breathe")
    reference = tablet.locator(".reference").inner_text()
    for desk in (dana, noor):
        expect(desk.get_by_role("dialog")).to_contain_text("I cannot breathe")
        expect(desk).to_have_title("(1) Emergency: Window seat")
        pop_up = f"Emergency: Window seat Main office · {reference}"
        expect(desk.locator("html")).to_have_attribute("data-pop-up", pop_up)
        hears(desk, "ringing")
    for stray in ("Enter", "Space", "Escape", "Escape"):
        noor.keyboard.press(stray)
    expect(noor.get_by_role("dialog")).to_be_visible()
    check_accessible(noor)
    expect(tablet.get_by_role("log")).not_to_contain_text("is coming")

    # Both press before either press reaches the server.
    held = []
    for desk in (dana, noor):
        desk.route("**/acknowledge/", lambda route: held.append(route))
        press(desk, "Acknowledge")
    eventually(lambda: dana.wait_for_timeout(20) or len(held) == 2)
    for route in held:
        route.continue_()
    owner = eventually(lambda: Escalation.objects.get().acknowledged_by)
    winner, loser = (dana, noor) if owner == people.desk else (noor, dana)
    expect(loser.locator("#refusal")).to_contain_text(f"{owner} has already taken {reference}")
    expect(tablet.get_by_text("has seen the alert")).to_have_text(re.compile(f"^{owner.first_name} "))
    for desk in (dana, noor):
        expect(desk.get_by_role("dialog")).to_be_hidden()
        expect(desk.locator("main")).to_contain_text(f"{owner} has this")
        expect(desk.locator("html")).to_have_attribute("data-pop-up", "closed")
        hears(desk, "quiet")

    winner.goto("/desk/")
    press(winner, "Open the chat")
    press(winner, "Join the chat")
    winner.get_by_label("Your message").fill("Stay seated.")
    key(winner, "Enter")
    expect(tablet.locator(".said.staff").last).to_contain_text(
        f"{owner.first_name} · Staff member (a person)"
    )
    expect(tablet.locator(".said").last).to_contain_text("Stay seated.")
    type_answer(tablet, "Thank you")
    expect(winner.get_by_role("log")).to_contain_text("Thank you")
    expect(tablet.locator(".said").last).to_have_class("said person")
    check_accessible(winner)
    press(winner, "Hand back to the assistant")
    expect(tablet.locator(".said").last).to_contain_text("Are you allergic")

    loser.goto("/desk/flags/")
    check_accessible(loser)
    key(loser, "Enter")
    expect(loser.locator("main")).to_contain_text("the green one")
    key(loser, "Alt+p")
    expect(tablet.locator(".said").last).to_contain_text("What is your date of birth?")
    type_answer(tablet, "10 December 1965")
    expect(loser.locator("#asked")).to_contain_text("10 December 1965")
    check_accessible(loser)
    for pressed in (*"Dec", "Tab", *"10", "Tab", *"1965"):
        loser.keyboard.press(pressed)
    key(loser, "Enter")
    expect(loser.get_by_text("Nothing to check")).to_be_visible()
    assert Visit.objects.get().answers.get(question="date_of_birth").value == "1965-12-10"

    winner.goto("/desk/")
    winner.get_by_label("What happened").select_option("Seen by a clinician")
    press(winner, "Resolve")
    expect(winner.get_by_text("No alerts.")).to_be_visible()
    expect(loser.locator("#alarm-banner")).to_be_hidden()


class Cable:
    def __init__(self):
        self.plugged = True

    def attach(self, page):
        page.route_web_socket("**/ws/desk/", self.connect)

    def connect(self, page_side):
        if not self.plugged:
            return page_side.close()
        self.sides = page_side, page_side.connect_to_server()

    def pull(self):
        self.plugged = False
        for side in self.sides:
            side.close()


def test_an_alert_raised_while_the_desk_was_cut_off_appears_when_it_returns(people, patient, open_staff):
    cable = Cable()
    desk = open_staff(people.desk, prepare=cable.attach)
    cable.pull()
    expect(desk.locator("#connection")).to_contain_text("Not connected")
    expect(desk.get_by_text("This screen has lost the server")).to_be_visible()
    hears(desk, "ringing")
    eventually(lambda: not DeskPresence.objects.exists())
    reply = patient.say("I cannot breathe")
    assert "Get help in person now" in reply["text"]
    assert Escalation.objects.get().shown_at is None

    cable.plugged = True
    expect(desk.get_by_role("dialog").get_by_role("article")).to_contain_text(reply["reference"])
    expect(desk.get_by_text("This screen has lost the server")).to_be_hidden()
    eventually(lambda: desk.wait_for_timeout(20) or Escalation.objects.get().shown_at)

    desk.route("**/acknowledge/", lambda route: route.abort(), times=1)
    press(desk, "Acknowledge")
    expect(desk.get_by_role("dialog")).to_contain_text("That press did not reach the server")
    press(desk, "Acknowledge")
    expect(desk.get_by_text("Dana Desk has this")).to_be_visible()
    expect(desk.locator("#refusal")).to_be_empty()


def test_who_took_one_emergency_is_shown_while_another_covers_the_page(people, patient, open_staff):
    first = patient.press("emergency")["reference"]
    patient.begin().press("emergency")
    desk, held = open_staff(people.desk), []
    desk.route("**/acknowledge/", lambda route: held.append(route))
    press(desk, "Acknowledge")
    eventually(lambda: desk.wait_for_timeout(20) or held)
    acknowledge_escalation(escalation=Escalation.objects.get(reference=first), by=people.nurse)
    held[0].continue_()
    dialog = desk.get_by_role("dialog")
    expect(dialog.get_by_text(f"Noor Nurse has already taken {first}")).to_be_in_viewport()
    expect(dialog.get_by_text("Noor Nurse has taken Emergency: Window seat")).to_be_in_viewport()
    expect(dialog.get_by_role("article")).to_have_count(1)
    check_accessible(desk)


def test_a_desk_whose_access_has_ended_says_that_it_no_longer_rings_and_stops_trying(people, open_staff):
    desk, sockets = open_staff(people.desk), []
    desk.on("websocket", lambda socket: sockets.append(socket))
    sign_out_everywhere(person=people.desk, by=people.admin)
    expect(desk.get_by_text("This screen no longer rings")).to_be_visible()
    assert not any(
        untrue in desk.locator("body").inner_text() for untrue in ("still rings", "nothing was pressed")
    )
    tried = len(sockets)
    desk.wait_for_timeout(3500)
    assert len(sockets) == tried
    check_accessible(desk)


@pytest.mark.parametrize(
    ("device", "tag"),
    [
        ("delete window.Notification", "This browser has no pop-ups"),
        (f"{ANDROID}; delete Navigator.prototype.serviceWorker", "This browser has no pop-ups"),
        (ANDROID, ""),
    ],
    ids=["iPad", "Android without workers", "Android"],
)
def test_pop_ups_work_or_say_truly_why_not(people, patient, open_staff, device, tag):
    desk = open_staff(people.desk, prepare=lambda page: page.add_init_script(device))
    reference = patient.press("emergency")["reference"]
    hears(desk, "ringing")
    if not tag:
        expect(desk.locator("html")).to_have_attribute("data-pop-up", f"active {reference}")
    expect(desk.locator("#pop-ups")).to_have_text(tag)


def test_on_an_older_ipad_the_alarm_plays_in_silent_mode_and_an_idle_page_is_cleared(
    people, patient, open_staff
):
    def as_safari_15(page):
        page.add_init_script("delete AbortSignal.timeout; navigator.audioSession = { type: 'auto' }")
        page.clock.install()

    desk = open_staff(people.desk, f"/desk/visits/{patient.visit.pk}/", as_safari_15)
    assert desk.evaluate("navigator.audioSession.type") == "playback"
    desk.route("**/desk/session/", lambda route: route.abort())
    desk.clock.fast_forward("16:00")
    expect(desk.get_by_role("heading", name="Alarm view")).to_be_visible()
    assert "Probewell" not in desk.content()


def test_a_double_click_does_not_also_acknowledge_the_next_emergency(people, patient, open_staff):
    first, second = patient.press("emergency")["reference"], patient.begin().press("emergency")["reference"]
    desk, presses = open_staff(people.desk), []
    desk.on("request", lambda request: request.method == "POST" and presses.append(request.url))
    button = desk.get_by_role("button", name="Acknowledge")
    button.first.click()
    expect(button).to_have_count(1)
    button.hover()
    desk.mouse.down(click_count=2)
    desk.mouse.up(click_count=2)
    desk.reload()
    expect(desk.get_by_role("dialog")).to_contain_text(second)
    assert [url.split("/")[-3] for url in presses if "acknowledge" in url] == [first]


def test_a_slow_double_tap_on_resolve_closes_one_callback(people, patient, open_staff):
    for _ in range(2):
        patient.begin().press("human")
    for alert in Escalation.objects.all():
        acknowledge_escalation(escalation=alert, by=people.desk)
    desk = open_staff(people.desk, "/desk/callbacks/", lambda page: page.clock.set_fixed_time(timezone.now()))
    with desk.expect_navigation():
        desk.get_by_role("button", name="Resolve").first.click()
    box = desk.get_by_role("button", name="Resolve").bounding_box()
    desk.mouse.click(box["x"] + 5, box["y"] + 5)
    desk.reload()
    assert Escalation.objects.filter(status="resolved").count() == 1


def test_the_desk_says_when_its_sound_is_off_and_can_test_it(people, open_staff):
    start_muted = (
        "window.AudioContext = class extends AudioContext { constructor() { super(); this.suspend(); } }"
    )
    desk = open_staff(people.desk, prepare=lambda page: page.add_init_script(start_muted))
    expect(desk.locator("#sound")).to_contain_text("Sound is off")
    press(desk, "Test the alarm")
    expect(desk.locator("#sound")).to_contain_text("Sound on")
    hears(desk, "once")
    expect(desk.locator("html")).to_have_attribute("data-pop-up", re.compile("Test of the alarm"))


def test_after_automatic_logoff_the_alarm_rings_without_patient_data(people, patient, open_staff):
    desk = open_staff(people.desk, f"/desk/visits/{patient.visit.pk}/")
    expect(desk.get_by_role("heading", level=1)).to_contain_text("Testa Probewell")
    stored = Session.objects.get()
    idle = stored.get_decoded() | {"active_at": (timezone.now() - timedelta(minutes=16)).timestamp()}
    Session.objects.save(stored.pk, idle, stored.expire_date)
    expect(desk.get_by_role("heading", name="Alarm view")).to_be_visible()
    expect(desk.get_by_text("It still rings for alerts")).to_be_visible()
    assert "Probewell" not in desk.content()

    reference = patient.say("I cannot breathe")["reference"]
    for _ in range(2):
        expect(desk.get_by_role("dialog")).to_contain_text(reference)
        hears(desk, "ringing")
        assert not any(private in desk.content() for private in ("Probewell", "breathe"))
        check_accessible(desk)
        desk.reload()
    press(desk, "Sign in to answer")
    expect(desk.get_by_label("Password")).to_be_editable()
    expect(desk.locator("#alarm-banner")).to_contain_text("Emergency: Window seat")
    hears(desk, "ringing")


def test_staff_in_other_roles_are_interrupted_too_but_shown_no_patient(people, patient, open_staff):
    admin = open_staff(people.admin, "/desk/alerting/")
    check_accessible(admin)
    drill = start_drill(location=Location.objects.get(), by=people.admin)
    expect(admin.locator("#alarm-banner")).to_contain_text("Drill")
    expect(admin.get_by_role("dialog")).to_be_hidden()
    acknowledge_escalation(escalation=drill.escalation, by=people.desk)

    reference = patient.say("I cannot breathe")["reference"]
    expect(admin.get_by_role("dialog")).to_contain_text(reference)
    assert not any(private in admin.content() for private in ("Probewell", "breathe"))
    press(admin, "I am on my way")
    hears(admin, "quiet")
    press(admin, "Drills")
    expect(admin.locator("#alarm-banner")).to_contain_text("Nobody has acknowledged it yet")
    expect(admin.get_by_role("dialog")).to_be_hidden()
    check_accessible(admin)


def test_a_check_in_goes_from_the_board_into_the_chart(people, patient, open_staff):
    visit = patient.answer_until().visit
    for question in ("name", "phone"):
        raise_flag(visit=visit, question=question, reason="unconfirmed")
    desk = open_staff(people.desk, "/desk/flags/")
    desk.keyboard.press("ArrowDown")
    # The queue redraws itself, which must not move the keyboard's place.
    with desk.expect_response("**/desk/flags/"):
        expect(desk.get_by_role("link", name="Phone number")).to_be_focused()
    expect(desk.locator("[autofocus][data-row]")).to_have_count(0)
    for label in ("Phone number", "Patient's name"):
        key(desk, "Enter")
        key(desk, "Alt+a")
        expect(desk.get_by_text(f"{label} is accepted as it stands")).to_be_visible()

    press(desk, "Desk")
    press(desk, "Called in Testa Probewell")
    expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
    desk.get_by_role("searchbox").fill("probewell")
    key(desk, "Enter")
    press(desk, "Testa Probewell")
    check_accessible(desk)
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(desk, "Copy Medicines")
    expect(desk.locator("#copy-result")).to_have_text("Copied.")
    assert desk.evaluate("navigator.clipboard.readText()") == "lisinopril"
    # As on plain HTTP, which has no clipboard API.
    desk.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    press(desk, "Copy all")
    assert "Patient's name: Testa Probewell\n" in desk.evaluate("real.readText()")
    with desk.expect_download():
        press(desk, "FHIR bundle")
    expect(desk.locator("#connection")).to_contain_text("On duty")
    press(desk, "Mark as entered")
    expect(desk.get_by_text("Every check-in is in the chart")).to_be_visible()
    press(desk, "Check a patient in")
    expect(desk.get_by_role("group", name="Patient's name").get_by_label("First name")).to_be_visible()

    desk.set_viewport_size(PHONE)
    for path in ("", "visits/", f"visits/{visit.pk}/", "flags/history/", "figures/", "callbacks/"):
        desk.goto(f"/desk/{path}")
        assert desk.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        check_accessible(desk)
