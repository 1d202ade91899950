from datetime import date, datetime, time
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from intake.schedule.dates import read_day, read_time
from intake.schedule.rows import Settings, read_schedule
from intake.schedule.sheets import BadSchedule, guess_columns, heading_row, read_grid

DAY = date(2027, 3, 4)
CLEAN = """\
Appt Date,Time,Patient Name,DOB,MRN,Status
03/04/2027,9:00 AM,"Muñoz Peña, José",05/17/1980,00123,Booked
03/04/2027,1:30 PM,Ann O'Neil,01/02/1948,00456,Cancelled
"""


def read(content, **options):
    grid = read_grid(content.encode() if isinstance(content, str) else content)
    columns = guess_columns(grid[heading_row(grid)[0]])
    return read_schedule(
        grid, Settings(columns, DAY, 1, {1: "Main", 2: "North"}, ZoneInfo("America/Chicago"), **options)
    )


def workbook(stray=None):
    book, saved = Workbook(), BytesIO()
    book.active.append(["Printed by the front desk"])
    sheet = book.create_sheet()
    sheet.append(["Daily schedule"])
    sheet.append([None, "Appt Date", "Time", "Patient Name", "DOB", "MRN", "Status"])
    sheet.append([None, DAY, time(9), "Muñoz Peña, José", date(1980, 5, 17), "00123", "Booked"])
    sheet.append(
        [
            None,
            DAY,
            datetime.fromisoformat("2027-03-04 13:30"),
            "Ann O'Neil",
            date(1948, 1, 2),
            "00456",
            "Canceled",
        ]
    )
    if stray:
        sheet[stray] = "x"
    book.save(saved)
    return saved.getvalue()


def test_a_clean_file():
    first, second = read(CLEAN).slots
    assert (first.patient_name, first.date_of_birth, first.record_number) == (
        "José Muñoz Peña",
        date(1980, 5, 17),
        "00123",
    )
    assert (second.day, second.time, second.cancelled, first.cancelled) == (DAY, time(13, 30), True, False)


SAVED_AS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").replace("\t J", ", J").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark on Windows-1252": b"\xef\xbb\xbf" + CLEAN.encode("cp1252"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("; J", ", J"),
    "title and blank rows": "Elm Street Clinic,,\nSchedule, March\n\n"
    + CLEAN.replace("Booked\n", "Booked\n,,,,,\n"),
    "headings on each page": CLEAN.replace("Booked\n", "Booked\n" + CLEAN.splitlines()[0] + "\n"),
    "two-digit years": CLEAN.replace("/2027", "/27").replace("/19", "/"),
    "day first": CLEAN.replace("03/04/", "04.03.").replace("05/17/", "17.05.").replace("01/02/", "02.01."),
    "protected zeros": CLEAN.replace("00123", '="00123"'),
    "xlsx": workbook(),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_file_as_it_is_really_saved_reads_like_the_clean_one(saved_as):
    assert read(SAVED_AS[saved_as]) == read(CLEAN)


@pytest.mark.parametrize(
    "text", ["1948-01-02", "1/2/48", "Jan 2, 1948", "02-Jan-48", "19480102", "01021948", "17534"]
)
def test_dates_of_birth(text):
    assert read_day(text, day_first=False, latest=DAY) == date(1948, 1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "13:30",
        "1:30pm",
        "1330",
        "13.30",
        "1:30 PM - 2:00 PM",
        "1:30-2:00 PM",
        "1:30-2pm",
        "1:30 p.m.",
        "1:30p",
        "0.5625",
        "3/4/2027 13:30:00",
    ],
)
def test_times(text):
    assert read_time(text).time == time(13, 30)


def test_a_bad_row_is_reported_by_number_and_loses_no_others():
    bad = [
        "03/04/2027,2 PM,Bo Li,02/30/1990,7,",
        "03/04/2027,2 PM,,1/1/1990,8,",
        "03/04/2027,2 PM,Li, Bo,1/1/1990,9,Booked",
    ]
    schedule = read("Title\n" + CLEAN.replace("Booked\n", "\n".join(["Booked", *bad, ""])))
    assert schedule.slots == read(CLEAN).slots
    assert [problem[:6] for problem in schedule.problems] == ["Row 4:", "Row 5:", "Row 6:"]
    assert "02/30/1990" in schedule.problems[0]


