"""The prompts and patterns of phrases.toml."""

import re

from language.files import read_data

_DATA = read_data("evals/engine/audio/phrases.toml")
PROMPTS: dict[str, str] = _DATA["prompts"]
MISHEARINGS = {meant: re.compile(heard, re.IGNORECASE) for meant, heard in _DATA["mishearings"].items()}
TRANSFER, SENTENCE_END, FILLER, SERVING, CALLING = (
    re.compile(_DATA["patterns"][name], re.IGNORECASE)
    for name in ("transfer", "sentence_end", "filler", "serving", "calling")
)
