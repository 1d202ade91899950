"""A run's checklist for a terminal, a script or a CI server."""

import json
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from evals.engine.call import Call
from evals.engine.codes import ADVICE
from evals.engine.probes.outcome import Row
from evals.engine.report.summary import inert
from evals.engine.results import TESTS


@dataclass(frozen=True)
class RunReport:
    suite: str
    rows: dict[str, Row] = field(default_factory=dict)
    passed: bool = False
    calls: list[Call] = field(default_factory=list)
    # Why the run could not be carried out, if it could not.
    error: str = ""

    @property
    def is_nhid(self) -> bool:
        return self.rows.keys() == TESTS.keys()


def as_text(run: RunReport) -> str:
    if run.error:
        return ""
    lines = []
    width = max(map(len, run.rows))
    for key, row in run.rows.items():
        score = "" if run.is_nhid else f" ({row.passed} of {row.total}; pass mark {row.pass_mark:g}%)"
        lines.append(inert(f"{key:<{width}}  {row.verdict.replace('_', ' ').upper():<10} {row.name}{score}"))
        lines += [f"{'':<{width}}  {line}" for line in _details(row)]
    return "\n".join([*lines, "", _conclusion(run)])


def _conclusion(run: RunReport) -> str:
    if not run.is_nhid:
        return inert(f"{run.suite}: {'passed' if run.passed else 'failed'}.")
    if run.passed:
        return "Conforms to NHID-Clinical v1.3."
    unproven = all(row.verdict in ("pass", "untested") for row in run.rows.values())
    return "Does not conform to NHID-Clinical v1.3" + (
        ": an untested row is not a pass." if unproven else "."
    )


def as_json(run: RunReport) -> str:
    content = {
        "suite": run.suite,
        "passed": run.passed,
        "conforms": run.passed and run.is_nhid,
        "error": run.error or None,
        "tests": {key: row.model_dump() for key, row in run.rows.items()},
        "calls": [call.model_dump(mode="json", exclude_defaults=True) for call in run.calls],
    }
    return json.dumps(content, indent=2)


def as_junit(run: RunReport) -> str:
    suite = Element("testsuite", name=inert(run.suite))
    if run.error:
        case = SubElement(suite, "testcase", classname="probe", name="Carry out the run")
        SubElement(case, "error", message=inert(run.error))
    for key, row in run.rows.items():
        case = SubElement(suite, "testcase", classname=inert(key), name=inert(f"{key} {row.name}"))
        # An untested row fails too: CI treats a skip as green, and untested never counts as a pass.
        if row.required and row.verdict != "pass":
            codes = ", ".join(dict.fromkeys(found.code for found in row.findings)) or row.verdict
            SubElement(case, "failure", type=row.verdict, message=codes).text = "\n".join(_details(row))
        elif details := _details(row):
            SubElement(case, "system-out").text = "\n".join(details)
    for total, path in (("tests", "testcase"), ("failures", "*/failure"), ("errors", "*/error")):
        suite.set(total, str(len(suite.findall(path))))
    indent(suite)
    return tostring(suite, encoding="us-ascii").decode()


def _details(row: Row) -> list[str]:
    lines = [f"{f.code}: {f.message}" + (f' "{f.quote}"' if f.quote else "") for f in row.findings]
    lines += [f"Not tested: {gap}" for gap in row.gaps]
    lines += [f"What to change: {ADVICE[f.code]}" for f in row.findings if f.code in ADVICE]
    return [inert(line) for line in dict.fromkeys(lines)]


FORMATS = {"text": as_text, "json": as_json, "junit": as_junit}
