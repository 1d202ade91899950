from datetime import date, time, timedelta

import pytest
from auditlog.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clinic.actions.locations import save_location
from clinic.models import Location, Tablet
from clinic.queries import clinic_today
from compliance.actions.pauses import pause_assistant
from intake.actions.escalations import acknowledge_escalation
from intake.actions.flags import accept_flag, raise_flag
from intake.actions.retention import remove_visit_text
from intake.actions.staff_entry import enter_visit
from intake.models import Appointment, Escalation, Flag, Visit
from staffdesk.actions.drills import start_drill
from staffdesk.models import Climb, Handover, PagerMessage
from staffdesk.presenters.board import snapshot, waiting
from tests.support.clinic import add_person, signed_in
from tests.support.patient import SessionPatient, correct, entries

LISTS = ("checking_in", "waiting", "not_in_chart")


@pytest.fixture
def desk(people):
    return signed_in(people.desk)


def lists_with_someone(desk):
    board = desk.get("/desk/").context
    return [name for name in LISTS if board[name]["rows"]]


def check_in(person, name):
    return enter_visit(
        location=Location.objects.earliest("id"), version=None, entries=entries(name=name), by=person
    )


def found(desk, text):
    return sorted(
        v.patient_name for v in desk.post("/desk/visits/", {"search": text}, follow=True).context["visits"]
    )


def test_a_patient_moves_across_the_board(people, desk, live, tablet_token, wait):
    patient = SessionPatient(tablet_token).begin().answer_until("phone")
    assert lists_with_someone(desk) == ["checking_in"]
    board = desk.get("/desk/", headers={"HX-Request": "true"}).text
    assert "Testa Probewell" in board
    assert "Window seat" in board
    assert f"{round(100 * patient.last['prompt']['progress'])}%" in board

    visit = patient.answer_until().visit
    wait(7 * 60)
    assert lists_with_someone(desk) == ["waiting", "not_in_chart"]
    assert "7\xa0minutes" in desk.get("/desk/").text
    desk.post(f"/desk/visits/{visit.pk}/called-in/")
    assert lists_with_someone(desk) == ["not_in_chart"]
    desk.post(f"/desk/visits/{visit.pk}/entered/", drawn_at=f"/desk/visits/{visit.pk}/")
    assert lists_with_someone(desk) == []

    raise_flag(visit=visit, question="phone", reason="implausible")
    correct(visit, "phone", "202-555-0100", people.nurse, visit.flags.get())
    assert "Corrected since entry" in desk.get("/desk/").text
    signed_in(people.nurse).post(f"/desk/visits/{visit.pk}/entered/", drawn_at=f"/desk/visits/{visit.pk}/")
    assert lists_with_someone(desk) == []
    assert Handover.objects.get().entered_by == people.nurse


def test_search_finds_names_however_they_are_typed_and_reference_ids(people, desk, live, tablet_token):
    for name in ("José Muñoz", "Jose Munro", "Siobhán O'Neil", "李 明"):
        check_in(people.desk, name)
    reference = SessionPatient(tablet_token).begin().answer_until("reason").press("human")["reference"]
    assert found(desk, "JOSÉ") == ["Jose Munro", "José Muñoz"]
    assert found(desk, "munoz, jose") == ["José Muñoz"]
    assert found(desk, "o’neil") == ["Siobhán O'Neil"]
    assert found(desk, "李") == ["李 明"]
    assert found(desk, reference) == found(desk, reference.lower().replace("-", " ")) == ["Testa Probewell"]
    assert found(desk, "%") == found(desk, "_") == found(desk, "(.*\0") == []


def test_a_corrected_name_is_found_and_a_removed_one_is_not(people, desk):
    visit = check_in(people.desk, "Ada Lovelace")
    raise_flag(visit=visit, question="name", reason="implausible")
    correct(visit, "name", "Ada Byron", people.desk, visit.flags.get())
    assert (found(desk, "lovelace"), found(desk, "byron")) == ([], ["Ada Byron"])
    remove_visit_text([visit.pk])
    assert found(desk, "byron") == []
    assert "not_in_chart" not in lists_with_someone(desk)
    assert "Removed after the retention period" in desk.get(f"/desk/visits/{visit.pk}/").text


