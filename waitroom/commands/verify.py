import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from compliance.proof.seals import BadEvidence
from compliance.proof.verify import verify_package

KEY = re.compile(r"[0-9a-fA-F]{64}")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("package", type=Path, metavar="F.zip")
    parser.add_argument("--key", type=_key, help="the clinic's public key in hex, or a file that holds it")
    parser.add_argument(
        "--checkpoint",
        type=Path,
        action="append",
        default=[],
        metavar="F.json",
        help="an earlier checkpoint that the package's ledger must continue (may be repeated)",
    )


def run(args: Namespace) -> int:
    try:
        checkpoints = [path.read_bytes() for path in args.checkpoint]
        manifest = verify_package(args.package, public_key=args.key, checkpoints=checkpoints)
    except BadEvidence as problem:
        print(f"NOT VERIFIED: {args.package}. {problem}")
        return 1
    except OSError as error:
        print(f"NOT VERIFIED: cannot read {error.filename or args.package}: {error.strerror}.")
        return 1
    print(f"Verified: {len(manifest['files'])} files and {manifest['ledger']['sequence']} ledger entries.")
    period = manifest.get("period")
    about = f"from {period['from']} to {period['to']}" if period else f"version {manifest['version']}"
    print(f"{manifest['clinic']}: {manifest['system']}, {about}, made {manifest['made_at']}.")
    if manifest["demo"]:
        print("It comes from the demo, whose clinic and history are invented.")
    print(f"Signed with {'the key that you gave' if args.key else 'the key'} {manifest['public_key']}.")
    if not args.key:
        print("Anyone can make a key. Pass the clinic's own with --key to show that the package is theirs.")
    return 0


def _key(given: str) -> str:
    try:
        text = given if KEY.fullmatch(given) else Path(given).read_text("utf-8-sig").strip()
    except (OSError, ValueError):
        text = ""
    if not KEY.fullmatch(text):
        raise ArgumentTypeError("it must be 64 hex digits, or a file that holds them")
    return text.lower()
