"""The ways that people write when something was said, and the day of a call."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from dateutil import parser

ISO = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?"
DAY = r"(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|[a-z]{3,9} \d\d?(?:,? \d{4})?(?=,? \d\d?:\d\d:))"
CLOCK = rf"(?:{DAY},? )?\d{{1,3}}:\d\d(?::\d\d)?(?:[.,]\d{{1,6}})?(?: ?[ap]\.?m\b\.?)?"
ELAPSED = r"(?:t ?= ?|t(?=\+))?\+? {0,4}(?:\d{1,3}m ?)?\d{1,7}(?:[.,]\d{1,6})? ?(?:ms|secs?|s)\b"
STAMP = rf"(?:{ISO}|(?:t?\+|t=)?{CLOCK}|{ELAPSED}|1\d{{9}}(?:\.\d{{1,6}}|\d{{3}})?\b)"
CLOCK_PARTS = re.compile(
    r"(?:.+ )??(?:t?\+|t=)?(\d{1,3}):(\d\d)(?::(\d\d))?(\.\d+)? ?(?:([ap])\.?m\.?)?", re.I
)
AMOUNT = re.compile(
    r"(?:t ?= ?|P?T)?\+? *(?:(\d{1,3})m ?)?(\d{1,19}(?:\.\d+)?(?:e[+-]?\d\d?)?) ?(ms|secs?|s)?", re.I
)
EITHER_WAY = re.compile(r"(?<![\d/.-])(0?[1-9]|1[0-2])[/.-](0?[1-9]|1[0-2])[/.-](\d{4}|\d\d)\b")
HOURS_BEHIND = {"E": 5, "C": 6, "M": 7, "P": 8}
ZONES = {f"{z}{s}T": (-hours + (s == "D")) * 3600 for z, hours in HOURS_BEHIND.items() for s in "SD"}


class Stamp(NamedTuple):
    seconds: float
    # A "pair" is minutes and seconds, or hours and minutes, and a "number" has no unit. Only the rest of
    # the call can say which.
    kind: Literal["elapsed", "number", "pair", "clock", "instant"]
    # As it was written, if that gives the day.
    date: str = ""


def read_stamp(value: Any, unit: float | None = None) -> Stamp | None:
    """`unit` is the seconds in one of a bare number, where the source says."""
    if not isinstance(value, str | int | float) or isinstance(value, bool) or len(text := str(value)) > 60:
        return None
    text = re.sub(r"(?<=\d),(?=\d)", ".", normalize("NFKC", text).strip(" []()"))
    if amount := AMOUNT.fullmatch(text):
        seconds = int(amount[1] or 0) * 60 + float(amount[2])
        # Seconds, milliseconds, microseconds or nanoseconds since 1970.
        for epoch in (seconds / scale for scale in (1, 1e3, 1e6, 1e9)):
            if 1e9 < epoch < 4e9:
                return Stamp(epoch, "instant", text)
        unit = (0.001 if amount[3].lower() == "ms" else 1) if amount[3] else unit
        return Stamp(seconds * (unit or 1), "elapsed" if unit else "number") if seconds < 1e15 else None
    if re.fullmatch(ISO, text, re.IGNORECASE):
        with suppress(ValueError, OverflowError):
            instant = datetime.fromisoformat(re.sub(r" ?(UTC|Z)$", "Z", text.upper()).replace(" +", "+"))
            return Stamp(instant.replace(tzinfo=instant.tzinfo or UTC).timestamp(), "instant", text)
    elif clock := CLOCK_PARTS.fullmatch(text):
        day = text[: clock.start(1)].strip(" t+=")
        if not day or re.fullmatch(f"{DAY},?|.* \\d+,?", day):
            first, second, third, fraction, half = clock.groups()
            return _clock(first, second, third, fraction, half, text if day else "")
    return None


def _clock(first: str, second: str, third: str, fraction: str, half: str, date: str) -> Stamp:
    if third is None and not half and not date:
        return Stamp(int(first) * 60 + int(second) + float(fraction or 0), "pair")
    hours = int(first) % 12 + (12 if half.lower() == "p" else 0) if half else int(first)
    return Stamp(hours * 3600 + int(second) * 60 + int(third or 0) + float(fraction or 0), "clock", date)


def could_be_either_way(text: str) -> bool:
    """As 03/04/2026 is in March or in April."""
    found = EITHER_WAY.search(text)
    return bool(found and int(found[1]) != int(found[2]))


def read_date(text: str, zone: tzinfo = UTC, *, day_first: bool = False) -> datetime | None:
    """None unless it gives a year, a month and a day."""
    with suppress(ValueError, OverflowError):
        if text[4:5] == "-" and (exact := datetime.fromisoformat(text)).tzinfo:
            return exact.astimezone(UTC)
    stamp = read_stamp(text)
    if stamp and stamp.kind == "instant" and AMOUNT.fullmatch(text):
        return datetime.fromtimestamp(stamp.seconds, UTC)
    text = re.sub(r"(?<=\d)[_T](\d\d)[-_]?(\d\d)[-_]?(\d\d)\b", r"T\1:\2:\3", text.split(" (")[0][:80])
    # dateutil turns the sign of UTC-5 round, as POSIX does, and cannot place ET without the season.
    text = re.sub(r"\b(?:UTC|GMT)(?=[+-])| [ECMP]T$|@", " ", text)
    with suppress(ValueError, OverflowError):
        one, other = (
            parser.parse(
                text,
                default=datetime(*filler, tzinfo=zone),
                dayfirst=day_first and could_be_either_way(text),
                tzinfos=lambda name, offset: ZONES.get(name, zone) if offset is None else offset,
            )
            for filler in ((2000, 1, 1), (2004, 3, 2))
        )
        return one.astimezone(UTC) if one == other else None
    return None
