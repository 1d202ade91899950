from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from clinic.exceptions import Refused
from waitroom.processes.bootstrap import add_demo_option, open_clinic, stop

if TYPE_CHECKING:
    from compliance.evidence.periods import Period
    from compliance.gate.agent_versions import AgentVersion
    from evals.models import System


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind",
        choices=["gate", "vendor", "period"],
        default="gate",
        help="the launch-gate report (default), the letter to a vendor (as CSV if F ends in .csv), "
        "or a period's report (default: last quarter's)",
    )
    add_subject_options(parser, "F.pdf")


def add_subject_options(parser: ArgumentParser, out: str) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar=out)
    parser.add_argument("--agent", metavar="SLUG", help="an agent, as its page's address names it")
    parser.add_argument("--version", metavar="N", help="one of its versions (default: the one in use)")
    parser.add_argument("--from", dest="first_day", type=_day, metavar="DATE", help="a period's first day")
    parser.add_argument("--to", dest="last_day", type=_day, metavar="DATE", help="its last (default: today)")
    add_demo_option(parser)


def _day(given: str) -> date:
    try:
        return date.fromisoformat(given)
    except ValueError:
        raise ArgumentTypeError(f"{given!r} is not a date such as 2027-03-31") from None


def run(args: Namespace) -> int:
    if args.kind == "gate" and (args.first_day or args.last_day):
        stop("A launch-gate report has no period. Add --kind period.")
    if args.kind == "vendor" and not args.agent:
        stop("Name the vendor's agent with --agent.")
    if args.kind != "vendor" and args.out.suffix.lower() == ".csv":
        stop("Only --kind vendor can be written as CSV.")
    open_clinic(demo=args.demo)
    with explained(args.out):
        args.out.write_bytes({"gate": _gate, "vendor": _letter, "period": _period}[args.kind](args))
    return 0


def _gate(args: Namespace) -> bytes:
    from compliance.actions.reports import gate_pdf
    from compliance.evidence.reports import as_pdf, gate_html
    from compliance.gate.criteria import examine_gate

    gate = examine_gate(chosen_version(args))
    if not gate.standing.needs_decision:
        return gate_pdf(gate.agent_version)
    print(f"{gate.standing}. This is today's report, and the signed one is on the site.")
    return as_pdf(gate_html(gate))


def _letter(args: Namespace) -> bytes:
    from compliance.evidence.letters import LetterDraft, letter_csv, letter_html, usual_retest
    from compliance.evidence.reports import as_pdf

    agent_version = chosen_version(args)
    if agent_version.script:
        stop("Our own assistant has no vendor.")
    calls = agent_version.calls
    if args.first_day or args.last_day:
        calls = _days(args, agent_version.system).window.all_of(calls)
    draft = LetterDraft(agent_version, calls)
    if args.out.suffix.lower() == ".csv":
        return letter_csv(draft, usual_retest(agent_version)).encode()
    return as_pdf(letter_html(draft, usual_retest(agent_version), None))


def _period(args: Namespace) -> bytes:
    from compliance.evidence.periods import period_html
    from compliance.evidence.reports import as_pdf

    return as_pdf(period_html(chosen_period(args)))


def chosen_version(args: Namespace) -> "AgentVersion":
    from compliance.gate.agent_versions import in_use, labelled
    from evals.queries import our_system

    system = _agent(args) or our_system()
    if args.version is not None:
        return labelled(system, args.version) or stop("There is no such version.")
    return in_use(system) or stop("No script is live yet. Name one with --version.")


def chosen_period(args: Namespace) -> "Period":
    if args.version is not None:
        stop("A period covers every version. Leave --version out.")
    return _days(args, _agent(args))


def _days(args: Namespace, system: "System | None") -> "Period":
    from clinic.queries import clinic_today
    from compliance.evidence.periods import Period, usual_periods

    if args.first_day:
        return Period(args.first_day, args.last_day or clinic_today(), system)
    if args.last_day:
        stop("Give the period's first day too, with --from.")
    quarter = usual_periods()["Last quarter"]
    return Period(quarter.first_day, quarter.last_day, system)


def _agent(args: Namespace) -> "System | None":
    from evals.queries import agents

    if not args.agent:
        return None
    slugs = ", ".join(agents().values_list("slug", flat=True))
    return agents().filter(slug=args.agent).first() or stop(
        f"There is no agent {args.agent!r}. There are: {slugs}."
    )


@contextmanager
def explained(out: Path) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        stop(str(refusal))
    except OSError as error:
        stop(f"Cannot write {out}: {error.strerror}.")
