import logging
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from waitroom.backups.encryption import BackupError
from waitroom.backups.passphrases import add_passphrase_option, passphrase_from
from waitroom.backups.recovery_key import go_on_using
from waitroom.backups.restore import Backup, decrypt_copy, opened_backup, restore
from waitroom.processes.bootstrap import first_line, start_django, stop, stored_clinic_is_demo
from waitroom.processes.locks import turn_to_migrate, use_of_data_folder

logger = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--check", action="store_true", help="only check that it opens and is whole")
    parser.add_argument(
        "--keep-access",
        action="store_true",
        help="for a planned move: everyone and everything keeps its access, with no admin's confirmation",
    )
    parser.add_argument(
        "--sqlite", type=Path, metavar="NEW_FILE", help="only decrypt a copy that an upgrade made"
    )
    add_passphrase_option(parser)


def run(args: Namespace) -> int:
    start_django(demo=False)
    if not (args.check or args.sqlite) and stored_clinic_is_demo() is not None:
        stop(
            "This site already holds a clinic, and a restore never replaces one. "
            "Set WAITROOM_DATA to an empty folder, and any DATABASE_URL to an empty database."
        )
    try:
        passphrase = passphrase_from(args, new=False)
        if args.sqlite:
            decrypt_copy(args.file, args.sqlite, passphrase)
            print(f"The database is in {args.sqlite}, unencrypted.")
            return 0
        with opened_backup(args.file, passphrase) as backup:
            if args.check:
                print(f"The backup is whole: {_summary(backup)}.")
                return 0
            with use_of_data_folder(shared=False), turn_to_migrate():
                restore(backup, keep_access=args.keep_access)
                go_on_using(passphrase)
    except BackupError as error:
        stop(str(error))
    except OSError as error:
        stop(f"{error.filename or args.file}: {error.strerror}.")
    except DatabaseError as error:
        stop(f"The database failed: {first_line(error)}.")
    logger.info("A backup was restored.", extra={"facts": {"made_at": backup.manifest["made_at"]}})
    where = f"{settings.DATA_FOLDER}{' and PostgreSQL' * bool(settings.DATABASE_URL)}"
    print(f"Restored to {where}: {_summary(backup)}.")
    if not args.keep_access:
        print(
            "It brings back any access that was ended after the backup. So until an admin has signed in and "
            "confirmed who still has access, only admins and the tablets' help buttons are let in."
        )
    return _verify_ledger()


def _summary(backup: Backup) -> str:
    about = backup.manifest
    rows = sum(table["rows"] for table in about["tables"].values())
    when = about["made_at"][:16].replace("T", " ")
    return f"{rows:,} rows and {about['files']:,} files, as they were at {when} UTC"


def _verify_ledger() -> int:
    from compliance.evidence.ledger_check import find_tampering

    if problems := find_tampering():
        print("The ledger does NOT verify.", *problems, sep="\n", file=sys.stderr)
        return 1
    print("The ledger verifies. Start the site with `waitroom serve`.")
    return 0
