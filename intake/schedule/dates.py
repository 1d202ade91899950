"""Dates and times as spreadsheets write them. What cannot be read raises ValueError."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import parser

_NUMERIC = re.compile(r"(?<!\d)(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}")
# Two defaults that differ in every part show which parts the text really gave.
_DEFAULTS = datetime.fromisoformat("2000-01-01 00:00"), datetime.fromisoformat("2004-03-03 03:00")
_RANGE = re.compile(
    r"(?:^| )(\d\d?(?:[:.]\d\d)?(?: [ap]m)?) ?(?:–|-|to) ?(\d\d?[:.]\d\d(?: [ap]m)?|\d\d? [ap]m)$",
    re.IGNORECASE,
)
_ISO_OFFSET = re.compile(r"\dT\d|:\d\d:\d\d(?:\.\d+)? ?-\d\d:?\d\d$")
_ZONES = {"E": "America/New_York", "C": "America/Chicago", "M": "America/Denver", "P": "America/Los_Angeles"}
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """Judged from the whole file. None when its dates could be read either way."""
    pairs = [(int(found[1]), int(found[2])) for cell in cells if (found := _NUMERIC.search(cell))]
    for_days = sum(a > 12 >= b for a, b in pairs)
    for_months = sum(b > 12 >= a for a, b in pairs)
    if for_days == for_months and any(a != b for a, b in pairs):
        return None
    return for_days > for_months


def read_day(text: str, *, day_first: bool, latest: date) -> date:
    """A two-digit year is the most recent one that is not after `latest`."""
    span = None if _ISO_OFFSET.search(text) else _RANGE.search(_spelled(text))
    one, other = _parse(_spelled(text)[: span.start()] if span else text, day_first)
    if one.date() != other.date():
        raise ValueError("it needs a day, a month and a year")
    day = one.date()
    if (written := _NUMERIC.search(text)) and int(written[1]) != (day.day if day_first else day.month):
        raise ValueError(f"the rest of the file puts the {'day' if day_first else 'month'} first")
    if str(day.year) not in text and not _is_serial(text):
        day = day.replace(year=2000 + day.year % 100)
        return day if day <= latest else day.replace(year=day.year - 100)
    return day


class TimeOfDay(NamedTuple):
    time: time
    # Whether anything but its digits says which half of the day it is in.
    is_marked: bool
    # Whether it is written as a 24-hour clock would, such as 02:15.
    is_padded: bool


def read_time(text: str) -> TimeOfDay | None:
    """A slot may be written as a range, as 0930, or as 9.30."""
    text = _spelled(text)
    # After a date, the end of a range would be taken for an offset. In ISO 8601 it is one.
    span = None if _ISO_OFFSET.search(text) else _RANGE.search(text)
    if span and (start := read_time(span[1])):
        end = read_time(span[2])
        if start.is_marked or not end or not end.is_marked:
            return start
        # It starts in whichever half of the day puts it just before its end.
        halves = [start.time.replace(hour=start.time.hour % 12 + half) for half in (0, 12)]
        return TimeOfDay(max((half for half in halves if half <= end.time), default=halves[1]), True, False)
    # A spreadsheet drops the last zero of 9.30.
    text = re.sub(r"^([1-9]\d?\.[0-5])$", r"\g<1>0", text)
    if _is_clock(text):
        text = re.sub(r"^(\d\d?)[.h]?([0-5]\d)\b", r"\1:\2", text)
    one, other = _parse(text, False)
    if one.hour != other.hour:
        return None
    marked = one.tzinfo or not 1 <= one.hour <= 12 or re.search(r"[ap]m\b", text, re.IGNORECASE)
    padded = re.search(r"(?<![\d:])0\d:", text) or _is_serial(text)
    return TimeOfDay(one.timetz().replace(second=0, microsecond=0), bool(marked), bool(padded))


def _spelled(text: str) -> str:
    """With "2p" and "2 P.M." as "2 pm"."""
    text = re.sub(
        r"\b([ap])\.? ?m\b\.?|(?<=\d) ?([ap])(?:\.?m\b\.?|\b)", r" \1\2m", text, flags=re.IGNORECASE
    )
    return " ".join(text.split())


def _is_clock(text: str) -> bool:
    return bool(re.fullmatch(r"(?!0\.)\d\d?[.h]?[0-5]\d(?: ?[aApP][mM])?", text))


def _is_serial(text: str) -> bool:
    return bool(re.fullmatch(r"(?:\d{5}|0(?=[.,]))(?:[.,]\d+)?", text))


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if not name:
        return None
    # Arizona's MST is not Denver's in summer, and people write EST all year.
    if name == "MST":
        return timezone(timedelta(hours=-7))
    if not re.fullmatch(r"[ECMP][SD]?T", name):
        raise ValueError("it names a time zone that is not known")
    return ZoneInfo(_ZONES[name[0]])


def _parse(text: str, day_first: bool) -> tuple[datetime, datetime]:
    if _is_serial(text):
        moment = _EXCEL_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
        return moment, moment if not text.isdigit() else moment.replace(hour=3)
    # dateutil would turn the sign of GMT-0500 round, as POSIX does, and cannot read a zone's name
    # in brackets.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)| \(.*\)$", "", text)
    year_first = bool(re.match(r"\d{4}[-/.]|(?:19|20)\d\d[01]\d[0-3]\d", text))
    if re.fullmatch(r"\d{8}", text) and not year_first:
        text = f"{text[:2]}/{text[2:4]}/{text[4:]}"
    try:
        one, other = (
            parser.parse(text[:60], default=d, dayfirst=day_first and not year_first, tzinfos=_zone)
            for d in _DEFAULTS
        )
    except (ValueError, OverflowError):
        raise ValueError("it is not a date or time that exists") from None
    return one, other
