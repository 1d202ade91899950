"""A launch is bound to everything that decides what the assistant says and hears."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version as installed_version
from pathlib import Path

from intake.models import ScriptVersion
from language import folding, lexicon, screen

PACKAGE = Path(__file__).parent


@cache
def release() -> str:
    """The version number, and a hash of the check-in's code, word lists and translations."""
    digest = sha256(installed_version(lexicon.PACKAGE).encode())
    names = Path(lexicon.__file__).parent.iterdir()
    for path in [*sorted(PACKAGE.rglob("*")), *sorted(names), Path(folding.__file__)]:
        if path.suffix in (".py", ".yaml", ".txt", ".po"):
            digest.update(path.read_bytes())
    return f"{installed_version('waitroom')}+{digest.hexdigest()[:8]}"


def fingerprint_of(version: ScriptVersion) -> str:
    return sha256(f"{version.digest} {screen.fingerprint()} {release()}".encode()).hexdigest()
