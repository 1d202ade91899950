"""When the tablet's screen is wiped, and that nothing is left."""

from playwright.sync_api import expect

from clinic.actions.duty import stay_on_duty
from clinic.actions.tablets import revoke_tablet
from clinic.models import Tablet
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.actions.takeover import take_over, write_to_patient
from intake.models import Escalation, Visit
from tests.support.browser import press, type_answer
from tests.support.server import eventually
from tests.support.tablet import begin, check_screen, nothing_is_left, tap


def test_start_over_asks_first(open_tablet):
    tablet = open_tablet()
    begin(tablet)
    press(tablet, "Start over")
    check_screen(tablet)
    press(tablet, "No, keep going")
    tap(tablet, "Myself")
    press(tablet, "Start over")
    press(tablet, "Yes, start over")
    nothing_is_left(tablet)


def idle_for(tablet, seconds):
    """In short steps, so that the socket's replies arrive in between."""
    for _ in range(seconds // 2):
        tablet.clock.run_for(2000)
        tablet.wait_for_timeout(15)


def test_the_screen_stays_only_while_someone_is_waiting_for_help(open_tablet, people):
    stay_on_duty(person=people.desk, channel="desk")
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    press(tablet, "Talk to a person")
    expect(tablet.locator(".reference")).to_be_visible()
    request = acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    type_answer(tablet, "stop")
    idle_for(tablet, 80)
    expect(tablet.locator("#log")).to_contain_text("Lovelace")
    resolve_escalation(escalation=request, outcome="helped", by=people.desk)
    idle_for(tablet, 120)
    nothing_is_left(tablet)


def test_a_patient_whom_staff_asked_to_wait_is_not_idle(open_tablet, people):
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    take_over(visit=Visit.objects.get(), by=people.desk)
    write_to_patient(visit=Visit.objects.get(), text="One moment please", by=people.desk)
    expect(tablet.locator("#log")).to_contain_text("One moment please")
    idle_for(tablet, 200)
    assert (tablet.locator("#idle").is_hidden(), "Lovelace" in tablet.content()) == (True, True)


def test_an_idle_tablet_warns_then_leaves_nothing(open_tablet):
    tablet = open_tablet(prepare=lambda page: page.clock.install())
    begin(tablet)
    tablet.locator("#answer").fill("Lovelace, half typed")
    for _ in range(2):
        tablet.clock.fast_forward(121_000)
        expect(tablet.get_by_text("Are you still there?")).to_be_visible()
        press(tablet, "I am still here")
        expect(tablet.get_by_text("Are you still there?")).to_be_hidden()
    tablet.clock.fast_forward(121_000)
    tablet.clock.run_for(3000)
    expect(tablet.locator("#offline")).to_be_hidden()
    check_screen(tablet)
    for _ in range(6):
        tablet.clock.run_for(5000)
    nothing_is_left(tablet)
    eventually(lambda: Visit.objects.filter(end_reason="idle").exists())


def test_back_shows_nothing_of_the_last_patient(open_tablet):
    tablet = open_tablet()
    begin(tablet)
    tablet.locator("#answer").fill("Lovelace, half typed")
    tablet.goto("/healthz")
    tablet.evaluate("history.back()")
    eventually(lambda: tablet.wait_for_timeout(50) or tablet.url.endswith("/tablet/"))
    nothing_is_left(tablet)
    assert eventually(lambda: Visit.objects.get().end_reason) == "patient_left"


def test_a_revoked_tablet_is_wiped_at_once(open_tablet, people):
    tablet = open_tablet()
    begin(tablet)
    revoke_tablet(tablet=Tablet.objects.get(), by=people.admin)
    expect(tablet.get_by_text("this tablet is not in use")).to_be_visible()
    assert "Lovelace" not in tablet.content()
