from concurrent.futures import ThreadPoolExecutor
from datetime import time
from importlib import import_module

import pytest
from django.apps import apps
from django.core import serializers
from django.db import connection

from clinic.actions.locations import save_location
from clinic.actions.notices import notify
from clinic.models import Location, Person
from intake.actions.escalations import acknowledge_escalation, keep_working_on, resolve_escalation
from intake.actions.staff_entry import enter_visit
from intake.auth import probe_token
from intake.models import Escalation
from staffdesk.actions import pager_messages
from staffdesk.actions.drills import start_drill
from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, PagerMessage, Step
from staffdesk.presenters.board import alarm_snapshot, snapshot
from tests.support.clinic import add_person, signed_in
from tests.support.paging import on_call, page
from tests.support.patient import SessionPatient, SocketPatient, entries
from tests.support.server import eventually


def give_emails(*people):
    for person in people:
        Person.objects.filter(pk=person.pk).update(email=f"{person.username}@clinic.test")


def card(people):
    return snapshot(people.desk)["alerts"][0]["html"]


@pytest.fixture
def patient(people, tablet_token):
    return SessionPatient(tablet_token)


def test_an_ignored_emergency_climbs_to_all_staff_then_to_whoever_is_on_call(
    people, live, patient, mail, web, wait
):
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    away = add_person(people.admin, "away", "nurse", locations=[annex])
    give_emails(people.nurse, people.admin, people.auditor, away)
    admin = signed_in(people.admin)
    admin.post("/desk/alerting/contacts/new/", {"name": "Dr On Call", "new_address": f"json://{web.host}/a"})
    admin.post("/desk/alerting/steps/new/", {"after_seconds": 30})
    admin.post("/desk/alerting/steps/new/", {"after_seconds": 90, "contact": Contact.objects.get().pk})
    reference = patient.begin().answer_until("reason").say("I cannot breathe")["reference"]

    counts = []
    for seconds in (29, 1, 59, 1, 299):
        wait(seconds)
        page()
        counts.append((len(mail.received), len(web.received)))
    assert counts == [(0, 0), (2, 0), (2, 0), (2, 1), (2, 1)]
    assert sorted(letter.to for letter in mail.received) == [["admin@clinic.test"], ["nurse@clinic.test"]]
    assert mail.received[0].subject == web.received[0].json["title"] == "Emergency at Main office"
    for text in (mail.received[0].body, web.received[0].json["message"]):
        assert reference in text
        assert "Window seat" in text
    sent = repr([mail.received, web.received[0].json]).lower()
    assert not any(private in sent for private in ("probewell", "breath", "1962"))
    assert card(people).count("Message sent") == 2


def test_acknowledging_stops_the_climb_and_calls_off_retries(people, patient, web, wait):
    web.answer = lambda request: (503, {})
    save_step(
        step=Step(after_seconds=30, contact=on_call(people, f"json://{web.host}").contact), by=people.admin
    )
    patient.press("emergency")
    wait(30)
    page()
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    wait(120)
    page()
    assert len(web.received) == 1
    assert PagerMessage.objects.get(recipient="On call").status == "called_off"
    assert "Not reached" in card(people)


def test_a_refused_email_is_tried_again_and_the_desk_sees_how_it_stands(people, patient, mail, wait):
    on_call(people, "doctor+nights@clinic.test", after=0)
    mail.refuses.add("doctor+nights@clinic.test")
    patient.press("emergency")
    page()
    assert "Not reached yet" in card(people)
    mail.refuses.clear()
    page()
    assert not mail.received
    wait(5)
    page()
    assert [letter.to for letter in mail.received] == [["doctor+nights@clinic.test"]]
    assert "Message sent" in card(people)


def test_a_message_that_never_gets_through_is_shown_and_the_admin_is_told(people, web, wait):
    web.answer = lambda request: (500, {})
    on_call(people, f"json://{web.host}")
    start_drill(location=Location.objects.get(), by=people.admin)
    for _ in range(12):
        page()
        wait(600)
    assert len(web.received) == 9
    assert "Not reached</span>" in card(people).partition("On call")[2]
    assert people.admin.notices.filter(text__contains="did not reach On call").exists()
    assert "Reached nobody" in signed_in(people.admin).get("/desk/alerting/").text


