"""A CSV or xlsx file as a grid of text."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from intake.schedule.columns import heading_row

MAX_BYTES = 5_000_000
MAX_UNZIPPED_BYTES = 100_000_000
MAX_ROWS = 10_000
# With its headings, and any title above them.
LONGEST_FILE = MAX_ROWS + 100
MAX_COLUMNS = 200

Grid = list[list[str]]


class BadSchedule(ValueError):
    """The file cannot be read at all. The message says why."""


def read_grid(content: bytes) -> Grid:
    if len(content) > MAX_BYTES:
        raise BadSchedule(f"The file is over {MAX_BYTES // 1_000_000} MB. Export fewer days.")
    grids = _sheets(content) if content.startswith(b"PK\x03\x04") else _splittings(content)
    # The sheet, or the delimiter, that gives the most recognisable headings is the schedule.
    grid = max(grids, key=lambda grid: heading_row(grid)[1], default=[])
    if len(grid) > LONGEST_FILE or len(grid) - heading_row(grid)[0] - 1 > MAX_ROWS:
        raise BadSchedule(f"The file has over {MAX_ROWS:,} rows. Export fewer days.")
    if sum(any(row) for row in grid) < 2:
        raise BadSchedule("The file has no rows under its headings.")
    return grid


def _splittings(content: bytes) -> list[Grid]:
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.5).best()
    if text is None:
        raise BadSchedule("This is neither a CSV nor an xlsx file. Save it as one of those.")
    try:
        return [
            _grid(csv.reader(StringIO(str(text), newline=""), delimiter=mark, skipinitialspace=True))
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise BadSchedule(f"The CSV cannot be read: {error}. A quotation mark may be left open.") from None


def _sheets(content: bytes) -> list[Grid]:
    try:
        if sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadSchedule(f"The workbook unpacks to over {MAX_UNZIPPED_BYTES // 1_000_000} MB.")
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = (book.get_sheet_by_name(name) for name in book.sheet_names)
        return [_grid(sheet.to_python(skip_empty_area=False, nrows=LONGEST_FILE + 1)) for sheet in sheets]
    except (BadZipFile, CalamineError) as error:
        raise BadSchedule(f"The workbook cannot be read: {error}.") from None


def _grid(rows: Iterable[Sequence[object]]) -> Grid:
    return [[_text(cell) for cell in row[:MAX_COLUMNS]] for row in islice(rows, LONGEST_FILE + 1)]


def _text(cell: object) -> str:
    match cell:
        case datetime() | date() | time():
            return cell.isoformat()
        case timedelta():
            return str(cell)
        case float() if cell.is_integer():
            return str(int(cell))
    # Excel users protect leading zeros by writing ="00123".
    text = re.sub(r'^="(.*)"$', r"\1", str(cell).strip())
    return unicodedata.normalize(
        "NFC", re.sub(r"[^\S\n]+", " ", re.sub(r"[\x00\u200b\ufeff]", "", text))
    ).strip()
