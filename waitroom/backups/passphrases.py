"""Where the commands get a backup's passphrase. It is never an argument, which other users could see."""

import os
import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass
from pathlib import Path

from language.files import as_text
from waitroom.backups.encryption import BackupError

VARIABLE = "WAITROOM_BACKUP_PASSPHRASE"
SHORTEST = 12


def add_passphrase_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--passphrase-file",
        type=Path,
        metavar="FILE",
        help=f"its first line is the passphrase or recovery key; otherwise {VARIABLE}, or a prompt",
    )


def passphrase_from(args: Namespace, *, new: bool) -> str:
    if args.passphrase_file:
        passphrase = _first_line_of(args.passphrase_file)
    elif not (passphrase := os.environ.get(VARIABLE, "")):
        if not sys.stdin.isatty():
            raise BackupError(
                f"Backups are encrypted. Give the passphrase with --passphrase-file or {VARIABLE}."
            )
        passphrase = getpass("Passphrase: " if new else "Passphrase or recovery key: ")
        if new and getpass("Again: ") != passphrase:
            raise BackupError("The two passphrases differ.")
    if new and len(passphrase.strip()) < SHORTEST:
        raise BackupError(f"The passphrase must have at least {SHORTEST} characters.")
    return passphrase.strip()


def _first_line_of(path: Path) -> str:
    if (text := as_text(path.read_bytes())) is None:
        raise BackupError(f"{path} must be text, in UTF-8 or UTF-16.")
    return next(iter(text.strip().splitlines()), "")
