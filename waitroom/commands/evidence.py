from argparse import ArgumentParser, Namespace
from shutil import copyfileobj
from tempfile import TemporaryFile

from waitroom.commands import report


def configure(parser: ArgumentParser) -> None:
    report.configure(parser, "F.zip")


def run(args: Namespace) -> int:
    agent_version = report.chosen_version(args)
    from compliance.actions.packages import write_package

    # Made elsewhere first, so that a refusal leaves an earlier package of that name as it was.
    with report.explained(args.out), TemporaryFile() as draft:
        write_package(agent_version=agent_version, file=draft)
        draft.seek(0)
        with args.out.open("wb") as out:
            copyfileobj(draft, out)
    return 0
