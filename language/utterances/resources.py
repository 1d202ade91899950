"""The data files that marking rests on."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from language.files import read_data

DATA = Path(__file__).parent / "data"
SAFETY_DATA = DATA.parents[1] / "safety" / "data"


def load(name: str) -> dict[str, Any]:
    return read_data(f"language/utterances/data/{name}.yaml", all_text=True)


def phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(load("words")[name].split())


@cache
def fingerprint() -> str:
    """Changes whenever a word list, a pattern or a weight does."""
    digest = sha256()
    for path in [*sorted(DATA.iterdir()), *sorted(SAFETY_DATA.iterdir())]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
