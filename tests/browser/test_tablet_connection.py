"""The tablet while its page loads or its socket fails."""

import json

import pytest
from playwright.sync_api import expect

from intake.actions.escalations import acknowledge_escalation
from intake.actions.visits import clear_screen
from intake.models import Escalation, Message, Visit
from intake.tablet.consumers import TabletConsumer
from tests.support.browser import TABLET, press
from tests.support.server import eventually
from tests.support.tablet import begin, check_screen, nothing_is_left, stored


def test_start_is_not_shown_until_a_tap_on_it_would_work(server, live, tablet_token, new_page):
    tablet, held = new_page(server, TABLET, tablet=tablet_token), []
    tablet.route("**/tablet/main*.js", lambda route: held.append(route))
    tablet.goto("/tablet/", wait_until="commit")
    expect(tablet.get_by_role("heading", level=1)).to_be_visible()
    assert tablet.get_by_role("button", name="Start in English").count() == 0
    eventually(lambda: tablet.wait_for_timeout(50) or held)[0].continue_()
    press(tablet, "Start in English")
    expect(tablet.get_by_role("log")).to_contain_text("automated")


class Link:
    """Stands between the page and the server, so that a test can lose frames or cut the connection."""

    def __init__(self, page):
        self.up, self.loses, self.frozen = True, None, False
        page.route_web_socket("**/ws/intake/", self.connect)

    def connect(self, page_side):
        if not self.up:
            return page_side.close()
        self.sides = page_side, page_side.connect_to_server()
        for source, target, kind in ((*self.sides, "say"), (*reversed(self.sides), "message")):
            source.on_message(
                lambda frame, t=target, k=kind: (
                    json.loads(frame)["type"] == k == self.loses or self.frozen or t.send(frame)
                )
            )

    def cut(self):
        self.up, self.loses = False, None
        for side in self.sides:
            side.close()


@pytest.fixture
def linked(open_tablet):
    links = []
    tablet = open_tablet(prepare=lambda page: links.append(Link(page)))
    begin(tablet)
    return tablet, links[0]


def test_emergency_gives_instructions_at_once_on_a_socket_that_only_looks_open(linked):
    tablet, link = linked
    link.frozen = True
    press(tablet, "Emergency")
    assert tablet.get_by_text("Tell any staff member now, or call 911").is_visible()
    expect(tablet.get_by_text("has not reached staff yet")).to_be_visible()
    link.frozen = False
    expect(tablet.locator(".reference")).to_have_count(1)
    expect(tablet.locator("#help-now")).to_be_hidden()


def test_an_answer_given_offline_stays_in_sight_until_it_is_sent(linked):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    tablet.locator("#answer").fill("my son")
    press(tablet, "Send")
    expect(tablet.locator("#status")).to_contain_text("Not sent yet")
    expect(tablet.locator("#answer")).to_have_value("my son")
    link.up = True
    expect(tablet.locator(".said.person", has_text="my son")).to_have_count(1)
    expect(tablet.locator("#answer")).to_have_value("")


def test_an_offline_press_reaches_the_desk_under_its_own_visit_and_not_the_next_patient(linked):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    for name in ("Emergency", "Start over", "Yes, start over"):
        press(tablet, name)
    link.up = True
    alert = eventually(lambda: tablet.wait_for_timeout(50) or Escalation.objects.first())
    assert (alert.visit.patient_name, "offline" in alert.words) == ("Ada Lovelace", True)
    eventually(lambda: not tablet.evaluate("localStorage.length"))
    nothing_is_left(tablet)
    expect(tablet.locator(".reference")).to_have_count(0)


def test_a_visit_that_ended_while_the_tablet_was_offline_is_said_to_have(linked):
    tablet, link = linked
    link.cut()
    clear_screen(visit=Visit.objects.get(), reason="abandoned")
    link.up = True
    expect(tablet.get_by_text("The connection was lost")).to_be_visible()
    nothing_is_left(tablet)


@pytest.mark.parametrize("lost", ["say", "message"])
def test_a_dropped_connection_resumes_with_no_answer_lost_or_doubled(linked, lost):
    tablet, link = linked
    link.loses = lost
    press(tablet, "Myself")
    if lost == "message":
        eventually(lambda: tablet.wait_for_timeout(20) or "who" in stored())
    link.cut()
    expect(tablet.locator("#offline")).to_contain_text("Please go to the front desk")
    expect(tablet.locator("#offline")).to_be_visible()
    check_screen(tablet)
    press(tablet, "Emergency")
    assert not Escalation.objects.exists()

    link.up = True
    expect(tablet.locator(".said.person", has_text="Myself")).to_have_count(1)
    expect(tablet.locator(".reference")).to_have_count(1)
    expect(tablet.locator("#offline")).to_be_hidden()
    assert (
        Message.objects.filter(text="Myself").count()
        == Visit.objects.count()
        == Escalation.objects.count()
        == 1
    )


def test_one_press_on_the_welcome_screen_is_one_alert_though_its_reply_is_lost(people, open_tablet):
    links = []
    tablet = open_tablet(prepare=lambda page: links.append(Link(page)))
    links[0].loses = "message"
    press(tablet, "Emergency")
    alert = eventually(lambda: tablet.wait_for_timeout(20) or Escalation.objects.first())
    acknowledge_escalation(escalation=alert, by=people.desk)
    links[0].cut()
    links[0].up = True
    expect(tablet.locator(".reference")).to_have_text(alert.reference)
    expect(tablet.get_by_role("log")).to_contain_text("Dana has seen the alert")
    assert Escalation.objects.count() == 1


@pytest.mark.parametrize("cleared", [False, True])
def test_an_emergency_typed_behind_an_unsent_answer_reaches_the_desk(linked, cleared):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    for text in ("my son", "I cannot breathe"):
        tablet.locator("#answer").fill(text)
        press(tablet, "Send")
        expect(tablet.locator("#status")).to_contain_text("call 911")
    for name in ("Start over", "Yes, start over") * cleared:
        press(tablet, name)
    link.up = True
    alert = eventually(lambda: tablet.wait_for_timeout(50) or Escalation.objects.first())
    assert (alert.visit.patient_name, alert.words.splitlines()[0]) == ("Ada Lovelace", "I cannot breathe")
    expect(tablet.locator(".reference")).to_have_count(0 if cleared else 1)


def test_words_that_the_database_could_not_take_are_sent_again_to_a_server_that_forgot_them(
    linked, monkeypatch
):
    tablet, link = linked

    async def warn_and_forget(consumer, work):
        await consumer._tell_all()
        return []

    with monkeypatch.context() as patch:
        patch.setattr(TabletConsumer, "_until_stored", warn_and_forget)
        tablet.locator("#answer").fill("I cannot breathe")
        press(tablet, "Send")
        expect(tablet.get_by_role("log")).to_contain_text("staff have not been told")
        link.cut()
    link.up = True
    expect(tablet.locator(".reference")).to_have_count(1)
    assert Escalation.objects.get().words == "I cannot breathe"


def test_a_press_made_offline_outlasts_a_reload(linked):
    tablet, link = linked
    link.cut()
    expect(tablet.locator("#offline")).to_be_visible()
    press(tablet, "Emergency")
    tablet.reload()
    assert "Lovelace" not in tablet.evaluate("JSON.stringify(localStorage)")
    link.up = True
    assert eventually(lambda: tablet.wait_for_timeout(50) or Escalation.objects.first()).visit.patient_name
    eventually(lambda: not tablet.evaluate("localStorage.length"))
    nothing_is_left(tablet)
