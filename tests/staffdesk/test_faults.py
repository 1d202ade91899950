from datetime import time, timedelta

import pytest

from clinic.actions.duty import hear_from_tablets, stay_on_duty
from clinic.actions.places import save_location
from clinic.models import Location, Tablet
from staffdesk.actions.faults import GRACE, PROCESSES, look_for_faults, note_heartbeat
from staffdesk.actions.setup import save_contact
from staffdesk.board import alarm_snapshot, snapshot
from staffdesk.models import Contact, Fault
from tests.support.clinic import signed_in
from tests.support.paging import page
from tests.support.patient import LinePatient
from tests.support.server import Desk

ALWAYS = {day: (time(), time()) for day in range(7)}


@pytest.fixture
def run(people, tablet_token, wait):
    """Runs an open clinic for so many seconds, with everything working but what is named."""
    save_location(location=Location.objects.get(), hours=ALWAYS, by=people.admin)

    def run_for(seconds, without=()):
        for _ in range(seconds // 10):
            for process in PROCESSES.keys() - set(without):
                note_heartbeat(process)
            if "desk" not in without:
                stay_on_duty(person=people.desk, channel="desk")
            if "tablet" not in without:
                hear_from_tablets(ids=[Tablet.objects.get().pk])
            look_for_faults()
            wait(10)

    run_for(10)
    return run_for


def shown_to_admin(people):
    return [fault["text"] for fault in alarm_snapshot(people.admin, at_the_desk=False)["faults"]]


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("desk", "No desk is listening at Main office"),
        ("tablet", "Window seat at Main office has gone quiet"),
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
    page()
    for told in (shown_to_admin(people), [n.text for n in people.admin.notices.all()]):
        assert [words in text for text in told] == [True]
    assert [words in request.json["message"] for request in web.received] == [True]
    run(10)
    assert shown_to_admin(people) == []
    assert Fault.objects.get().cleared_at


def test_an_empty_desk_and_a_sleeping_tablet_are_no_fault_while_closed(people, run):
    save_location(location=Location.objects.get(), hours={}, by=people.admin)
    run(300, without=["desk", "tablet"])
    assert not Fault.objects.exists()
    assert "No opening hours are set for Main office" in signed_in(people.admin).get("/desk/alerting/").text


def test_silencing_a_fault_stops_the_sound_and_leaves_the_words(people, run):
    run(120, without=["beat"])
    assert [fault["sounds"] for fault in snapshot(people.desk)["faults"]] == [True]
    signed_in(people.desk).post("/desk/faults/silence/")
    assert [fault["sounds"] for fault in snapshot(people.desk)["faults"]] == [False]


def test_the_web_process_notices_by_itself_that_nothing_else_is_running(server, people, monkeypatch):
    monkeypatch.setitem(GRACE, Fault.Kind.PROCESS, timedelta())
    Desk(server, people.desk).sees(lambda board: len(board["faults"]) == len(PROCESSES))


def test_with_no_desk_listening_the_patient_is_sent_for_help_in_person(people, live, tablet_token, wait):
    stay_on_duty(person=people.desk, channel="desk")
    assert "I have alerted the clinic staff" in LinePatient(tablet_token).begin().press("emergency")["text"]
    wait(16)
    assert "Get help in person now" in LinePatient(tablet_token).begin().press("emergency")["text"]
