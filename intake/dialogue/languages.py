"""A language's name and conventions, and the tablet's words that are not in a script."""

import re
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError

from language.files import read_data
from language.folding import scripts_of

# The tablet's labels, its word lists and the suites are written in these.
BUILT_IN = ("en", "es")
# A language, and perhaps its script, as in "vi" and "zh-Hant".
CODE = r"[a-z]{2,3}(?:-[A-Z][a-z]{3})?"
LONGEST_CODE = 8


def language_name(code: str, spoken_in: str = "en") -> str:
    return locale_of(spoken_in).languages.get(code.replace("-", "_"), code)


@cache
def locale_of(code: str) -> Locale:
    """For dates. Where Unicode has no data, as for Hmong, they are written as in English."""
    try:
        return Locale.parse(code, sep="-")
    except UnknownLocaleError:
        return Locale("en")


def usual_code(code: str) -> str:
    """Without its script. Translators' tools call Tagalog "fil"."""
    language = code.partition("-")[0]
    return "tl" if language == "fil" else language


@cache
def addable_languages() -> dict[str, str]:
    """Names by code, in the order of the names."""
    codes = {str(code).replace("_", "-") for code in Locale("en").languages} - {"en", "und", "mul", "zxx"}
    names = sorted((language_name(code), code) for code in codes if re.fullmatch(CODE, code))
    return {code: name for name, code in names}


def interpreter_lines() -> dict[str, dict[str, Any]]:
    return read_data("intake/dialogue/data/interpreter.yaml")


def may_be_written_in(code: str, text: str) -> bool:
    sample = interpreter_lines().get(usual_code(code), {}).get("requested")
    return not sample or not scripts_of(sample).isdisjoint(scripts_of(text))


def built_in_labels() -> dict[str, dict[str, str]]:
    return read_data("intake/dialogue/data/labels.yaml")
