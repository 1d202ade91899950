import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict

from django.template.defaultfilters import pluralize
from rich.console import Console
from rich.table import Table
from rich.text import Text

from waitroom.monitoring.findings import DoctorFinding
from waitroom.processes.bootstrap import add_demo_option, start_django

COLOURS = {"ok": "green", "warning": "yellow", "problem": "bold magenta"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    start_django(demo=args.demo)
    from waitroom.monitoring.database_checks import check_database
    from waitroom.monitoring.machine_checks import check_machine

    # The worst come last, where the eye is when the command ends.
    findings = sorted([*check_machine(), *check_database()], key=lambda f: list(COLOURS).index(f.level))
    if args.format == "json":
        print(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        _show(findings)
    return int(findings[-1].level == "problem")


def _show(findings: list[DoctorFinding]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for finding in findings:
        words = Text(f"{finding.says}\n{finding.remedy}".strip())
        table.add_row(Text(finding.level, COLOURS[finding.level]), words)
    console = Console()
    console.print(table)
    counts = Counter(finding.level for finding in findings)
    tallies = [f"{counts[level]} {level}{pluralize(counts[level])}" for level in ("problem", "warning")]
    print(f"\n{' and '.join(tallies)}.")
