from datetime import datetime, time

import pytest

from clinic.actions.locations import save_location
from clinic.models import Holiday, Location
from clinic.queries import is_open, next_open
from intake.models import Escalation
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient

WEEKDAYS = dict.fromkeys(range(5), (time(8), time(17), time(12), time(13)))


def local(text):
    return datetime.fromisoformat(f"{text}-05:00")


@pytest.fixture
def admin(people, time_machine):
    time_machine.move_to(local("2026-12-20T09:00"))
    return signed_in(people.admin)


@pytest.mark.parametrize(
    ("instant", "open"),
    [
        ("2027-01-04T12:59+00:00", False),
        ("2027-01-04T13:00+00:00", True),
        ("2027-07-05T12:00+00:00", True),
        ("2027-01-04T22:00+00:00", False),
        ("2027-01-04T06:00+00:00", True),
        ("2027-01-04T05:15+00:00", False),
    ],
)
def test_opening_hours_are_in_the_clinics_zone_and_may_pass_midnight(people, instant, open):
    hours = {0: (time(8), time(17)), 6: (time(20), time(2), time(23, 30), time(0, 30))}
    location = save_location(location=Location.objects.get(), hours=hours, by=people.admin)
    assert is_open(location, datetime.fromisoformat(instant)) is open


@pytest.mark.parametrize(
    ("times", "error"),
    [
        ({"opens_0": "08:00"}, "Give both times for Monday."),
        ({"break_starts_0": "12:00", "break_ends_0": "13:00"}, "Give both times for Monday."),
        ({"opens_0": "08:00", "closes_0": "17:00", "break_ends_0": "13:00"}, "Monday&#x27;s break."),
        (
            {"opens_0": "08:00", "closes_0": "17:00", "break_starts_0": "12:00", "break_ends_0": "01:00"},
            "within",
        ),
    ],
)
def test_hours_that_do_not_add_up_are_refused(admin, times, error):
    assert error in admin.post("/setup/locations/new/", {"name": "Annex", **times}).text
    assert Location.objects.count() == 1


def test_a_break_is_saved_shown_again_and_can_be_taken_out(admin):
    location = Location.objects.get()
    url, day = f"/setup/locations/{location.pk}/", {"name": "Main", "opens_0": "08:00", "closes_0": "17:00"}
    admin.post(url, day | {"break_starts_0": "12:00", "break_ends_0": "13:00"})
    assert next_open(location, local("2026-12-21T12:00")) == local("2026-12-21T13:00")
    assert 'value="12:00"' in admin.get(url).text
    admin.post(url, day)
    assert is_open(location, local("2026-12-21T12:00"))


def test_a_location_with_no_hours_is_open_but_for_its_holidays(people, admin):
    main = Location.objects.get()
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    for _ in range(2):
        holiday = {
            "name": "Christmas",
            "first_day": "2026-12-24",
            "last_day": "2026-12-25",
            "closes_at": "12:00",
        }
        admin.post("/setup/holidays/new/", holiday | {"location": main.pk})
    assert is_open(main, local("2026-12-24T03:00"))
    assert next_open(main, local("2026-12-24T12:00")) == local("2026-12-26T00:00")
    assert is_open(annex, local("2026-12-25T12:00"))
    admin.post(f"/setup/holidays/{Holiday.objects.get().pk}/remove/")
    assert is_open(main, local("2026-12-25T12:00"))


@pytest.mark.parametrize(
    ("first", "last"),
    [("2026-12-25", "2026-12-24"), ("2026-01-01", ""), ("2026-12-25", "2027-12-26"), ("9999-12-31", "")],
)
def test_a_holiday_with_a_mistyped_date_is_refused(admin, first, last):
    page = admin.post("/setup/holidays/new/", {"name": "Closed", "first_day": first, "last_day": last})
    assert (page.status_code, Holiday.objects.count()) == (200, 0)


@pytest.mark.parametrize(
    ("raised", "due"),
    [
        ("2026-12-31T09:00", "2026-12-31T09:30"),
        ("2026-12-31T11:45", "2026-12-31T13:30"),
        ("2026-12-31T16:50", "2027-01-04T08:30"),
        ("2026-12-31T19:00", "2027-01-04T08:30"),
    ],
)
def test_a_callback_falls_due_when_someone_is_there_to_make_it(
    people, admin, tablet_token, time_machine, raised, due
):
    save_location(location=Location.objects.get(), hours=WEEKDAYS, by=people.admin)
    admin.post("/setup/holidays/new/", {"name": "New Year", "first_day": "2027-01-01"})
    time_machine.move_to(local(raised), tick=False)
    SessionPatient(tablet_token).press("human")
    assert Escalation.objects.get().callback_due == local(due)
