import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import DatabaseError

from waitroom.backups.create import dated_name, make_backup
from waitroom.backups.encryption import BackupError
from waitroom.backups.passphrases import add_passphrase_option, passphrase_from
from waitroom.processes.bootstrap import add_demo_option, first_line, open_clinic, stop
from waitroom.processes.upgrade import refuse_later_release

logger = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="a new file, or a folder for a dated one")
    add_passphrase_option(parser)
    add_demo_option(parser)


def run(args: Namespace) -> int:
    open_clinic(demo=args.demo)
    refuse_later_release()
    path = args.out / dated_name() if args.out.is_dir() else args.out
    if path.exists():
        stop(f"{path} already exists, and a backup never replaces a file.")
    if not path.parent.is_dir():
        stop(f"There is no folder {path.parent}.")
    try:
        manifest = make_backup(path, passphrase_from(args, new=True))
    except BackupError as error:
        stop(str(error))
    except OSError as error:
        stop(f"No backup was made. {error.filename or path}: {error.strerror}.")
    except DatabaseError as error:
        stop(f"No backup was made, because the database failed: {first_line(error)}.")
    counts = {"rows": sum(table["rows"] for table in manifest["tables"].values()), "files": manifest["files"]}
    logger.info("A backup was made.", extra={"facts": counts})
    print(
        f"{path} holds {counts['rows']:,} rows and {counts['files']:,} files. Keep its passphrase elsewhere."
    )
    return 0
