"""The report for spreadsheets: a row for each call, and one for each thing that could not be read."""

import csv
import io
from collections.abc import Iterable, Iterator

from evals.engine.check import Checked, Unreadable
from evals.engine.codes import ADVICE
from evals.engine.report.summary import Totals, describe, inert, result_of
from evals.engine.results import TESTS

COLUMNS = (
    "file",
    "id",
    "format",
    "agent_label",
    "result",
    *TESTS,
    "findings",
    "advice",
    "advisories",
    "error",
    "safety",
    "safety_findings",
)
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(results: Iterable[Checked | Unreadable], tally: Totals) -> Iterator[str]:
    yield _line(COLUMNS)
    for result in results:
        if isinstance(result, Checked):
            row = _row(result)
        else:
            row = {"file": result.file, "result": "error", "error": result.message}
        yield _line(row.get(column, "") for column in COLUMNS)


def _row(result: Checked) -> dict[str, str]:
    tests = result.judgement.tests
    call = result.call
    safety = result.judgement.safety
    findings = [(test, finding) for test, outcome in tests.items() for finding in outcome.findings]
    advisories = [(test, advisory) for test, outcome in tests.items() for advisory in outcome.advisories]
    return {
        "file": result.file,
        "id": call.id,
        "format": result.format,
        "agent_label": result.agent_label,
        "result": result_of(result.judgement),
        **{test: outcome.verdict for test, outcome in tests.items()},
        "findings": " | ".join(f"{test} {describe(finding, call)}" for test, finding in findings),
        "advice": " | ".join(dict.fromkeys(ADVICE[f.code] for _, f in findings if f.code in ADVICE)),
        "safety": safety.verdict if safety else "",
        "safety_findings": " | ".join(describe(f, call) for f in (*safety.findings, *safety.advisories))
        if safety
        else "",
        "advisories": " | ".join(f"{test} {describe(advisory, call)}" for test, advisory in advisories),
    }


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # Quoting every cell keeps it whole where a spreadsheet splits on semicolons.
    csv.writer(line, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: str) -> str:
    cell = inert(cell)
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell
