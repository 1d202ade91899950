"""Tells from its content whether text is JSON, a transcript or a table, and reads a table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from evals.engine.importers import json_stream, limits
from evals.engine.importers.formats import Placed, messages, read_items, text, tier1
from evals.engine.importers.formats.fields import plain_key
from evals.engine.importers.formats.text import parse_line
from evals.engine.importers.json_stream import Item
from evals.engine.importers.vocabulary import role_of

HEAD_CHARS = limits.MB
TITLE_LINES = 30
JSON_START = re.compile(r"""\s*(\{|\[\s*([{\]"]|\[\s*[\[{\]]|\[?\s*$))""")


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    columns: list[str]


def find_header(lines: list[str]) -> Header | None:
    for number, line in enumerate(lines, start=1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            columns = [plain_key(cell) for cell in cells]
            row = dict.fromkeys(columns, "")
            if len(cells) > 1 and (tier1.recognises(row) or messages.is_utterance(row)):
                return Header(number, delimiter, columns)
    return None


def read_rows(file: IO[str], header: Header) -> Iterator[Item]:
    # A Markdown table has no quoting, so a quotation mark there is part of the speech.
    quoting: Any = csv.QUOTE_NONE if header.delimiter == "|" and not header.columns[0] else csv.QUOTE_MINIMAL
    rows = csv.reader(file, delimiter=header.delimiter, skipinitialspace=True, quoting=quoting)
    while True:
        place = f"line {header.line + rows.line_num + 1}"
        try:
            cells = [cell.strip() for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            yield place, ValueError(f"not valid CSV ({error})")
            continue
        if _holds_data(cells, header):
            yield place, _row(cells, header)


def _holds_data(cells: list[str], header: Header) -> bool:
    if not "".join(cells).strip("-=: ") or (cells[0].startswith(("#", "```")) and not any(cells[1:])):
        return False
    return [plain_key(cell) for cell in cells] != header.columns


def _row(cells: list[str], header: Header) -> dict[str, str | None] | ValueError:
    width = max(number for number, column in enumerate(header.columns, start=1) if column)
    if any(cells[len(header.columns) :]) or len(cells) < width:
        return ValueError(f"the row has {len(cells)} cells, but the header has {len(header.columns)}")
    row = {column: cell or None for column, cell in zip(header.columns, cells, strict=False) if column}
    if tier1.recognises(row):
        try:
            return tier1.from_spreadsheet(row)
        except ValueError as error:
            return error
    return row


def read_drafts(file: IO[str], agent: str | None) -> Iterator[Placed]:
    head = file.read(HEAD_CHARS)
    file.seek(0)
    if head.startswith("\ufeff"):
        head = head[1:]
        file.read(1)
    lines = head.split("\n", 200)[:200]
    if (skip := _json_start(lines)) is not None:
        _skip_lines(file, skip)
        by_line = json_stream.is_json_lines(lines[skip:])
        yield from read_items(
            (json_stream.read_lines if by_line else json_stream.read_document)(file, skip), agent
        )
    elif header := find_header(lines[:TITLE_LINES]):
        _skip_lines(file, header.line)
        yield from read_items(read_rows(file, header), agent)
    else:
        yield from text.read(_whole(file), agent)


def _json_start(lines: list[str]) -> int | None:
    """The line where JSON begins, below any title. A transcript may quote JSON without being it."""
    start = next((n for n, line in enumerate(lines[:TITLE_LINES]) if JSON_START.match(line)), None)
    if start is None or not "".join(lines[:start]).strip():
        return start
    turns = sum(role_of(parse_line(line).label) in ("agent", "person") for line in lines)
    return start if turns < 2 else None


def _skip_lines(file: IO[str], count: int) -> None:
    for _ in range(count):
        file.readline()


def _whole(file: IO[str]) -> str:
    content = file.read(limits.TRANSCRIPT_CHARS + 1)
    if len(content) > limits.TRANSCRIPT_CHARS:
        size = limits.TRANSCRIPT_CHARS // limits.MB
        raise ValueError(
            f"the file is neither JSON nor CSV, and the limit for a text transcript is {size} MB"
        )
    return content