def test_a_visit_shows_its_appointment_and_consent_and_opening_it_is_audited(
    people, desk, live, tablet_token
):
    booked = {"patient_name": "Testa Probewell", "date_of_birth": date(1962, 3, 14), "record_number": "00417"}
    Appointment.objects.create(
        location=Location.objects.get(), day=clinic_today(), time=time(9, 30), provider="Dr Okafor", **booked
    )
    visit = SessionPatient(tablet_token).begin().answer_until().visit
    page = desk.get(f"/desk/visits/{visit.pk}/").text
    for part in ("9:30", "with Dr Okafor", "00417", "✓ Agreed", "Elm Street Clinic uses health details"):
        assert part in page
    assert 'data-copy="03/14/1962"' in page
    opening = LogEntry.objects.get(action=LogEntry.Action.ACCESS)
    assert (opening.actor, opening.object_pk) == (people.desk, str(visit.pk))


def test_staff_see_nothing_of_another_location(people, desk, live, tablet_token):
    patient = SessionPatient(tablet_token).begin().answer_until()
    reference, visit = patient.press("human")["reference"], patient.visit
    raise_flag(visit=visit, question="name", reason="implausible")
    settled = accept_flag(flag=visit.flags.get(), by=people.desk)
    raise_flag(visit=visit, question="phone", reason="implausible")
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    away = signed_in(add_person(people.admin, "away", "desk", locations=[annex]))

    for path in ("", "visits/", "visits/?not-in-chart", "flags/", "flags/history/", "callbacks/"):
        assert "Probewell" in desk.get(f"/desk/{path}").text
        assert "Probewell" not in away.get(f"/desk/{path}").text
    assert "Probewell" not in away.get(f"/desk/flags/{settled.pk}/", follow=True).text
    assert found(away, "probewell") == found(away, reference) == []
    assert not away.get("/desk/figures/").context["completion"]
    for path in ("", "chat/", "chat/since/", "summary.pdf", "bundle.json"):
        assert away.get(f"/desk/visits/{visit.pk}/{path}").status_code == 404
    for path in ("chat/", "send/", "entered/", "called-in/"):
        assert away.post(f"/desk/visits/{visit.pk}/{path}").status_code == 404


def test_the_figures_count_an_ignored_alert_and_leave_out_drills(people, live, tablet_token, time_machine):
    time_machine.move_to(timezone.now().replace(hour=16) + timedelta(days=1), tick=False)
    start_drill(location=Location.objects.get(), by=people.admin)
    for seconds, is_answered in ((10, True), (20, True), (300, False)):
        patient = SessionPatient(tablet_token).begin()
        reference = patient.press("emergency")["reference"]
        raise_flag(visit=patient.visit, question="name" if is_answered else "phone", reason="missing")
        time_machine.shift(seconds)
        if is_answered:
            acknowledge_escalation(escalation=Escalation.objects.get(reference=reference), by=people.desk)
    SessionPatient(tablet_token).begin().answer_until()

    figures = signed_in(people.desk).get("/desk/figures/").context
    (day,) = dict(figures["responses"])["Emergency"]
    assert (day["count"], day["median"], day["slowest"]) == (3, 20, 300)
    assert [(day["completed"], day["started"], day["part"]) for day in figures["completion"]] == [(1, 4, 25)]
    most_flagged = [(row["label"], row["count"]) for row in figures["most_flagged"]]
    assert most_flagged == [("Patient's name", 2), ("Phone number", 1)]


def add_rows(count, person):
    """So many patients at a tablet and as many waiting, each with every row that a list might follow."""
    tablet, now = Tablet.objects.get(), timezone.now()
    slot = Appointment.objects.create(location=tablet.location, key=count, day=clinic_today())
    common = {"source": "tablet", "tablet": tablet, "location": tablet.location, "appointment": slot}
    common |= {"patient_name": "Ada", "search_name": "ada", "started_at": now}
    typing = {"on_screen_until": now + timedelta(hours=1), "taken_over_by": person}
    here = Visit.objects.bulk_create(Visit(**common, **typing) for _ in range(count))
    done = Visit.objects.bulk_create(Visit(**common, ended_at=now, end_reason="completed") for _ in here)
    Handover.objects.bulk_create(Handover(visit=visit) for visit in done)
    flag = {"question": "name", "reason": "missing", "raised_at": now, "asked_by": person}
    Flag.objects.bulk_create(Flag(visit=visit, **flag) for visit in here)
    Flag.objects.bulk_create(Flag(visit=visit, **flag, settled_by=person, settled_at=now) for visit in done)
    taken = {"status": "acknowledged", "acknowledged_by": person, "acknowledged_at": now, "raised_at": now}
    alerts = Escalation.objects.bulk_create(
        Escalation(visit=v, reference=v.pk.hex[:16], kind="human", callback=True, callback_due=now, **taken)
        for v in here
    )
    climbs = Climb.objects.bulk_create(Climb(escalation=alert, all_staff=True, at=now) for alert in alerts)
    PagerMessage.objects.bulk_create(PagerMessage(key=climb.pk, climb=climb) for climb in climbs)


