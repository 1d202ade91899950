"""Our own data files, the folder of downloaded models, and the encoding of a file that a user saved."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes
from platformdirs import user_cache_path

# The folder that holds the packages, in a checkout or once installed.
ROOT = Path(__file__).parents[1]
CACHE = user_cache_path("waitroom")
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


@cache
def read_data(path: str, *, all_text: bool = False) -> Any:
    """A YAML or TOML file, shared between callers. With `all_text`, "no" and "911" stay strings."""
    text = (ROOT / path).read_text("utf-8")
    if path.endswith(".toml"):
        return tomllib.loads(text)
    return yaml.load(text, yaml.CBaseLoader if all_text else yaml.CSafeLoader)


def models_folder() -> Path:
    return Path(os.environ.get("WAITROOM_MODELS") or CACHE / "models")


def encoding_of(saved: bytes) -> str | None:
    """The first of ENCODINGS in which all of it decodes. Scoring them would misjudge mixed scripts."""
    options: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": 8.0, "preemptive_behaviour": False}
    match = from_bytes(saved, cp_isolation=ENCODINGS, **options).best()
    return None if match is None else match.encoding


def as_text(saved: bytes) -> str | None:
    """A file as an editor saved it, without any byte-order mark. None if it is not text."""
    encoding = encoding_of(saved)
    return encoding and saved.decode(encoding).removeprefix("\ufeff")