def test_a_webhook_that_redirects_to_a_sign_in_page_is_not_marked_sent(people, patient, web):
    web.answer = lambda request: (200, {}) if request.path == "/sign-in" else (302, {})
    on_call(people, f"json://{web.host}/hook", after=0)
    patient.press("emergency")
    page()
    assert [request.path for request in web.received] == ["/hook"]
    assert "redirected" in card(people)
    assert "Message sent" not in card(people)


@pytest.mark.parametrize(("has_email", "cause"), [(False, "has an email address"), (True, "No mail server")])
def test_a_step_with_no_way_to_send_says_why(people, patient, has_email, cause):
    give_emails(*[people.nurse] * has_email)
    save_step(step=Step(after_seconds=0), by=people.admin)
    patient.press("emergency")
    page()
    assert "Not reached" in card(people)
    assert cause in card(people)


def test_a_page_whose_sender_was_killed_comes_due_again(people, patient, web, wait, monkeypatch):
    on_call(people, f"json://{web.host}", after=0)
    patient.press("emergency")
    with monkeypatch.context() as patch:
        patch.setattr(pager_messages, "_send", lambda page: None)
        page()
    page()
    assert not web.received
    wait(45)
    page()
    assert len(web.received) == 1


def test_several_processes_climbing_at_once_send_one_page(transactional_db, people, patient, web):
    on_call(people, f"json://{web.host}", after=0)
    patient.press("emergency")

    def work(_):
        page()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(web.received) == 1


def test_with_no_worker_the_web_process_pages_but_never_for_a_probe(server, people, live, tablet_token, web):
    on_call(people, f"json://{web.host}", after=0)
    SocketPatient(server, probe_token(version_id=live.pk, staffed=True)).press("emergency")
    reference = SocketPatient(server, tablet_token).press("emergency")["reference"]
    eventually(lambda: PagerMessage.objects.filter(status="sent").exists())
    assert PagerMessage.objects.count() == 1
    assert reference in web.received[0].json["message"]


def test_a_step_keeps_to_its_location_and_its_kinds(people, patient, web):
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    step = on_call(people, f"json://{web.host}", after=0, location=annex, includes_requests=True)
    patient.press("human")
    for location, includes_requests, sent in ((annex, True, 0), (None, False, 0), (None, True, 1)):
        step.location, step.includes_requests = location, includes_requests
        save_step(step=step, by=people.admin)
        page()
        assert len(web.received) == sent


def test_a_request_rings_other_staff_only_when_the_ladder_reaches_them(people, patient, wait):
    save_step(step=Step(after_seconds=30, includes_requests=True), by=people.admin)
    patient.press("human")
    assert alarm_snapshot(people.compliance, at_the_desk=False)["alerts"] == []
    wait(30)
    climb_ladder()
    assert alarm_snapshot(people.compliance, at_the_desk=False)["alerts"][0]["rings"]


@pytest.mark.parametrize("desks_only", [False, True])
def test_a_drill_pages_every_step_however_soon_it_is_answered(people, mail, web, wait, desks_only):
    give_emails(people.nurse)
    on_call(people, f"json://{web.host}")
    form = {"location": Location.objects.get().pk} | ({"desks_only": "on"} if desks_only else {})
    signed_in(people.admin).post("/desk/drills/", form)
    acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    for _ in range(3):
        page()
        wait(3600)
    titles = [letter.subject for letter in mail.received] + [r.json["title"] for r in web.received]
    assert titles == ([] if desks_only else ["DRILL: Emergency at Main office"] * 2)


def times_paged(web, wait, seconds):
    """The seconds at which the webhook is paged, looking every ten."""
    times = []
    for second in range(0, seconds + 1, 10):
        before = len(web.received)
        page()
        times += [second] * (len(web.received) - before)
        wait(10)
    return times


def test_with_no_step_set_all_staff_and_every_contact_are_paged(people, patient, mail, web, wait):
    give_emails(people.nurse)
    save_contact(contact=Contact(name="On call"), address=f"json://{web.host}", by=people.admin)
    patient.press("emergency")
    assert times_paged(web, wait, 100) == [90]
    assert [letter.to for letter in mail.received] == [["nurse@clinic.test"]]
    assert signed_in(people.admin).get("/desk/alerting/").text.count("Built in") == 4


def test_steps_for_another_location_leave_this_one_its_built_in_ladder(people, patient, web, wait):
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    on_call(people, f"json://{web.host}", after=10, location=annex)
    patient.press("emergency")
    assert times_paged(web, wait, 100) == [90]


