"""A schedule's rows as appointments.

A bad row is reported by its number and loses no others. What could mean two things becomes a question.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache
from hashlib import sha256
from typing import TypeVar
from zoneinfo import ZoneInfo

from intake.schedule.dates import TimeOfDay, day_comes_first, read_day, read_time
from intake.schedule.name_match import is_unspaced
from intake.schedule.sheets import FIELDS, BadSchedule, Columns, Grid, heading_row
from language.files import read_data
from language.folding import plain

T = TypeVar("T")
MOST_QUESTIONS = 40
LEAVE_OUT = "none"
_STATUSES = read_data("intake/schedule/statuses.yaml")
_MEANINGS = {status: meaning for meaning, statuses in _STATUSES.items() for status in statuses}
_DATE = re.compile(r"\d[/.-]\d\d?[/.-]\d|\d[ -][A-Za-z]{3}\w*[ -]\d|[A-Za-z]{3}\w* \d\d?, \d")
# What is left of a long number that a spreadsheet has saved.
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:jr|sr|i{2,3}|iv)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Slot:
    location_id: int
    key: str
    day: date
    time: time | None
    patient_name: str
    date_of_birth: date | None
    record_number: str
    phone: str
    provider: str
    cancelled: bool


@dataclass(frozen=True)
class ImportQuestion:
    text: str
    choices: dict[str, str]


@dataclass(frozen=True)
class Settings:
    """`day` and `location_id` are for a file with no such column."""

    columns: Columns
    day: date
    location_id: int
    locations: Mapping[int, str]
    zone: ZoneInfo
    # With None, the file's own dates must settle it.
    day_first: bool | None = None
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass
class ParsedSchedule:
    slots: list[Slot] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # The text of those rows.
    unread: str = ""
    notes: list[str] = field(default_factory=list)
    # Answered or not, by a key that is the same in any file. The slots count only once all are answered.
    questions: dict[str, ImportQuestion] = field(default_factory=dict)


def read_schedule(grid: Grid, settings: Settings) -> ParsedSchedule:
    if "name" not in settings.columns and not {"first_name", "last_name"} <= settings.columns.keys():
        raise BadSchedule(
            "Choose the column with the patient's full name, or those with first and last name."
        )
    return _Reader(grid, settings).read()


class _Reader:
    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.settings = settings
        self.schedule = ParsedSchedule()
        top = heading_row(grid)[0]
        self.headings = grid[top]
        self.rows = {number: row for number, row in grid.items() if number > top and row != self.headings}
        self.cells = {number: self._named(row) for number, row in self.rows.items()}
        self.day_first = self._date_order()
        # A schedule has few distinct days and times, and reading one is slow.
        self.clock_in = cache(read_time)
        self.day_in = cache(lambda text, latest: read_day(text, day_first=self.day_first, latest=latest))
        self.has_24_hour_clock = any(map(self._shows_24_hours, self.cells.values()))

    def read(self) -> ParsedSchedule:
        self._ask_about_unused_dates()
        unread: list[str] = []
        for number, row in self.cells.items():
            try:
                _check_shape(self.rows[number], self.headings, row)
                if slot := self._slot(row):
                    self.schedule.slots.append(slot)
            except ValueError as error:
                self.schedule.problems.append(f"Row {number}: {error}.")
                unread += self.rows[number]
        self.schedule.unread = " ".join(unread)
        if len(self.schedule.questions) > MOST_QUESTIONS:
            raise BadSchedule(
                "The status or the location has too many different values. Check their columns."
            )
        self.schedule.slots = list(dict.fromkeys(self.schedule.slots))
        return self.schedule

    def _named(self, row: list[str]) -> dict[str, str]:
        return dict.fromkeys(FIELDS, "") | {
            name: row[at] for name, at in self.settings.columns.items() if at < len(row)
        }

    def _date_order(self) -> bool:
        day_first = self.settings.day_first
        if day_first is None:
            day_first = day_comes_first(
                row[name] for row in self.cells.values() for name in ("date_of_birth", "day", "time")
            )
        if day_first is None:
            raise BadSchedule(
                "These dates could be read month first or day first. Choose how they are written."
            )
        return day_first

    def _ask(self, about: str, text: str, choices: dict[str, str]) -> str:
        """Empty until it is answered."""
        key = sha256(about.casefold().encode()).hexdigest()[:12]
        self.schedule.questions.setdefault(key, ImportQuestion(text, choices))
        answer = self.settings.answers.get(key, "")
        return answer if answer in choices else ""

    def _note(self, text: str) -> None:
        if text not in self.schedule.notes:
            self.schedule.notes.append(text)

    def _ask_about_unused_dates(self) -> None:
        """Otherwise a heading that is not recognised would put a month's appointments on one day."""
        if "day" in self.settings.columns or any(_DATE.search(row["time"]) for row in self.cells.values()):
            return
        for at, heading in enumerate(self.headings):
            dated = sum(bool(_DATE.search("".join(row[at : at + 1]))) for row in self.rows.values())
            if at not in self.settings.columns.values() and dated * 2 > len(self.rows):
                text = (
                    f"“{heading}” holds dates. If they are the appointments' or the births', "
                    f"choose that column below."
                )
                self._ask(f"dates {at} {heading}", text, {"other": "They are neither"})
        self._note(
            f"The file has no appointment dates, so every row is put on {self.settings.day:%A, %B %-d, %Y}."
        )

    def _slot(self, row: dict[str, str]) -> Slot | None:
        name, (day, at) = _full_name(row), self._when(row)
        born = _read(row, "date_of_birth", lambda text: self.day_in(text, day))
        if born and not day - timedelta(days=125 * 365) < born <= day:
            raise ValueError(f"the date of birth {born} is not possible for a visit on {day}")
        key, record, phone = (self._number(row, column) for column in ("key", "record_number", "phone"))
        location = self._location(row["location"])
        cancelled = self._is_cancelled(row["status"])
        provider = " ".join(row["provider"].split())
        return (
            Slot(location, key[:64], day, at, name, born, record, phone, provider, cancelled)
            if location
            else None
        )

    def _when(self, row: dict[str, str]) -> tuple[date, time | None]:
        dated = "day" if "day" in self.settings.columns else "time" if _DATE.search(row["time"]) else ""
        latest = self.settings.day + timedelta(days=3650)
        day = _read(row, dated, lambda text: self.day_in(text, latest)) if dated else self.settings.day
        if not day:
            raise ValueError("it has no appointment date")
        clock = self._clock(row)
        if not clock:
            return day, None
        if not clock.time.tzinfo:
            return day, self._on_the_right_half(clock)
        local = datetime.combine(day, clock.time).astimezone(self.settings.zone)
        self._note(f"Times with an offset are changed to the clinic's zone, {self.settings.zone}.")
        # A day that came with no zone of its own is the clinic's day already.
        own_day = _DATE.search(row["time"] or row["day"])
        if own_day and row["time"] and dated == "day":
            local = datetime.combine(self.day_in(row["time"], latest), clock.time).astimezone(
                self.settings.zone
            )
        return local.date() if own_day else day, local.time()

    def _clock(self, row: dict[str, str]) -> TimeOfDay | None:
        if row["time"]:
            clock = _read(row, "time", self.clock_in)
            if not clock and not _DATE.search(row["time"]):
                self._note(f"“{row['time'][:20]}” is not a time, so its rows are booked with none.")
            return clock
        clock = _read(row, "day", self.clock_in)
        # A date is often saved as its midnight. In UTC, that is also an afternoon in America.
        is_midnight = clock and clock.time.replace(tzinfo=None) == time()
        return None if is_midnight and not (clock and clock.time.tzinfo and self.has_24_hour_clock) else clock

    def _shows_24_hours(self, row: dict[str, str]) -> bool:
        text = row["time"] or row["day"]
        with suppress(ValueError):
            clock = self.clock_in(text) if text else None
            return bool(clock and clock.time.hour > 12 and not re.search(r"[\d ]p", text, re.IGNORECASE))
        return False

    def _on_the_right_half(self, clock: TimeOfDay) -> time:
        """A bare 2:15 is in the afternoon. Six and seven can be either, as can a time written as 02:15."""
        hour = clock.time.hour
        says_night = clock.is_padded or self.has_24_hour_clock
        if clock.is_marked or hour >= 8 or (hour >= 6 and says_night):
            return clock.time
        half = "pm"
        if hour >= 6 or says_night:
            text = f"Is a time from {hour}:00 to {hour}:59, with no AM or PM, before or after noon?"
            half = self._ask(f"hour {hour}", text, {"am": f"{hour} AM", "pm": f"{hour} PM"})
        return clock.time.replace(hour=hour + 12 * (half == "pm"))

    def _number(self, row: dict[str, str], column: str) -> str:
        if _ROUNDED.fullmatch(row[column]):
            label = FIELDS[column]["label"]
            self._note(f"{label}: a spreadsheet has rounded some, such as 1.23E+11, so those are left empty.")
            return ""
        return " ".join(row[column].split())

    def _is_cancelled(self, status: str) -> bool:
        meaning = _MEANINGS.get(" ".join(re.findall(r"[^\W_]+", plain(status)))) if status else "booked"
        choices = {"booked": "They are expected, or have come", "cancelled": "They are not coming"}
        meaning = meaning or self._ask(f"status {status}", f"What does the status “{status}” mean?", choices)
        return meaning == "cancelled"

    def _location(self, name: str) -> int | None:
        if "location" not in self.settings.columns:
            return self.settings.location_id
        locations = self.settings.locations
        if known := [pk for pk, ours in locations.items() if ours.casefold() == name.casefold()]:
            return known[0]
        choices = {str(pk): ours for pk, ours in locations.items()} | {
            LEAVE_OUT: "None of these: leave its rows out"
        }
        text = f"Which location is “{name}”?" if name else "Where are the rows that name no location?"
        answer = self._ask(f"location {name}", text, choices)
        if answer == LEAVE_OUT:
            self._note(f"The rows of “{name}” are left out.")
        return int(answer) if answer.isdecimal() else None