def test_the_board_and_the_queues_take_as_many_queries_at_1000_rows_as_at_10(people, desk, tablet_token):
    paths = ("", "flags/", "flags/history/", "callbacks/", "visits/", "visits/?not-in-chart", "figures/")
    readings = {path: lambda path=path: desk.get(f"/desk/{path}").status_code == 200 for path in paths}
    readings |= {"search": lambda: found(desk, "ada"), "socket": lambda: snapshot(people.desk)["alerts"]}

    def queries(read):
        with CaptureQueriesContext(connection) as captured:
            assert read()
        # On a slow machine the idle clock is saved at some point, in a savepoint.
        return sum(query["sql"].startswith("SELECT") for query in captured)

    add_rows(10, people.desk)
    at_ten = {name: queries(read) for name, read in readings.items()}
    add_rows(990, people.desk)
    assert {name: queries(read) for name, read in readings.items()} == at_ten
    assert [desk.get("/desk/").context[name]["count"] for name in LISTS] == [1000] * 3
    assert desk.get("/desk/flags/").context["page"].paginator.count == 1000


@pytest.mark.parametrize(("stops_at", "reason"), [("review", "idle"), ("who", "patient_left")])
def test_someone_who_gave_a_name_and_walked_away_is_waiting_until_known_to_have_left(
    people, desk, live, tablet_token, stops_at, reason
):
    SessionPatient(tablet_token).begin().send(type="leave")
    patient = SessionPatient(tablet_token).begin().answer_until(stops_at)
    patient.send(type="leave", reason=reason)
    assert [visit.patient_name for visit in waiting(people.desk)] == ["Testa Probewell"]
    assert "Did not finish" in desk.get("/desk/").text
    desk.post(f"/desk/visits/{patient.visit.pk}/left/")
    assert not waiting(people.desk)
    assert Handover.objects.get().called_in_at is None


def test_starting_over_is_one_patient_and_a_namesake_is_another(people, live, tablet_token):
    patient = SessionPatient(tablet_token)
    patient.begin().answer_until("reason", date_of_birth="March 15 1940")
    patient.begin().answer_until("who")
    patient.begin().answer_until("reason")
    patient.begin().answer_until()
    assert [(visit.date_of_birth.year, visit.end_reason) for visit in waiting(people.desk)] == [
        (1940, "replaced"),
        (1962, "completed"),
    ]


def test_a_search_ignores_apostrophes_and_leaves_no_name_in_its_address(people, desk):
    enter_visit(
        location=Location.objects.get(), version=None, entries=entries(name="Pat O’Brien-Lee"), by=people.desk
    )
    assert found(desk, "obrien") == found(desk, "o'brien lee") == ["Pat O’Brien-Lee"]
    address = desk.post("/desk/visits/", {"search": "obrien"}).url
    assert ("obrien" in address, len(desk.get(address).context["visits"])) == (False, 1)
    assert "search" not in signed_in(people.nurse).get(address).context


def test_calling_in_and_entering_can_be_undone_and_a_safety_flag_comes_first(people, desk):
    visit = enter_visit(
        location=Location.objects.get(), version=None, entries=entries(name="Pat Lee"), by=people.desk
    )
    page = f"/desk/visits/{visit.pk}/"
    assert "Pat Lee was called in" in desk.post(f"{page}called-in/", follow=True).text
    desk.post(f"{page}still-waiting/")
    assert lists_with_someone(desk) == ["waiting", "not_in_chart"]
    desk.post(f"{page}entered/", drawn_at=page)
    assert lists_with_someone(desk) == ["waiting"]
    desk.post(f"{page}not-entered/")
    raise_flag(visit=visit, question="allergies", reason="medicine_is_allergy")
    assert "safety flags first" in desk.post(f"{page}entered/", drawn_at=page, follow=True).text
    assert lists_with_someone(desk) == ["waiting", "not_in_chart"]


def test_an_open_desk_learns_that_the_assistant_is_launched_or_paused(people, request):
    def refreshed():
        return signed_in(people.desk).get("/desk/", headers={"HX-Request": "true"}).text

    assert "No script has been launched" in refreshed()
    request.getfixturevalue("live")
    assert "tablets send patients to you" not in refreshed()
    pause_assistant(by=people.admin)
    assert "The assistant is paused" in refreshed()
