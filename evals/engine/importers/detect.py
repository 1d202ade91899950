"""Tells from its content whether text is JSON, a transcript or a table, and reads a table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import IO, Any

from evals.engine.importers import json_stream, limits, own_shape, text
from evals.engine.importers.draft import Draft
from evals.engine.importers.fields import add_facts, plain_key
from evals.engine.importers.json_stream import Item
from evals.engine.importers.lines import fields_in, parse_line
from evals.engine.importers.nesting import Placed, read_items
from evals.engine.importers.stamps import read_stamp
from evals.engine.importers.vocabulary import is_kind, is_named, role_of

HEAD_CHARS = limits.MB
TITLE_LINES = 30
JSON_START = re.compile(r"""\s*(\{|\[\s*([{\]"]|\[\s*[\[{\]"]|\[?\s*$))""")


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    columns: list[str]


def find_header(lines: list[str]) -> Header | None:
    """A line of short names, above a table of speech or of Tier 1 records. A table may lack one."""
    for (number, line), delimiter in product(enumerate(lines[:TITLE_LINES], start=1), ",;\t|"):
        sample = [each[:10_000] for each in (line, *filter(str.strip, lines[number:][:5]))]
        cells, *below = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        if len(cells) < 2 or not line.strip("|-: "):
            continue
        columns = [plain_key(cell) for cell in cells]
        fits = len(below) > 1 and all(len(row) == len(cells) for row in below)
        labels = [
            {cell.strip() for cell in column if len(cell) < 30 and ": " not in cell}
            for column in zip(*below, strict=False)
        ]
        # A title can stand above the real header.
        is_title = any({"speaker", "text"} <= _kinds(row) for row in below)
        has_roles = (
            fits
            and not is_title
            and any(sum(map(bool, map(role_of, each))) > 1 for each in labels if len(each) < len(below))
        )
        named = _kinds(cells)
        holds_calls = "transcript" in named or {"agent", "person"} <= set(map(role_of, columns))
        speaks = named >= {"speaker", "text"} or (
            holds_calls and (number == 1 or fits) and not re.search(r"=|:(?!ss|mm)|\d[/-]\d", line)
        )
        is_names = all(len(c.split()) < 5 and not read_stamp(c) and ("(" in c) == (")" in c) for c in cells)
        if is_names and (speaks or has_roles or own_shape.read_tier1(dict.fromkeys(columns))):
            return Header(number, delimiter, columns)
        if has_roles and number == 1 and delimiter in ",;":
            return Header(0, delimiter, [f"column_{n}" for n in range(len(cells))])
    return None


def _kinds(cells: list[str]) -> set[str]:
    names = [plain_key(cell) for cell in cells if len(cell.split()) < 3]
    return {kind for kind in ("speaker", "text", "transcript") for name in names if is_named(kind, name)}


def read_rows(file: IO[str], header: Header) -> Iterator[Item]:
    # A Markdown table has no quoting, so a quotation mark there is part of the speech.
    quoting: Any = csv.QUOTE_NONE if header.delimiter == "|" and not header.columns[0] else csv.QUOTE_MINIMAL
    rows = csv.reader(file, delimiter=header.delimiter, skipinitialspace=True, quoting=quoting)
    is_over = False
    while True:
        place = f"line {header.line + rows.line_num + 1}"
        try:
            cells = [cell.strip() for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            yield place, ValueError(f"not valid CSV ({error})")
            continue
        # A Markdown table ends where its bars do, and another may follow it.
        if quoting == csv.QUOTE_NONE and cells and cells[0].strip("+-="):
            is_over = True
        elif [plain_key(cell) for cell in cells] == header.columns:
            if is_over:
                yield "", json_stream.END_OF_LIST
            is_over = False
        elif _holds_data(cells) and not is_over:
            yield place, _row(cells, header)


def _holds_data(cells: list[str]) -> bool:
    if not "".join(cells).strip("-=:+ ") or (len(cells) == 2 and is_kind("total", cells[0])):
        return False
    return any(cells[1:]) or not cells[0].startswith(("#", "```"))


def _row(cells: list[str], header: Header) -> dict[str, str | None] | ValueError:
    width = max(number for number, column in enumerate(header.columns, start=1) if column)
    if any(cells[len(header.columns) :]) or len(cells) < width:
        return ValueError(f"the row has {len(cells)} cells, but the header has {len(header.columns)}")
    row = {column: cell or None for column, cell in zip(header.columns, cells, strict=False) if column}
    return (own_shape.read_tier1(row) and own_shape.spreadsheet_problem(row)) or own_shape.with_nulls(row)


def read_drafts(file: IO[str], agent: str | None) -> Iterator[Placed]:
    head = file.read(HEAD_CHARS)
    file.seek(0)
    if head.startswith("\ufeff"):
        head = head[1:]
        file.read(1)
    lines = head.split("\n", 200)[:200]
    if (skip := _json_start(lines)) is not None:
        _skip_lines(file, skip)
        yield from read_items(json_stream.read(file, lines[skip:], skip + 1), agent)
    elif header := find_header(lines):
        _skip_lines(file, header.line)
        above = fields_in(lines[: header.line][:-1])
        for place, draft in read_items(read_rows(file, header), agent):
            yield place, add_facts(draft, above) if isinstance(draft, Draft) else draft
    else:
        yield from text.read(file.read(limits.TRANSCRIPT_CHARS + 1), agent)


def _json_start(lines: list[str]) -> int | None:
    """The line where JSON begins, below any title. A transcript may quote JSON without being it."""
    start = next((n for n, line in enumerate(lines[:TITLE_LINES]) if JSON_START.match(line)), None)
    unquoted = (line[:200] for line in lines if start == 0 and not line.lstrip().startswith(tuple('{"[')))
    turns = sum(parse_line(line).role in ("agent", "person") for line in (lines if start else unquoted))
    return start if turns < 2 else None


def _skip_lines(file: IO[str], count: int) -> None:
    for _ in range(count):
        file.readline()
