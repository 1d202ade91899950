from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from clinic.exceptions import Refused
from waitroom.processes.bootstrap import add_demo_option, open_clinic, stop

if TYPE_CHECKING:
    from compliance.gate.agent_versions import AgentVersion


def configure(parser: ArgumentParser, out: str = "F.pdf") -> None:
    parser.add_argument("--out", type=Path, required=True, metavar=out)
    about = parser.add_mutually_exclusive_group()
    about.add_argument("--version", type=int, metavar="N", help="a script version (default: the live one)")
    about.add_argument("--agent", metavar="SLUG", help="a vendor's agent, as its page's address names it")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    agent_version = chosen_version(args)
    from compliance.actions.reports import gate_pdf

    with explained(args.out):
        args.out.write_bytes(gate_pdf(agent_version))
    return 0


def chosen_version(args: Namespace) -> "AgentVersion":
    open_clinic(demo=args.demo)
    from compliance.gate.agent_versions import VENDOR_PREFIX, find_agent_version, in_use
    from evals.queries import our_system

    if args.agent:
        return find_agent_version(VENDOR_PREFIX + args.agent) or stop(f"There is no agent {args.agent!r}.")
    if args.version is not None:
        return find_agent_version(str(args.version)) or stop("There is no such version.")
    return in_use(our_system()) or stop("No script is live yet. Name one with --version.")


@contextmanager
def explained(out: Path) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        stop(str(refusal))
    except OSError as error:
        stop(f"Cannot write {out}: {error.strerror}.")