def test_dates_that_could_be_read_either_way_are_never_guessed():
    doubtful = CLEAN.replace("05/17/", "05/07/")
    with pytest.raises(BadSchedule, match="month first or day first"):
        read(doubtful)
    assert read(doubtful, day_first=True).slots[0].date_of_birth == date(1980, 7, 5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (bytes(range(256)) * 9, "neither a CSV nor"),
        (b"PK\x03\x04 broken", "workbook cannot be read"),
        (b"Name,DOB\n" + b"A B,1/1/1990\n" * 10_001, "over 10,000 rows"),
        (b"x" * 5_000_001, "over 5 MB"),
    ],
    ids=["empty", "binary", "broken", "long", "large"],
)
def test_an_unreadable_file_names_its_cause(content, cause):
    with pytest.raises(BadSchedule, match=cause):
        read_grid(content)


@pytest.mark.parametrize(
    "name", ["甫敬痴毒甫敬痴毒甫敬痴", "김민수", "Nguyễn Thị Ả", "محمد علي", "Zoë Ørsted"]
)
def test_utf_8_is_never_taken_for_anything_else(name):
    assert read(CLEAN.replace("Ann O'Neil", name)).slots[1].patient_name == name


def test_a_stray_cell_in_the_last_row_loses_nothing():
    schedule = read(workbook(stray="Z1048576"))
    assert (schedule.slots, schedule.problems) == (
        read(CLEAN).slots,
        ["Row 1048576: it has only one cell filled."],
    )


def times(*cells, **options):
    schedule = read(
        "Name,Time\n" + "\n".join(f"Ann Lee{n},{cell}" for n, cell in enumerate(cells)), **options
    )
    return [f"{slot.time:%H:%M}" for slot in schedule.slots], [
        one.text[:19] for one in schedule.questions.values()
    ]


def test_a_time_with_no_am_or_pm_is_never_silently_at_night():
    assert times("9:00", "12:15", "1:15", "11:30-12:15 PM", "4:45 AM") == (
        ["09:00", "12:15", "13:15", "11:30", "04:45"],
        [],
    )
    assert times("07:30", "6:45", "15:00") == (["07:30", "06:45", "15:00"], [])
    assert times("7:30", "2:15")[1] == ["Is a time from 7:00"]
    assert times("02:15")[1] == times("2:15", "14:00")[1] == ["Is a time from 2:00"]
    (key,) = read("Name,Time\nAnn Lee,7:30").questions
    assert times("7:30", answers={key: "pm"})[0] == ["19:30"]


@pytest.mark.parametrize(
    "columns",
    [
        "Start Time\nAl Li,2027-01-06T00:30:00Z",
        "Start Time\nAl Li,2027-01-05T19:30:00-05:00",
        "Date\nAl Li,2027-01-06 00:30 UTC",
        "Date,Time\nAl Li,2027-01-05,7:30 PM EST",
        "Date\nAl Li,Tue Jan 05 2027 19:30:00 GMT-0500 (Eastern Standard Time)",
        "Date\nAl Li,2027-01-05 7:30 PM UTC-05:00",
        "Date\nAl Li,2027-01-05 19:30:00 -05:00",
        "Date\nAl Li,2027-01-05 6:30-7:00 PM",
        "Time\nAl Li,2027-01-05 18:30-19:00",
        "pc_eventDate,pc_startTime\nAl Li,2027-01-05,18:30:00",
    ],
)
def test_an_evening_in_chicago_stays_on_its_day(columns):
    (slot,) = read(f"Name,{columns}").slots
    assert (slot.day, slot.time) == (date(2027, 1, 5), time(18, 30))


def test_dates_under_a_strange_heading_are_asked_about():
    (question,) = read("Name,Booked for,Time\nAl Li,2027-01-05,9:00").questions.values()
    assert "“Booked for” holds dates" in question.text


@pytest.mark.parametrize(
    "name", ['"Dunmore Jr., Silas"', '"Dunmore, Jr., Silas"', '"Silas Dunmore, Jr."', '"Dunmore, Silas, Jr."']
)
def test_a_suffix_goes_last(name):
    assert read(f"Name,Time\n{name},9:00").slots[0].patient_name == "Silas Dunmore Jr."


def test_a_status_is_known_exactly_or_asked_about():
    known = {
        "CXL": True,
        "NS": True,
        "No asistió": True,
        "Anulada": True,
        "No-Show": True,
        "Not cancelled": False,
    }
    schedule = read("Name,Status\n" + "\n".join(f"Ann Lee{n},{status}" for n, status in enumerate(known)))
    assert ([slot.cancelled for slot in schedule.slots], schedule.questions) == (list(known.values()), {})
    assert len(read("Name,Status\nAl Li,In X-Ray\nBo Li,IN X-RAY\nCy Li,Bumped").questions) == 2
