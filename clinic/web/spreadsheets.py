import csv
from collections.abc import Iterable
from io import StringIO


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """It starts with the mark by which Excel knows UTF-8. A cell that would run as a formula stays text."""
    text = StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).startswith(tuple("=+-@\t\r")) else cell for cell in row] for row in rows
    )
    return "\ufeff" + text.getvalue()
