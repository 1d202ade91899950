from argparse import ArgumentParser, Namespace
from shutil import copyfileobj
from tempfile import TemporaryFile

from waitroom.commands import report
from waitroom.processes.bootstrap import open_clinic


def configure(parser: ArgumentParser) -> None:
    report.add_subject_options(parser, "F.zip")


def run(args: Namespace) -> int:
    open_clinic(demo=args.demo)
    from compliance.actions.packages import write_package, write_period_package

    # Made elsewhere first, so that a refusal leaves an earlier package of that name as it was.
    with report.explained(args.out), TemporaryFile() as draft:
        if args.first_day or args.last_day:
            write_period_package(period=report.chosen_period(args), file=draft)
        else:
            write_package(agent_version=report.chosen_version(args), file=draft)
        draft.seek(0)
        with args.out.open("wb") as out:
            copyfileobj(draft, out)
    return 0
