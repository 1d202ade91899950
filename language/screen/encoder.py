"""Pinned sentence encoders, run on one CPU thread. No text leaves the machine."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from language.files import ROOT, models_folder
from language.screening import ModelUnavailable

SENTENCEPIECE = "sentencepiece.bpe.model"


@dataclass(frozen=True)
class Source:
    repository: str
    revision: str
    nickname: str
    tokenizer: str
    # Raise it whenever the converted copy changes, so that an old one is not picked up.
    conversion: int

    @property
    def name(self) -> str:
        return f"{self.nickname}-{self.revision[:12]}-{self.conversion}"


MULTILINGUAL = Source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "multilingual-minilm",
    # Its tokenizer.json gives the same pieces, in five times the memory.
    SENTENCEPIECE,
    3,
)
# Knows far more medical English than the multilingual one.
ENGLISH = Source(
    "intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", "e5-small", "tokenizer.json", 2
)
SOURCES = (MULTILINGUAL, ENGLISH)
WIDTH = 384
MAX_TOKENS = 512


class Encoder:
    def __init__(self, source: Source, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            str(folder / "model.onnx"), options, providers=["CPUExecutionProvider"]
        )
        read = _sentencepiece if source.tokenizer == SENTENCEPIECE else _wordpiece
        self.ids = read(str(folder / source.tokenizer))

    def token_states(self, text: str) -> np.ndarray:
        """A row per token: the middle layer's WIDTH floats, which keep the word, then the last layer's."""
        # One text at a time: int8 scales are shared across a batch, so neighbours would change the result.
        ids = self.ids(text.encode(errors="replace").decode())
        return self.session.run(None, {"ids": np.array([ids], dtype=np.int64)})[0][0]


def _sentencepiece(path: str) -> Callable[[str], list[int]]:
    """XLM-R numbers its pieces one higher than the file does, after start, padding, end and unknown."""
    encode = SentencePieceProcessor(model_file=path).encode
    return lambda text: [0, *(piece + 1 if piece else 3 for piece in encode(text)[: MAX_TOKENS - 2]), 2]


def _wordpiece(path: str) -> Callable[[str], list[int]]:
    tokenizer = Tokenizer.from_file(path)
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return lambda text: tokenizer.encode(text).ids


_lock = threading.Lock()
_loaded: dict[Path, Encoder] = {}


def model_folder(source: Source = MULTILINGUAL) -> Path:
    return models_folder() / source.name


def load(source: Source = MULTILINGUAL) -> Encoder:
    """The encoder, downloaded and converted first if this machine lacks it. Raises ModelUnavailable."""
    folder = model_folder(source)
    with _lock:
        if folder not in _loaded:
            if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on an unreadable parent)
                _install(source, folder)
            _loaded[folder] = _open(source, folder)
        return _loaded[folder]


def _install(source: Source, folder: Path) -> None:
    # In a child process, because converting takes about a gigabyte that the site should not be left holding.
    command = [sys.executable, "-m", "language.screen.conversion", source.repository, source.revision]
    done = subprocess.run(
        [*command, source.tokenizer, folder.absolute()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        cwd=ROOT,
    )
    if done.returncode:
        cause = done.stdout.strip() or f"the conversion ended with status {done.returncode}"
        raise ModelUnavailable(
            f"The language model is not in {folder.parent} and could not be put there ({cause}). "
            "Let this machine reach huggingface.co and *.hf.co once and write to that folder, or set "
            "WAITROOM_MODELS to a folder filled on another machine (see docs/operating.md)."
        )


def _open(source: Source, folder: Path) -> Encoder:
    try:
        return Encoder(source, folder)
    except Exception as error:  # onnxruntime and tokenizers raise bare Exceptions
        raise ModelUnavailable(
            f"The language model in {folder} could not be read ({error}). "
            "Delete that folder so that it is downloaded again, or replace it with a good copy."
        ) from error
