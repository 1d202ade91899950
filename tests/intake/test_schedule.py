from datetime import date, datetime, time
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from intake.models import Appointment
from intake.schedule.columns import guess_columns, heading_row
from intake.schedule.dates import read_day, read_time
from intake.schedule.rows import read_schedule
from intake.schedule.sheets import BadSchedule, read_grid
from tests.support.clinic import signed_in

DAY = date(2027, 3, 4)
CLEAN = """\
Appt Date,Time,Patient Name,DOB,MRN,Status
03/04/2027,9:00 AM,"Muñoz Peña, José",05/17/1980,00123,Booked
03/04/2027,1:30 PM,Ann O'Neil,01/02/1948,00456,Cancelled
"""


def read(content, **options):
    grid = read_grid(content.encode() if isinstance(content, str) else content)
    return read_schedule(grid, guess_columns(grid[heading_row(grid)[0]]), day=DAY, **options)


def workbook():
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
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("; J", ", J"),
    "title and blank rows": "Elm Street Clinic,,\nSchedule, March\n\n"
    + CLEAN.replace("Booked\n", "Booked\n,,,,,\n"),
    "headings on each page": CLEAN.replace("Booked\n", "Booked\n" + CLEAN.splitlines()[0] + "\n"),
    "two-digit years": CLEAN.replace("/2027", "/27").replace("/19", "/"),
    "day first": CLEAN.replace("03/04/", "04.03.").replace("05/17/", "17.05.").replace("01/02/", "02.01."),
    "protected zeros": CLEAN.replace("00123", '="00123"'),
    "xlsx": workbook(),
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
    "text", ["13:30", "1:30pm", "1330", "13.30", "1:30 PM - 2:00 PM", "0.5625", "3/4/2027 13:30:00"]
)
def test_times(text):
    assert read_time(text) == time(13, 30)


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


def import_through_the_site(person, text, **choices):
    client = signed_in(person)
    preview = client.post("/schedule/import/", {"file": SimpleUploadedFile("day.csv", text.encode())})
    return client.post(
        "/schedule/import/preview/", {**preview.context["form"].data, **choices, "import": ""}, follow=True
    )


def test_a_second_import_updates_and_never_duplicates(people):
    assert "New: 2" in import_through_the_site(people.desk, CLEAN).text
    assert "New: 0" in import_through_the_site(people.desk, CLEAN).text
    import_through_the_site(people.desk, CLEAN.replace("9:00 AM", "11:15 AM").replace("Cancelled", "Booked"))
    assert list(Appointment.objects.values_list("time", "cancelled")) == [
        (time(11, 15), False),
        (time(13, 30), False),
    ]


def test_the_preview_stores_nothing_and_the_chosen_columns_are_remembered(people):
    odd = "Who,Natal day\n<b>Ada</b> Lovelace,12/30/1965\n"
    assert "Choose the column" in import_through_the_site(people.desk, odd).text
    assert not Appointment.objects.exists()
    page = import_through_the_site(people.desk, odd, column_name=0, column_date_of_birth=1)
    assert "&lt;b&gt;Ada" in page.text
    import_through_the_site(people.nurse, odd.replace("<b>Ada</b>", "Grace"))
    assert Appointment.objects.filter(date_of_birth="1965-12-30").count() == 2
