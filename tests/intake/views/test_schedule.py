"""Importing through the pages: a later copy of a list, several locations, questions, undo and matching."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from clinic.models import Location
from clinic.queries import clinic_today
from intake.models import Appointment, ScheduleImport
from tests.support.clinic import add_person, signed_in
from tests.support.forms import form_at, form_in
from tests.support.patient import SessionPatient, open_flags

HEADINGS = "Name,DOB,Time,MRN,Provider"
JON, ANN, BO = (
    '"Smith, Jon",1950-01-20,9:00,1,Chen',
    "Ann Lee,1962-03-14,9:30,2,Chen",
    "Bo Ray,1970-05-21,10:00,3,Okafor",
)


@pytest.fixture
def desk(people):
    return signed_in(people.desk)


def preview(desk, *lines, url="/schedule/import/"):
    return form_at(desk, url).send(file=SimpleUploadedFile("day.csv", "\n".join(lines).encode()))


def load(desk, *lines, url="/schedule/import/", **choices):
    return form_in(desk, preview(desk, *lines, url=url)).send(follow=True, **choices, **{"import": ""})


def booked(*fields):
    rows = Appointment.objects.filter(removed=False, cancelled=False)
    return [
        " ".join(map(str, row)) for row in rows.values_list(*fields or ("patient_name", "time", "provider"))
    ]


def undo(desk, number):
    return desk.post(
        reverse("undo_import", args=[ScheduleImport.objects.order_by("id")[number].pk]), follow=True
    ).text


def test_a_later_copy_mends_moves_and_removes_and_can_be_undone(desk):
    load(desk, HEADINGS, JON, ANN, BO)
    first, ids = booked(), booked("id")
    later = [
        HEADINGS,
        JON.replace("Jon", "John"),
        "Ann Lee,1962-03-14,2:15,2,Diaz",
        "Cy New,1980-01-30,3:00,4,Chen",
    ]
    assert "1 booked appointment has left this list" in preview(desk, *later).text
    assert "New: 1. Changed: 2. Removed: 1." in load(desk, *later).text
    assert booked() == ["John Smith 09:00:00 Chen", "Ann Lee 14:15:00 Diaz", "Cy New 15:00:00 Chen"]
    assert booked("id")[:2] == ids[:2]
    assert "New: 0. Changed: 0. Removed: 0." in load(desk, *later).text
    assert "Undo that one first" in undo(desk, 1)
    for number in (2, 1):
        undo(desk, number)
    assert booked() == first
    undo(desk, 0)
    assert not Appointment.objects.exists()


def test_one_providers_list_leaves_anothers_alone(desk):
    load(desk, HEADINGS, JON, ANN, "Di Poe,1990-01-30,11:00,5,Chen")
    load(desk, HEADINGS, BO, "Ann Lee,1962-03-14,11:00,2,Okafor")
    load(desk, HEADINGS, JON, ANN)
    assert booked("patient_name", "provider") == [
        "Jon Smith Chen",
        "Ann Lee Chen",
        "Bo Ray Okafor",
        "Ann Lee Okafor",
    ]
    load(desk, HEADINGS, JON, keep_missing="on")
    assert len(booked()) == 4


def day_of(provider, count=3, day="2031-01-07"):
    return [
        f"Pat {provider}{n},1950-01-2{n},1{n}:00 AM,{provider}{n},{provider},{day}".replace(
            "12:00 AM", "12:00"
        )
        for n in range(count)
    ]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        pytest.param(
            day_of("Chen") + day_of("Diaz"), day_of("Chen"), 6, id="one provider after the whole clinic"
        ),
        pytest.param(day_of("Chen"), [day_of("Chen")[0].replace(",Chen,", ",Lab,")], 3, id="a lab's list"),
        pytest.param(
            day_of("Chen", 2),
            [day_of("Chen")[1].replace("11:00 AM", "3:00").replace(",Chen,", ",Diaz,")],
            3,
            id="a second appointment",
        ),
        pytest.param(
            day_of("Chen"),
            [row.replace(",Chen,", ",Dr. Chen,") for row in day_of("Chen")[:2]],
            2,
            id="a provider renamed",
        ),
        pytest.param(
            [row for day in (6, 7, 8) for row in day_of("Chen", 1, f"2031-01-0{day}")],
            day_of("Chen", 1, "2031-01-06") + day_of("Chen", 1, "2031-01-08"),
            3,
            id="a day between",
        ),
        pytest.param(
            day_of("Chen"),
            [row.replace("1950-01-22", "########") for row in day_of("Chen")],
            3,
            id="an unreadable row",
        ),
        pytest.param(
            ["Ann Lee,2015-01-20,9:00,77,Chen,2031-01-07"],
            ["Bo Lee,2018-05-21,9:00,77,Chen,2031-01-07"],
            2,
            id="a family's account",
        ),
    ],
)
def test_a_file_removes_nobody_whom_it_is_not_about(desk, first, second, count):
    for rows in (first, second):
        load(desk, f"{HEADINGS},Date", *rows)
    assert len(booked()) == count


def test_no_removal_happens_unseen_and_one_by_staff_stands(desk):
    load(desk, HEADINGS, JON, ANN)
    elsewhen = form_in(desk, preview(desk, HEADINGS, JON, url="/schedule/import/?day=2031-01-07"))
    assert "has left this list" in elsewhen.send(day=clinic_today(), **{"import": ""}).text
    desk.post(reverse("remove_appointment", args=[Appointment.objects.first().pk]))
    load(desk, HEADINGS, JON, ANN)
    assert booked("patient_name") == ["Ann Lee"]


def test_an_id_never_merges_two_patients_or_a_series_and_follows_a_move(desk):
    headings = "Appt ID,Name,DOB,Date,MRN"
    rounded = [
        "1.23457E+11,Ann Lee,1962-03-14,2031-01-07,9.1E+12",
        "1.23457E+11,Bo Ray,1970-05-21,2031-01-07,9.1E+12",
    ]
    series = [f"771,Mira Hall,1962-03-19,2031-01-{day:02},7" for day in (7, 14, 21)]
    for _ in range(2):
        load(desk, headings, *rounded, *series, "5,Cy Cole,1980-01-30,2031-01-07,8")
        assert len(booked()) == 6
    assert booked("record_number")[:2] == ["", ""]
    load(desk, headings, "5,Cy Cole,1980-01-30,2031-02-03,8")
    load(desk, headings, "5,Di Poe,1991-02-27,2031-02-03,9")
    assert booked("patient_name", "day")[-2:] == ["Cy Cole 2031-02-03", "Di Poe 2031-02-03"]
    assert len(booked()) == 7


def test_doubts_are_asked_once_and_one_file_covers_several_locations(people, desk):
    north = Location.objects.create(name="North")
    rows = ["Name,Site,Status", "Al Li,main office,In X-Ray", "Bo Li,N-2,Bumped", "Cy Li,Lab,Booked"]
    page = load(desk, *rows)
    assert not Appointment.objects.exists()
    meant = {"In X-Ray": "booked", "Bumped": "cancelled", "N-2": north.pk, "Lab": "none"}
    answers = {
        field.name: meant[field.label.split("“")[1].split("”")[0]] for field in page.context["questions"]
    }
    form_in(desk, form_in(desk, page).send(**answers)).send(**{"import": ""})
    load(signed_in(people.nurse), "Patient,Status,Location", "Di Li,In X-Ray,N-2")
    assert list(Appointment.objects.values_list("patient_name", "location__name", "cancelled")) == [
        ("Al Li", "Main office", False),
        ("Bo Li", "North", True),
        ("Di Li", "North", False),
    ]
    elsewhere = signed_in(add_person(people.admin, "northerner", "desk", locations=[north]))
    assert "Which location is “main office”" in load(elsewhere, *rows).text
    assert (
        elsewhere.post(
            reverse("undo_import", args=[ScheduleImport.objects.last().pk]), follow=True
        ).status_code
        == 200
    )
    assert Appointment.objects.count() == 3


def test_an_import_lands_at_the_location_whose_page_it_began_on(desk):
    north = Location.objects.create(name="North")
    url = f"/schedule/import/?location={north.pk}&day=2031-01-07"
    assert (
        url.replace("&", "&amp;") in desk.get("/schedule/", {"location": north.pk, "day": "2031-01-07"}).text
    )
    load(desk, HEADINGS, JON, url=url)
    assert booked("location__name", "day") == ["North 2031-01-07"]


def test_the_preview_stores_nothing_and_the_chosen_columns_are_remembered(people, desk):
    odd = "Who,Natal day\n<b>Ada</b> Lovelace,12/30/1965\n"
    assert "Choose the column" in load(desk, odd).text
    assert not Appointment.objects.exists()
    assert "&lt;b&gt;Ada" in load(desk, odd, column_name=0, column_date_of_birth=1).text
    load(signed_in(people.nurse), odd.replace("<b>Ada</b> Lovelace", "Grace Hopper"))
    assert Appointment.objects.filter(date_of_birth="1965-12-30").count() == 2


@pytest.fixture
def patient(live, tablet_token):
    return SessionPatient(tablet_token)


def test_a_visit_is_matched_to_an_import_that_comes_after_it(desk, patient):
    load(desk, HEADINGS, JON)
    visit = patient.begin().answer_until(name="Ann Lee").visit
    assert open_flags(visit) == {("name", "not_on_schedule")}
    load(desk, HEADINGS, JON, ANN)
    assert (patient.visit.appointment.record_number, open_flags(visit)) == ("2", set())
    load(desk, HEADINGS, JON)
    assert "Ann Lee" in booked("patient_name"), "She has come, though the list of those expected lacks her."


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ('"Dunmore Jr., Silas",,10:00,81,', "Silas Dunmore"),
        ("William Tate,1962-03-14,10:00,81,", "Bill Tate"),
        ("강민수,1962-03-14,10:00,81,", "김민수"),
    ],
)
def test_a_doubtful_match_is_left_to_staff_and_their_pick_stands(people, desk, patient, row, name):
    load(desk, HEADINGS, row)
    visit = patient.begin().answer_until(name=name).visit
    assert not visit.appointment
    assert {reason for _, reason in open_flags(visit)} & {"differs_from_schedule", "not_on_schedule"}
    form_at(desk, reverse("pick_appointment", args=[visit.pk])).send(appointment=Appointment.objects.get().pk)
    load(desk, HEADINGS, row, JON)
    assert (patient.visit.appointment.record_number, patient.visit.matched_by) == ("81", people.desk)
    assert not {reason for _, reason in open_flags(visit)} & {"differs_from_schedule", "not_on_schedule"}


def test_picking_another_persons_appointment_takes_a_tick(desk, patient):
    load(desk, HEADINGS, JON, ANN)
    patient.begin().answer_until(name="Ann Lee")
    visit = patient.begin().answer_until(name="Eva Lee").visit
    jon, ann = Appointment.objects.all()
    url = reverse("pick_appointment", args=[visit.pk])
    assert "Another visit has that" in form_at(desk, url).send(appointment=ann.pk).text
    assert "dates of birth differ" in form_at(desk, url).send(appointment=jon.pk).text
    assert not patient.visit.appointment
    form_at(desk, url).send(appointment=jon.pk, is_sure="on")
    assert patient.visit.appointment == jon


@pytest.mark.parametrize(("typed", "matches"), [("林美华", True), ("美华 林", True), ("林华美", False)])
def test_a_chinese_name_is_family_first_and_matches_in_either_order(desk, patient, typed, matches):
    load(desk, "First name,Last name,DOB,Time", "美华,林,1962-03-14,9.3")
    assert booked("patient_name", "time") == ["林美华 09:30:00"]
    assert bool(patient.begin().answer_until(name=typed).visit.appointment) == matches


def test_an_appointment_moves_between_the_importers_own_locations(people, desk):
    main, north = Location.objects.get(), Location.objects.create(name="North")
    at_north = f"/schedule/import/?location={north.pk}"
    load(desk, HEADINGS, JON, ANN, url=f"/schedule/import/?location={main.pk}")
    load(desk, HEADINGS, JON, url=at_north)
    assert booked("patient_name", "location") == [f"Jon Smith {north.pk}", f"Ann Lee {main.pk}"]
    undo(desk, 1)
    assert booked("location") == [str(main.pk)] * 2
    load(signed_in(add_person(people.admin, "northerner", "desk", locations=[north])), HEADINGS, ANN)
    assert main.appointments.filter(removed=False).count() == 2


def test_an_id_that_another_location_also_uses_still_follows_its_appointment_to_a_new_day(desk):
    main, north = Location.objects.get(), Location.objects.create(name="North")
    for place, row, day in [(north, ANN, 20), (main, JON, 20), (main, JON, 21)]:
        url = f"/schedule/import/?location={place.pk}"
        load(desk, f"{HEADINGS},Appointment ID,Date", f"{row},7,2031-01-{day}", url=url)
    assert booked("patient_name", "day") == ["Ann Lee 2031-01-20", "Jon Smith 2031-01-21"]


def test_starting_over_keeps_the_first_of_two_appointments(desk, patient):
    load(desk, HEADINGS, ANN, ANN.replace("9:30", "2:00"))
    patient.begin().answer_until("reason", name="Ann Lee")
    assert f"{patient.begin().answer_until(name='Ann Lee').visit.appointment.time}" == "09:30:00"


def test_leaving_after_a_name_raises_no_flag_and_can_be_cleared(desk, patient):
    load(desk, HEADINGS, ANN)
    visit = patient.begin().answer_until("date_of_birth", name="Ann Lee").visit
    patient.start()
    assert not open_flags(visit)
    page = reverse("visit", args=[visit.pk])
    desk.post(reverse("mark_entered", args=[visit.pk]), {"nothing": ""}, drawn_at=page)
    assert desk.get("/desk/").context["not_in_chart"]["count"] == 0
    assert "Nothing to enter</span>" in desk.get(page).text
