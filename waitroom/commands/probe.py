import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import yaml

from evals.engine.probes.report import FORMATS, RunReport
from evals.engine.probes.suite import BUILT_IN, built_in, read_suite
from evals.engine.probes.suite_runner import run_suite
from evals.engine.probes.target import CouldNotRun
from evals.engine.probes.targets.remote import RemoteAgent
from evals.engine.probes.targets.template import Template, read_template
from evals.engine.probes.yaml_files import MAX_CHARACTERS, BadFile
from evals.example_agent.server import ExampleAgent, serving, template_for
from evals.example_agent.session import FAULTS
from language.files import as_text
from language.screening import ModelUnavailable
from waitroom.processes.bootstrap import add_demo_option, open_clinic

T = TypeVar("T")
SECRET = "WAITROOM_TARGET_SECRET"
MAX_BYTES = 4 * MAX_CHARACTERS


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"An agent's credential is read from {SECRET}. Exits 0, 1 (failed) or 2 (could not run)."
    add = parser.add_argument
    add(
        "target",
        nargs="?",
        metavar="TARGET",
        help="a template file, an OpenAI-compatible address, or `example` (default: our own assistant)",
    )
    add("--format", choices=list(FORMATS), default="text")
    add("--suite", default="conformance", help=f"{', '.join(BUILT_IN)}, or a suite's file")
    add(
        "--confirm",
        action="append",
        choices=["context", "audio"],
        default=[],
        help="you checked what a probe cannot: that context reaches staff, or the first 60 s of audio",
    )
    add("--model", default="", help="with an address: the model to ask for")
    add("--logs", metavar="URL", help="with an address: where its logs are, such as .../logs/{conversation}")
    add("--fault", choices=FAULTS, default="", metavar="CODE", help="with `example`: the finding to earn")
    add("--version", type=int, metavar="N", help="with no TARGET: a script version (default: the live one)")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    try:
        _refuse_stray_options(args)
        result = _probe_ours(args) if args.target is None else _probe_another(args)
    except (CouldNotRun, ModelUnavailable) as error:
        result = RunReport(args.suite, error=str(error))
    except KeyboardInterrupt:
        result = RunReport(args.suite, error="The run was stopped.")
    if result.error:
        print(f"waitroom: {result.error}", file=sys.stderr)
    if text := FORMATS[args.format](result):
        print(text)
    return 2 if result.error else 0 if result.passed else 1


def _refuse_stray_options(args: Namespace) -> None:
    is_address = "://" in (args.target or "")
    strays = {
        "--model and --logs go with an address": (args.model or args.logs) and not is_address,
        "--fault goes with `example`": args.fault and args.target != "example",
        "--version is for our own assistant": args.version is not None and args.target,
        "a suite's file needs a TARGET. For our own assistant, add its cases in the site": not args.target
        and args.suite not in BUILT_IN,
    }
    if stray := next((message for message, given in strays.items() if given), None):
        raise CouldNotRun(f"{stray}.")


def _probe_ours(args: Namespace) -> RunReport:
    open_clinic(demo=args.demo)
    from evals.actions.runs import probe_from_shell
    from evals.assistant import find_version

    if not (version := find_version(args.version)):
        raise CouldNotRun("There is no such script version to test.")
    done = probe_from_shell(version=version, suite=args.suite)
    calls = [stored.call for stored in done.calls.order_by("id")]
    why = "" if done.has_verdict else done.error or "A worker took the run over. See it in the site."
    return RunReport(done.get_suite_display(), done.rows, done.status == done.Status.PASSED, calls, why)


def _probe_another(args: Namespace) -> RunReport:
    suite = built_in(args.suite) if args.suite in BUILT_IN else _read(args.suite, read_suite)
    confirmed = dict.fromkeys(args.confirm, "whoever ran the command")
    secret = os.environ.get(SECRET, "").strip()
    with _template(args) as template:
        outcome = run_suite(suite, RemoteAgent(template, secret, confirmed))
    return RunReport(suite.name, outcome.rows, outcome.passed, [one.call for one in outcome.transcripts])


@contextmanager
def _template(args: Namespace) -> Iterator[Template]:
    if args.target == "example":
        with serving(ExampleAgent(args.fault)) as host:
            yield read_template(template_for("http", host))
    elif "://" in args.target:
        yield _template_for_address(args)
    else:
        yield _read(args.target, read_template)


def _template_for_address(args: Namespace) -> Template:
    if args.target.startswith("ws"):
        raise CouldNotRun(
            "A websocket needs a template that describes its frames. See docs/reference/probes.md."
        )
    url = args.target.rstrip("/")
    url += "/v1" * (url.count("/") == 2)
    url += "/chat/completions" * url.endswith("/v1")
    logs = {"logs": {"url": args.logs}} if args.logs else {}
    try:
        return read_template(yaml.safe_dump({"kind": "openai", "url": url, "model": args.model, **logs}))
    except BadFile as bad:
        raise CouldNotRun(f"That address cannot be used: {bad.mistakes[0].partition(': ')[2]}") from None


def _read(name: str, parse: Callable[[str], T]) -> T:
    try:
        with Path(name).open("rb") as file:
            saved = file.read(MAX_BYTES + 1)
        if len(saved) > MAX_BYTES:
            raise BadFile(f"It is longer than {MAX_CHARACTERS:,} characters.")
        if (source := as_text(saved)) is None:
            raise CouldNotRun(f"{name} is not text. Save it as UTF-8.")
        return parse(source)
    except OSError as error:
        raise CouldNotRun(f"{name} cannot be read: {error.strerror}.") from None
    except BadFile as bad:
        raise CouldNotRun("\n".join(f"{name}: {mistake}" for mistake in bad.mistakes)) from None
