"""Whether a message is in a language other than the two that the rules are written in, and in which."""

import re
from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from language.files import read_data
from language.folding import SIGNS, UNSPACED, WORD, scripts_of
from language.screen.text import as_written, only_words

READ = ("en", "es")
# Past Latin, Greek and Cyrillic letters that stand alone, as in "β blocker".
_OTHER_SCRIPT = re.compile(
    rf"[{UNSPACED}\uac00-\ud7af]+|(?:[^\W\d_\0-\u036f\u1d00-\u2bff]|[{SIGNS}\u064b-\u0655]){{2,}}"
)
_OTHER_LETTER = re.compile(r"[^\W\d_a-záéíóúüñ\u0370-\u03ff]")
# The identifier always names some language, even for a list of medicines, so it is never believed alone.
LEAST_STRANGE_SHARE = 0.25
# The log odds by which another language must lead English and Spanish, when nothing else points to it.
CLEAR_LEAD = 10.0


@cache
def identifier() -> LanguageIdentifier:
    found = LanguageIdentifier.from_model_file(MODEL_FILE)
    found.set_languages([*READ, *_latin_words(), *" ".join(_data()["scripts"].values()).split()])
    return found


def unread_language(text: str, familiar: Collection[str]) -> str | None:
    """An ISO 639 code. `familiar` holds English and Spanish words, as `only_words` gives them."""
    written = as_written(text)
    if runs := _OTHER_SCRIPT.findall(written):
        return _in_another_script(" ".join(runs))
    words = [word for word in WORD.findall(written) if word.replace("'", "").replace("’", "").isalpha()]
    strange = [word for word in words if not _is_ours(word, familiar)]
    if not strange or len(strange) < LEAST_STRANGE_SHARE * len(words):
        return None
    scores = dict(identifier().rank(written))
    best = max(_latin_words(), key=scores.__getitem__)
    lead = scores[best] - max(scores[code] for code in READ)
    for code in sorted(_latin_words(), key=scores.__getitem__, reverse=True):
        # People mix in so much English that the identifier may favour it.
        if len(_latin_words()[code].intersection(strange)) > 1:
            return best if lead > 0 else code
    if _OTHER_LETTER.search(written) or not _latin_words()[best].isdisjoint(words):
        return best if lead > 0 else None
    return best if lead > CLEAR_LEAD and 2 * len(strange) > len(words) else None


def cries_for_help(text: str) -> list[str]:
    typed = _spaced_words(text)
    return [cry for cry, words in _cries().items() if words in typed]


@cache
def _cries() -> dict[str, str]:
    lists = _data()["cries for help"].values()
    return {cry: _spaced_words(cry) for cries in lists for cry in cries.split(", ")}


def _spaced_words(text: str) -> str:
    return f" {' '.join(only_words(text))} "


def _is_ours(word: str, familiar: Collection[str]) -> bool:
    return not _OTHER_LETTER.search(word) and all(part in familiar for part in only_words(word))


def _in_another_script(text: str) -> str:
    used = scripts_of(text)
    codes = next((codes for name, codes in _data()["scripts"].items() if name in used), "und").split()
    if len(codes) == 1:
        return codes[0]
    scores = dict(identifier().rank(text))
    return max(codes, key=scores.__getitem__)


@cache
def _latin_words() -> dict[str, frozenset[str]]:
    return {code: frozenset(words.split()) for code, words in _data()["everyday words"].items()}


def _data() -> dict[str, dict[str, str]]:
    return read_data("language/screen/data/languages.yaml", all_text=True)
