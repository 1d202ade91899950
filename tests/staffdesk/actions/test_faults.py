from datetime import time, timedelta

import pytest

from clinic.actions.duty import note_tablets_alive, stay_on_duty
from clinic.actions.locations import add_holiday, save_location
from clinic.actions.password_resets import ask_for_reset
from clinic.actions.tablets import add_paired_tablet
from clinic.models import Holiday, Location, Person, Tablet
from clinic.queries import clinic_today
from evals.actions.runs import run_now
from staffdesk.actions.drills import start_drill
from staffdesk.actions.faults import GRACE, PROCESSES, look_for_faults, note_heartbeat, report_crash
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact, Fault
from staffdesk.presenters.board import alarm_snapshot, snapshot
from tests.support.clinic import signed_in
from tests.support.paging import page
from tests.support.patient import SessionPatient
from tests.support.server import Desk
from waitroom.monitoring.vitals import delays


@pytest.fixture
def run(people, tablet_token, wait):
    """Runs a clinic with no opening hours for so many seconds, with everything working but what is named."""

    def run_for(seconds, without=()):
        for _ in range(seconds // 10):
            for process in PROCESSES.keys() - set(without):
                note_heartbeat(process)
            if "desk" not in without:
                stay_on_duty(person=people.desk, channel="desk")
            if "tablet" not in without:
                note_tablets_alive(ids=Tablet.objects.values_list("pk"))
            look_for_faults(delays)
            page()
            wait(10)

    run_for(10)
    return run_for


def shown_to_admin(people):
    return [fault["text"] for fault in alarm_snapshot(people.admin, at_the_desk=False)["faults"]]


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("desk", "No desk is on duty at Main office"),
        ("tablet", "Window seat at Main office has gone quiet"),
        ("web", "web server has stopped"),
        ("runs", "test worker has stopped"),
        ("paging", "paging worker has stopped"),
        ("worker", "background worker has stopped"),
        ("beat", "scheduler has stopped"),
    ],
)
def test_a_lasting_failure_is_raised_once_and_clears_when_mended(people, run, web, part, words):
    save_contact(contact=Contact(name="On call"), address=f"json://{web.host}", by=people.admin)
    run(60, without=[part])
    run(200)
    assert not Fault.objects.exists()

    run(300, without=[part])
    for told in (shown_to_admin(people), [n.text for n in people.admin.notices.all()]):
        assert [words in text for text in told] == [True]
    assert [words in request.json["message"] for request in web.received] == [True]
    run(10)
    assert shown_to_admin(people) == []
    assert Fault.objects.get().cleared_at


@pytest.fixture
def on_call(people, web):
    save_contact(contact=Contact(name="On call"), address=f"json://{web.host}", by=people.admin)
    return lambda: [request.json["message"] for request in web.received]


def test_an_empty_desk_and_a_sleeping_tablet_are_no_fault_on_a_holiday(people, run):
    days = {"first_day": clinic_today(), "last_day": clinic_today() + timedelta(days=1)}
    add_holiday(holiday=Holiday(name="New Year", **days), by=people.admin)
    run(300, without=["desk", "tablet"])
    assert not Fault.objects.exists()


@pytest.mark.parametrize("without", [("desk", "tablet"), ("tablet",)])
def test_one_dark_building_is_one_page(people, run, on_call, without):
    for n in range(10):
        add_paired_tablet(name=f"Seat {n}", location=Location.objects.get())
    run(10)
    for _ in range(10):
        run(60, without=without)
        pages = on_call()
    assert len(pages) == people.admin.notices.count() == 1
    assert ("11 of its tablets" if "desk" in without else "10 more") in pages[0]


