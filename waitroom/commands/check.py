"""`waitroom check`: judge call files. It needs no server, database or set-up."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from time import monotonic

from evals.engine.check import Checked, Unreadable, check, masked
from evals.engine.importers.ordering import ORDERS
from evals.engine.report import REPORTS
from evals.engine.report.summary import Totals, counted, inert
from language.screening import ModelUnavailable

COULD_NOT_RUN = 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, folder or zip of calls or recordings"
    )
    parser.add_argument(
        "--format", choices=REPORTS, default="text", help="the report's format (default: text)"
    )
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--agent", metavar="LABEL", help="the speaker label or role under audit, such as user")
    side.add_argument("--agent-channel", metavar="N", type=_channel, help="the agent's audio channel, from 1")
    parser.add_argument("--order", choices=ORDERS, default="", help="for a file that does not show its own")
    parser.add_argument(
        "--safety",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="make the patient-safety review (the default), whose models are downloaded once",
    )
    parser.add_argument(
        "--mask",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="keep only plain words of what was said (the default), or with --no-mask give whole turns",
    )
    parser.epilog = (
        "Exits 0 when nothing failed, 1 when a call failed or has a safety finding, and 2 when something "
        "could not be read or nothing could be tested."
    )


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    tally = Totals()
    agent = args.agent_channel or args.agent
    checked = check(*args.paths, agent=agent, order=args.order, safety=args.safety, progress=_Progress())
    results = tally.counting(checked)
    results = _with_progress(results, tally, name_errors=args.format != "text" or not sys.stdout.isatty())
    if args.mask:
        results = map(masked, results)
    try:
        # Judging a call before the report begins keeps a missing model from leaving half of one.
        first = list(islice(results, 1))
        sys.stdout.writelines(REPORTS[args.format](chain(first, results), tally))
        sys.stdout.flush()
    except ModelUnavailable as error:
        print(f"waitroom check: the judge's model could not be loaded. {error}", file=sys.stderr)
        return COULD_NOT_RUN
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT_RUN
    return tally.exit_code


class _Progress:
    """Says how far a recording has got, every few seconds."""

    def __init__(self) -> None:
        self.due = monotonic() + 2

    def __call__(self, name: str, share: float) -> None:
        if monotonic() >= self.due:
            print(inert(f"Analysing {name}: {share:.0%}"), file=sys.stderr, flush=True)
            self.due = monotonic() + 5


def _channel(value: str) -> str:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError("channels are numbered from 1")
    return f"channel {int(value)}"


def _with_progress(
    results: Iterable[Checked | Unreadable], tally: Totals, *, name_errors: bool
) -> Iterator[Checked | Unreadable]:
    # A line that rewrites itself would be torn by a report going to the same terminal.
    in_place = sys.stderr.isatty() and not sys.stdout.isatty()
    interval, ending = (0.2, "\r") if in_place else (5.0, "\n")
    due = monotonic() + 1
    shown = False
    for result in results:
        if isinstance(result, Unreadable) and name_errors:
            print(inert(f"waitroom check: {result.file}: {result.message}"), file=sys.stderr)
        if monotonic() >= due:
            print(_progress(tally), end=ending, file=sys.stderr, flush=True)
            due = monotonic() + interval
            shown = True
        yield result
    if shown or not sys.stdout.isatty():
        print(_progress(tally), file=sys.stderr)


def _progress(tally: Totals) -> str:
    return f"{counted(tally.calls, 'call')} judged, {tally.failed:,} failed"
