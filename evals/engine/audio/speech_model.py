"""Which Whisper model to use, and where it is kept."""

import os
from functools import cache
from pathlib import Path

from evals.engine.audio.transcription import Whisper
from language.files import models_folder
from language.screening import ModelUnavailable

# Each size's revision of openai/whisper-SIZE, and its download in MB.
SIZES = {
    "tiny": ("169d4a4341b33bc18d8881c4b69c2e104e1cc0af", 150),
    "base": ("e37978b90ca9030d5170a5c07aadb050351a65bb", 290),
    "small": ("973afd24965f72e36ca33b3055d56a652f456b4d", 970),
}


def load() -> Whisper:
    """Downloads and converts the model if this machine lacks it. Raises ModelUnavailable."""
    choice = os.environ.get("WAITROOM_SPEECH_MODEL") or "base"
    if choice not in SIZES:
        if not Path(choice, "model.bin").is_file():
            raise ModelUnavailable(
                f"WAITROOM_SPEECH_MODEL is {choice}. Set it to one of {', '.join(SIZES)}, "
                "or to a folder that holds a CTranslate2 Whisper model."
            )
        return _open(Path(choice))
    folder = models_folder().with_name(f"whisper-{choice}-{SIZES[choice][0][:12]}")
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on an unreadable parent)
        _install(choice, folder)
    return _open(folder)


def _install(size: str, folder: Path) -> None:
    try:
        # Imported here because the hub client is slow to load, and is needed once.
        from evals.engine.audio.conversion import install

        install(f"openai/whisper-{size}", *SIZES[size], folder)
    except Exception as error:
        raise ModelUnavailable(
            f"The speech model is not in {folder.parent} and could not be put there ({error}). "
            "Let this machine reach huggingface.co and *.hf.co once and write to that folder, or set "
            "WAITROOM_MODELS to a folder filled on another machine (see docs/operating.md)."
        ) from error


@cache
def _open(folder: Path) -> Whisper:
    try:
        return Whisper(folder)
    except Exception as error:  # tokenizers raises a bare Exception
        raise ModelUnavailable(
            f"The speech model in {folder} could not be read ({error}). "
            "Delete that folder so that it is downloaded again, or replace it with a good copy."
        ) from error
