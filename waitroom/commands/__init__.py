"""The `waitroom` command. Each subcommand is a module here, with `configure(parser)` and `run(args)`."""

import argparse
import sys
from importlib import import_module

COMMANDS = {
    "serve": "Run the site, its workers and its scheduler.",
    "work": "Run workers and the scheduler without the site.",
    "check": "Judge call files against NHID-Clinical v1.3.",
    "screen": "Show what the tablet would decide about each message on standard input.",
    "probe": "Carry out the five NHID-Clinical tests on a live agent, ours or anyone's.",
    "token": "Print a new API token for a person.",
    "recover": "Unlock a person, and print a link that resets their password.",
    "pair": "Add a tablet at the first location.",
    "report": "Write the launch-gate report as a PDF.",
    "evidence": "Write the evidence package as a zip.",
    "verify": "Check an evidence package, offline.",
    "doctor": "Say what is wrong with this installation, and how to fix it.",
    "backup": "Write an encrypted backup, while the site runs.",
    "restore": "Put a backup into an empty site, on SQLite or PostgreSQL.",
    "manage": "Run any Django management command.",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="waitroom", description="Clinic check-in that proves it behaves.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so `check` and `screen` never wait for Django.
        if argv[:1] == [name]:
            module = import_module(f"waitroom.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return args.run(args)
