"""The report for people. It ends with the totals, which is where a terminal leaves the reader."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from evals.engine.check import Checked, Unreadable
from evals.engine.codes import ADVICE
from evals.engine.report.summary import Totals, counted, coverage, describe, inert, outcomes, result_of
from evals.engine.results import TESTS
from evals.engine.thresholds import Rate

WIDTH = 100
VERDICTS = {"pass": "pass", "fail": "FAIL", "hard_fail": "HARD FAIL", "untested": "untested"}
# These advisories are true of nearly every call, and in full they would bury the findings.
ROUTINE = ("words_only", "derived_record")
STATES = {"met": "met", "breach": "BREACH", "no_data": "no data"}


def render(results: Iterable[Checked | Unreadable], tally: Totals) -> Iterator[str]:
    explained: set[str] = set()
    for result in results:
        if isinstance(result, Checked):
            yield "\n".join(_call(result, explained)) + "\n\n"
    sections = (_verdicts(tally), _rates(tally), _changes(tally), _errors(tally), _conclusion(tally))
    yield "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _wrap(text: str, indent: int) -> str:
    margin = " " * indent
    return fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin + "  ", break_on_hyphens=False)


def _call(result: Checked, explained: set[str]) -> Iterator[str]:
    agent = f', agent is "{result.agent_label}"' if result.agent_label else ""
    words = result_of(result.judgement)
    yield inert(f"{result.call.id}: {words if words == 'no failure' else words.upper()}")
    yield inert(f"  {result.file} ({result.format}, {counted(len(result.call.turns), 'turn')}{agent})")
    if result.call.heard:
        yield _wrap(coverage(result.call.heard), 2)
    for test, outcome in outcomes(result.judgement).items():
        yield _wrap(
            f"{test}  {VERDICTS[outcome.verdict]}{inert(f': {outcome.reason}') if outcome.reason else ''}", 2
        )
        for finding in outcome.findings:
            yield _wrap(describe(finding, result.call), 10)
        for advisory in outcome.advisories:
            again = f"{advisory.code}, as above." if advisory.message in explained else None
            yield _wrap(f"Advisory {again or describe(advisory, result.call)}", 10)
            if advisory.code in ROUTINE:
                explained.add(advisory.message)


def _verdicts(tally: Totals) -> Iterator[str]:
    if tally.calls:
        yield f"{'Verdicts':<52}" + "".join(f"{word.lower():>11}" for word in VERDICTS.values())
        for test, name in TESTS.items():
            yield f"  {test}  {name:<42}" + "".join(f"{tally.verdicts[test, each]:>11,}" for each in VERDICTS)


def _rates(tally: Totals) -> Iterator[str]:
    if tally.calls:
        left_out = f", leaving out {tally.unread:,} that could not be read" if tally.unread else ""
        yield f"Monitoring rates, over calls in which the agent spoke{left_out}"
        for rate in tally.rates:
            limit = f"must be {rate.metric.limit_text}"
            yield f"  {rate.metric.name:<33}{STATES[rate.state]:<9}{_figure(rate)}{limit}"


def _figure(rate: Rate) -> str:
    low, high = rate.interval
    return (
        f"{rate.count:,} / {rate.calls:,} = {rate.share:.1%} (95%: {low:.1%} to {high:.1%}), "
        if rate.calls
        else ""
    )


def _changes(tally: Totals) -> Iterator[str]:
    if tally.findings:
        yield "What to change"
    for (test, code), calls in tally.findings.most_common():
        yield _wrap(f"{test} {code} ({counted(calls, 'call')}): {ADVICE.get(code, '')}", 2)


def _errors(tally: Totals) -> Iterator[str]:
    if tally.errors:
        yield "Could not be read"
    for error in tally.errors:
        yield inert(f"  {error.file}: {error.message}")


def _conclusion(tally: Totals) -> Iterator[str]:
    if tally.derived_records:
        calls = counted(tally.derived_records, "call")
        yield _wrap(
            f"For {calls}, ATR-01 read a Tier 1 record that Waitroom, not the agent, derived and keeps.", 0
        )
    if tally.calls:
        yield f"Judged by engine {tally.engine} against NHID-Clinical v1.3, a voluntary proposal written for"
        yield "provider-to-payer calls. Untested is not a pass, and this report certifies nothing.\n"
    unread = f", {counted(len(tally.errors), 'reading error')}" if tally.errors else ""
    unsafe = f", {tally.unsafe:,} with a safety finding" if tally.unsafe else ""
    if tally.calls and not tally.tested:
        yield "No test could be applied to any call."
    yield f"{counted(tally.calls, 'call')} judged, {tally.failed:,} failed{unsafe}{unread}."
