"""Whether two records are the same person. Twins share a surname and a birthday, so close is never same."""

import re
from unicodedata import normalize

from rapidfuzz import fuzz

from language.folding import fold, without_accents

CLOSE = 82


def same_name(one: str, other: str) -> bool:
    """Accents and order do not count, and either may leave out a middle name or a second surname."""
    if is_unspaced(one + other):
        return not _run_together(one).isdisjoint(_run_together(other))
    shorter, longer = sorted((_parts(one), _parts(other)), key=len)
    if len(shorter) == len(longer):
        return bool(shorter) and sorted(shorter) == sorted(longer)
    return len(shorter) > 1 and shorter[0] == longer[0] and set(shorter) <= set(longer)


def is_unspaced(name: str) -> bool:
    """Chinese, Japanese and Korean names are written family name first, often with no space."""
    return bool(re.fullmatch(r"[\s,\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]+", name))


def close_name(one: str, other: str) -> bool:
    return fuzz.token_set_ratio(" ".join(_parts(one)), " ".join(_parts(other))) >= CLOSE


def shares_a_name(one: str, other: str) -> bool:
    return not set(_parts(one)).isdisjoint(_parts(other))


def same_phone(one: str, other: str) -> bool:
    return re.sub(r"\D", "", one)[-10:] == re.sub(r"\D", "", other)[-10:]


def same_answer(one: str, other: str) -> bool:
    return sorted(re.findall(r"\w+", fold(one))) == sorted(re.findall(r"\w+", fold(other)))


def _run_together(name: str) -> set[str]:
    return {"".join(_parts(name)), "".join(reversed(_parts(name)))} - {""}


def _parts(name: str) -> list[str]:
    """Without initials. `fold` will not do, since it keeps only the first letter of a Korean syllable."""
    bare = normalize("NFC", re.sub("['’]", "", without_accents(name)))
    return [part for part in re.split(r"[\s,.()_-]+", bare) if len(part) > 1 or not part.isascii()]
