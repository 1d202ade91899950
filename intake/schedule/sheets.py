"""A CSV or xlsx file as a grid of text, with its headings found and a guess at what each column holds."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date, datetime, time, timedelta
from hashlib import sha256
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

from bs4.dammit import UnicodeDammit
from django.utils.text import slugify
from openpyxl import load_workbook

from language.files import read_data

MAX_BYTES = 5_000_000
MAX_UNZIPPED_BYTES = 100_000_000
MAX_ROWS = 10_000
# With its headings, and any title above them.
LONGEST_FILE = MAX_ROWS + 100
MAX_COLUMNS = 200

# The rows that hold anything, by their numbers in the file.
Grid = dict[int, list[str]]
FIELDS = read_data("intake/schedule/columns.yaml")
TITLE_ROWS = 30

# The index of the column for each key of FIELDS that the file has.
Columns = dict[str, int]


class BadSchedule(ValueError):
    """The file cannot be read at all. The message says why."""


def read_grid(content: bytes) -> Grid:
    if len(content) > MAX_BYTES:
        raise BadSchedule(f"The file is over {MAX_BYTES // 1_000_000} MB. Export fewer days.")
    grids = _sheets(content) if content.startswith(b"PK\x03\x04") else _splittings(content)
    # The sheet, or the delimiter, that gives the most recognisable headings is the schedule.
    grid = max(grids, key=lambda grid: heading_row(grid)[1], default={})
    top = heading_row(grid)[0]
    if sum(number > top for number in grid) > MAX_ROWS:
        raise BadSchedule(f"The file has over {MAX_ROWS:,} rows. Export fewer days.")
    if len(grid) < 2:
        raise BadSchedule("The file has no rows under its headings.")
    return grid


def _splittings(content: bytes) -> list[Grid]:
    # Unlike `as_text`, this also takes Excel's other code pages. The preview shows how the names were read.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if re.search(r"[\x01-\x08]", text):
        raise BadSchedule("This is neither a CSV nor an xlsx file. Save it as one of those.")
    try:
        return [
            _grid(csv.reader(StringIO(text, newline=""), delimiter=mark, skipinitialspace=True))
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise BadSchedule(f"The CSV cannot be read: {error}. A quotation mark may be left open.") from None


def _sheets(content: bytes) -> list[Grid]:
    try:
        if sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadSchedule(f"The workbook unpacks to over {MAX_UNZIPPED_BYTES // 1_000_000} MB.")
        # It streams, so a stray cell in the last row costs no memory.
        with closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as book:
            for sheet in book.worksheets:
                # Exports often state them wrongly.
                sheet.reset_dimensions()
            return [_grid(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
    except BadSchedule:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file.
        raise BadSchedule(
            f"The workbook cannot be read ({type(error).__name__}). Save it again as xlsx or CSV."
        ) from None


def _grid(rows: Iterable[Sequence[object]]) -> Grid:
    texts = (
        (number, [_text(cell) for cell in row[:MAX_COLUMNS]]) for number, row in enumerate(rows, 1) if row
    )
    return dict(islice(((number, row) for number, row in texts if any(row)), LONGEST_FILE + 1))


def _text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case datetime() | date() | time():
            return cell.isoformat()
        case timedelta():
            return str(cell)
        case float() if cell.is_integer() and abs(cell) < 1e15:
            return str(int(cell))
    # Excel users protect leading zeros by writing ="00123".
    text = re.sub(r'^="(.*)"$', r"\1", str(cell).strip())
    return unicodedata.normalize(
        "NFC", re.sub(r"[^\S\n]+", " ", re.sub(r"[\x00\u200b\ufeff]", "", text))
    ).strip()


def heading_row(grid: dict[int, list[str]]) -> tuple[int, tuple[int, int]]:
    """The row's number, and how sure that is: the headings recognised, then the cells filled."""
    scores = {
        n: (len(guess_columns(row)), sum(map(bool, row))) for n, row in islice(grid.items(), TITLE_ROWS)
    }
    return max(scores.items(), key=lambda pair: pair[1], default=(0, (0, 0)))


def guess_columns(headings: list[str]) -> Columns:
    plain = [_plain(heading) for heading in headings]
    found = {
        field: next((plain.index(name) for name in names if name in plain), None)
        for field, names in _KNOWN.items()
    }
    return {field: index for field, index in found.items() if index is not None}


def headings_digest(headings: list[str]) -> str:
    return sha256("\n".join(map(_plain, headings)).rstrip().encode()).hexdigest()


def _plain(heading: str) -> str:
    """Makes "Appt. Date (MM/DD)" and "appt_date" the same heading."""
    return re.sub(r"[-_]", "", slugify(re.sub(r"\(.*", "", heading[:100])))


_KNOWN = {field: [_plain(name) for name in about["headings"]] for field, about in FIELDS.items()}
