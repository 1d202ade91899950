"""Dates. Only a whole date is read, and one that could be read two ways is never guessed."""

import re
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import get_month_names

from intake.dialogue.parsers.vocabulary import is_made_of, without_lead_in
from language.folding import plain

OLDEST_POSSIBLE = 120
# "24" is worth asking about only while someone born in 1924 is likely to walk in.
OLDEST_FOR_SHORT_YEAR = 102


def dates_meant(text: str, today: date, *, birth: bool) -> list[date]:
    """Every date that the text could mean, month-first before day-first."""
    words = re.sub(r"(?<=\d)(?:st|nd|rd|th|ro)\b", "", plain(without_lead_in("before_a_date", text)))
    tokens = re.findall(r"\d+|[^\d ]+", words.replace("primero", "1"))
    tokens = [token for token in tokens if not is_made_of("within_a_date", token)]
    if len(tokens) == 1 and re.fullmatch(r"\d{8}", digits := tokens[0]):
        splits = [[digits[:2], digits[2:4], digits[4:]], [digits[:4], digits[4:6], digits[6:]]]
    else:
        splits = [tokens] if len(tokens) == 3 else []
    found = (day for split in splits for parts in _orders(split) for day in _dates(*parts, today, birth))
    return list(dict.fromkeys(found))


def date_from_parts(parts: dict[str, str], today: date, *, birth: bool) -> date | None:
    if parts.keys() != {"year", "month", "day"} or len(parts["year"]) != 4:
        return None
    return next(iter(_dates(parts["year"], plain(parts["month"]), parts["day"], today, birth)), None)


def _orders(tokens: list[str]) -> list[tuple[str, str, str]]:
    """Each as year, month and day."""
    first, second, third = tokens
    if len(first) == 4 and first.isdecimal():
        return [(first, second, third)]
    return [(third, first, second), (third, second, first)]


def _dates(year: str, month: str, day: str, today: date, birth: bool) -> list[date]:
    number = _months().get(month) or (int(month) if re.fullmatch(r"\d\d?", month) else 0)
    if not (re.fullmatch(r"\d\d(\d\d)?", year) and re.fullmatch(r"\d\d?", day)):
        return []
    found = []
    for full in [int(year)] if len(year) == 4 else [2000 + int(year), 1900 + int(year)]:
        with suppress(ValueError):
            found.append(date(full, number, int(day)))
    oldest = OLDEST_POSSIBLE if len(year) == 4 else OLDEST_FOR_SHORT_YEAR
    return [one for one in found if not birth or (one <= today and today.year - one.year <= oldest)]


@cache
def _months() -> dict[str, int]:
    return {
        plain(name): number
        for locale in ("en", "es")
        for names in (get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale))
        for number, name in names.items()
    }
