"""The report for CI: a suite for each call, and a case for each of its five tests and its safety review."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from evals.engine.call import Call
from evals.engine.check import Checked, Unreadable
from evals.engine.codes import ADVICE
from evals.engine.report.summary import Totals, coverage, describe, inert, outcomes
from evals.engine.results import FAILING, TESTS, Outcome


def render(results: Iterable[Checked | Unreadable], tally: Totals) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="NHID-Clinical v1.3">\n'
    for result in results:
        suite = _call_suite(result) if isinstance(result, Checked) else _error_suite(result)
        suite.set("tests", str(len(suite.findall("testcase"))))
        for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
        yield tostring(suite, encoding="unicode") + "\n"
    yield "</testsuites>\n"


def _call_suite(result: Checked) -> Element:
    name = inert(result.call.id)
    suite = Element("testsuite", name=name, file=inert(result.file))
    if result.call.heard:
        SubElement(
            SubElement(suite, "properties"), "property", name="audio", value=coverage(result.call.heard)
        )
    for test, outcome in outcomes(result.judgement).items():
        _fill(
            SubElement(suite, "testcase", classname=name, name=f"{test} {TESTS.get(test, 'review')}"),
            outcome,
            result.call,
        )
    return suite


def _fill(case: Element, outcome: Outcome, call: Call) -> None:
    if outcome.verdict in FAILING:
        codes = list(dict.fromkeys(finding.code for finding in outcome.findings))
        lines = [describe(finding, call) for finding in outcome.findings]
        lines += [f"What to change: {ADVICE[code]}" for code in codes if code in ADVICE]
        SubElement(case, "failure", type=outcome.verdict, message=", ".join(codes)).text = "\n".join(lines)
    elif outcome.verdict == "untested":
        SubElement(case, "skipped", message=inert(outcome.reason))
    if outcome.advisories:
        SubElement(case, "system-out").text = "\n".join(describe(each, call) for each in outcome.advisories)


def _error_suite(error: Unreadable) -> Element:
    """A file that could not be read is an error, which CI keeps apart from a failure."""
    suite = Element("testsuite", name=inert(error.file), file=inert(error.file))
    case = SubElement(suite, "testcase", classname=inert(error.file), name="Read the file")
    SubElement(case, "error", type="unreadable", message=inert(error.message))
    return suite