def _read(row: dict[str, str], column: str, reader: Callable[[str], T]) -> T | None:
    try:
        return reader(row[column]) if row[column] else None
    except ValueError as error:
        label = FIELDS[column]["label"].lower()
        raise ValueError(f'the {label} "{row[column]}" cannot be read, as {error}') from None


def _check_shape(row: list[str], headings: list[str], used: dict[str, str]) -> None:
    if len(row) > 1 and sum(map(bool, row)) == 1 and len(max(row)) <= 200:
        raise ValueError("it has only one cell filled")
    if any(row[len(headings) :]):
        raise ValueError(
            "it has more cells than there are headings, perhaps from a comma outside quotation marks"
        )
    if any(cell.count("\n") > 1 or len(cell) > 200 for cell in used.values()):
        raise ValueError(
            "a cell is too long, perhaps from a quotation mark left open, which hides the rows after it"
        )


def _full_name(row: dict[str, str]) -> str:
    """ "Dunmore Jr., Silas" and "Dunmore, Jr., Silas" are both Silas Dunmore Jr."""
    if (row["first_name"] and row["last_name"]) or not row["name"]:
        given_name = row["first_name"]
        family = row["last_name"]
        name = family + given_name if is_unspaced(family + given_name) else f"{given_name} {family}"
    else:
        parts = [part.strip() for part in row["name"].split(",")]
        suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
        last = parts[0]
        given = [part for part in parts[1:] if part not in suffixes]
        name = " ".join([*given, last, *suffixes])
    if not any(character.isalpha() for character in name):
        raise ValueError("it has no patient's name")
    return " ".join(name.split())