def test_an_emergency_that_nobody_answers_climbs_again_and_again(people, patient, web, wait):
    on_call(people, f"json://{web.host}", after=60)
    patient.press("emergency")
    assert times_paged(web, wait, 800) == [60, 420, 780]
    assert card(people).count("On call at 60 s") == 1


def test_an_emergency_that_was_acknowledged_and_forgotten_returns_to_the_ladder(people, patient, web, wait):
    on_call(people, f"json://{web.host}", after=60)
    reference = patient.press("emergency")["reference"]
    page()
    alert = acknowledge_escalation(escalation=Escalation.objects.get(), by=people.desk)
    assert times_paged(web, wait, 400) == [360]
    assert (
        f"Dana Desk took {reference}, and it is not resolved after 6 minutes"
        in web.received[0].json["message"]
    )
    assert alarm_snapshot(people.admin, at_the_desk=False)["alerts"][0]["rings"]

    keep_working_on(escalation=alert, by=people.nurse)
    assert "Noor Nurse has this" in card(people)
    assert times_paged(web, wait, 400) == [360]
    resolve_escalation(escalation=alert, outcome="helped", by=people.desk)
    assert times_paged(web, wait, 1000) == []


def test_an_emergency_that_staff_type_climbs_like_any_other(people, live, web):
    on_call(people, f"json://{web.host}", after=0)
    typed = entries(name="Ada Lovelace", red_flags="yes", reason="crushing chest pain, cannot breathe")
    enter_visit(location=Location.objects.get(), version=live, entries=typed, by=people.desk)
    page()
    assert "crushing chest pain" in card(people)
    assert [request.json["title"] for request in web.received] == ["Emergency at Main office"]


def test_a_request_made_at_night_pages_nobody_until_the_desk_has_had_its_chance(
    people, patient, web, wait, time_machine
):
    save_location(location=Location.objects.get(), hours={1: (time(8), time(17))}, by=people.admin)
    save_contact(contact=Contact(name="On call"), address=f"json://{web.host}", by=people.admin)
    time_machine.move_to("2030-01-01T07:00-05:00", tick=False)
    patient.press("human")
    assert times_paged(web, wait, 4600) == [3600 + 900]


def test_an_alert_left_over_from_before_the_upgrade_climbs_only_hourly(people, patient, web, wait):
    on_call(people, f"json://{web.host}", after=0)
    patient.press("emergency")
    wait(2 * 86_400)
    import_module("staffdesk.migrations.0004_place_old_alerts").place_old_alerts(apps, None)
    assert times_paged(web, wait, 4200) == [3600]


def test_a_notice_is_emailed_once_with_its_link(people, mail, settings):
    settings.SITE_URL = "https://clinic.test"
    give_emails(people.compliance)
    notify(key="review", roles=["compliance", "admin"], text="A review is due.", link="/reviews/")
    page()
    page()
    (letter,) = mail.received
    assert letter.to == ["compliance@clinic.test"]
    assert letter.body.splitlines() == ["A review is due.", "", "https://clinic.test/reviews/"]


def test_an_address_is_checked_tested_and_never_shown_or_stored_in_clear(people, web):
    admin, url = signed_in(people.admin), "/desk/alerting/contacts/new/"
    for bad, error in (("nosuchservice://hush", "cannot use that address"), ("hush", "valid email")):
        refused = admin.post(url, {"name": "Pager", "new_address": bad}).text
        assert error in refused
        assert "hush" not in refused
    admin.post(url, {"name": "Pager", "new_address": f"json://{web.host}/hush"})
    url = f"/desk/alerting/contacts/{Contact.objects.get().pk}/"
    admin.post(url, {"name": "Night pager", "new_address": ""})
    admin.post(f"{url}test/")
    page()
    assert web.received[0].path == "/hush"
    shown = admin.get(url).text + admin.get("/desk/alerting/").text
    assert "Night pager" in shown
    assert "hush" not in shown + serializers.serialize(
        "json", [*Contact.objects.all(), *PagerMessage.objects.all()]
    )


def test_a_contact_on_the_ladder_cannot_be_removed(people, web):
    step, admin = on_call(people, f"json://{web.host}"), signed_in(people.admin)
    contact_page = f"/desk/alerting/contacts/{step.contact_id}/"
    admin.post(contact_page, {"remove": ""})
    assert "Remove that step first" in admin.get("/desk/alerting/").text
    admin.post(f"/desk/alerting/steps/{step.pk}/", {"remove": ""})
    admin.post(contact_page, {"remove": ""})
    assert not Contact.objects.exists()
