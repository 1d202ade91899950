"""The reports of `waitroom check`. Each is written a call at a time, so memory stays flat."""

from collections.abc import Callable, Iterable, Iterator

from evals.engine.check import Checked, Unreadable
from evals.engine.report import as_csv, as_json, as_junit, as_text
from evals.engine.report.summary import Totals

# A report takes the results, and a tally that is complete once it has read them all.
Report = Callable[[Iterable[Checked | Unreadable], Totals], Iterator[str]]

REPORTS: dict[str, Report] = {
    "text": as_text.render,
    "json": as_json.render,
    "junit": as_junit.render,
    "csv": as_csv.render,
}
