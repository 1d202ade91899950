"""A launch is bound to what the patient is shown and what reads their words, and to nothing else."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version as installed_version
from pathlib import Path

from intake.models import ScriptVersion
from language import lexicon, screen
from language.digests import digest_of_files
from language.files import ROOT


def covered_files() -> list[str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    names = [line for line in lines if line and not line.startswith("#")]
    # A wheel carries the templates inside the settings package.
    packed = (ROOT / "waitroom/templates").is_dir()
    return [f"waitroom/{name}" if packed and name.startswith("templates/") else name for name in names]


@cache
def code_digest() -> str:
    return f"{installed_version(lexicon.PACKAGE)} {digest_of_files(ROOT, covered_files())}"


def release() -> str:
    return f"{installed_version('waitroom')}+{sha256(code_digest().encode()).hexdigest()[:8]}"


def fingerprint_of(version: ScriptVersion) -> str:
    return sha256(f"{version.digest} {screen.fingerprint()} {code_digest()}".encode()).hexdigest()
