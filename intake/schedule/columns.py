"""Finding a schedule's headings, and guessing what each column holds."""

import re
from hashlib import sha256
from importlib.resources import files
from itertools import islice

import yaml
from django.utils.text import slugify

FIELDS = yaml.safe_load((files(__package__) / "columns.yaml").read_text(encoding="utf-8"))
TITLE_ROWS = 30

# The index of the column for each key of FIELDS that the file has.
Columns = dict[str, int]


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