def test_a_building_that_is_dark_all_day_is_not_paged_about_again_after_lunch(
    people, run, on_call, time_machine
):
    hours = dict.fromkeys(range(7), (time(8), time(17), time(12), time(13)))
    save_location(location=Location.objects.get(), hours=hours, by=people.admin)
    counts = []
    for when in ("01T07:00", "01T08:00", "01T12:10", "01T13:00", "01T17:00", "02T08:00"):
        time_machine.move_to(f"2030-01-{when}-05:00", tick=False)
        run(200, without=["desk", "tablet"])
        counts.append(len(on_call()))
    assert counts == [0, 1, 1, 1, 1, 2]


def test_a_lunch_break_is_no_fault(people, run, time_machine):
    hours = dict.fromkeys(range(7), (time(8), time(17), time(12), time(13)))
    save_location(location=Location.objects.get(), hours=hours, by=people.admin)
    time_machine.move_to("2030-01-01T12:00-05:00", tick=False)
    run(300, without=["desk"])
    assert not Fault.objects.exists()


def test_a_channel_that_takes_nothing_is_a_fault_that_the_others_hear_of(people, run, mail, on_call):
    Person.objects.filter(pk=people.nurse.pk).update(email="nurse@clinic.test")
    mail.refuses.add("nurse@clinic.test")
    start_drill(location=Location.objects.get(), by=people.admin)
    run(80)
    assert ["Emails are not getting through" in text for text in shown_to_admin(people)] == [True]
    assert "Emails are not getting through" in on_call()[-1]
    mail.refuses.clear()
    run(100)
    assert shown_to_admin(people) == []


@pytest.mark.parametrize(("refused", "is_fault"), [(1, False), (2, True)])
def test_mail_is_at_fault_when_it_reaches_nobody_and_not_for_one_bad_address(
    people, run, mail, refused, is_fault
):
    for n, person in enumerate((people.desk, people.nurse)):
        Person.objects.filter(pk=person.pk).update(email=f"{n}@clinic.test")
    mail.unknown |= {f"{n}@clinic.test" for n in range(refused)}
    start_drill(location=Location.objects.get(), by=people.admin)
    run(100)
    assert len(shown_to_admin(people)) == is_fault


def test_a_server_that_crashes_over_and_over_is_one_page_a_quarter_of_an_hour(on_call, wait):
    for _ in range(20):
        report_crash()
        page()
        wait(60)
    assert len(on_call()) == 2


def test_work_that_waits_too_long_is_a_fault_though_its_worker_is_running(
    people, live, tablet_token, run, wait
):
    ask_for_reset(username="desk", network="here")
    SessionPatient(tablet_token).begin().send(type="leave")
    run_now(number=None, by=people.admin)
    run(50)
    assert shown_to_admin(people) == []
    run(100)
    assert sorted(Fault.objects.exclude(raised_at=None).values_list("key", flat=True)) == [
        "delay.judging",
        "delay.resets",
    ]
    wait(1800)
    run(80)
    assert "A test run has waited half an hour to start." in shown_to_admin(people)


def test_silencing_a_fault_stops_the_sound_and_leaves_the_words(people, run):
    run(120, without=["beat"])
    assert [fault["sounds"] for fault in snapshot(people.desk)["faults"]] == [True]
    signed_in(people.desk).post("/desk/faults/silence/")
    assert [fault["sounds"] for fault in snapshot(people.desk)["faults"]] == [False]


def test_the_web_process_notices_by_itself_that_nothing_else_is_running(server, people, monkeypatch):
    monkeypatch.setitem(GRACE, Fault.Kind.PROCESS, timedelta())
    Desk(server, people.desk).sees(lambda board: len(board["faults"]) == len(PROCESSES) - 1)


def test_with_no_desk_listening_the_patient_is_sent_for_help_in_person(people, live, tablet_token, wait):
    stay_on_duty(person=people.desk, channel="desk")
    assert (
        "I have alerted the clinic staff" in SessionPatient(tablet_token).begin().press("emergency")["text"]
    )
    wait(16)
    assert "Get help in person now" in SessionPatient(tablet_token).begin().press("emergency")["text"]
