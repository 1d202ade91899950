"""Names of medicines, allergens and conditions: ours, and the 100,000 of drug-named-entity-recognition.

A name that is found here changes nothing that was typed. It decides only what to suggest, ask and flag.
"""

import bz2
import pickle
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from language.files import read_data
from language.folding import WORD, plain

PACKAGE = "drug-named-entity-recognition"
LONGEST_NAME = 4
# Shorter words are a slip away from too many names, and the large list's are mostly laboratory shorthand.
SHORTEST_WORD = 5
NameList = Literal["medicines", "allergens", "conditions"]
# Each plain name with its ingredients.
Names = dict[str, frozenset[str]]


class Mention(NamedTuple):
    start: int
    end: int
    ingredients: frozenset[str]


class _LargeList(NamedTuple):
    names: Names
    # The drugs that MedlinePlus or the NHS describe for patients, and then their other one-word names.
    everyday: list[str]


def load() -> None:
    for kind in ("medicines", "allergens", "conditions"):
        _by_initial(kind)


def _entries(kind: NameList) -> dict[str, list[str]]:
    """Our own lists: each name, as it is spelled, with its ingredients."""
    files = [read_data("language/lexicon/allergens.yaml")["names"]] if kind == "allergens" else []
    files.append(read_data(f"language/lexicon/{'conditions' if kind == 'conditions' else 'medicines'}.yaml"))
    entries: dict[str, list[str]] = {}
    for generic, others in (entry for file in files for entry in file.items()):
        ingredients = generic.split(" + ")
        for name in (*[generic] * (len(ingredients) == 1), *filter(None, others.split(", "))):
            entries.setdefault(name, []).extend(ingredients)
    return entries


@cache
def _own(kind: NameList) -> Names:
    return {plain(name): frozenset(ingredients) for name, ingredients in _entries(kind).items()}


@cache
def _large_list() -> _LargeList:
    # Importing the package would build search tables that we do not use, and read a cache in the home folder.
    file = distribution(PACKAGE).locate_file("drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2")
    data = pickle.loads(bz2.decompress(Path(str(file)).read_bytes()))
    drugs = data["drug_canonical_to_data"]
    own = _own("medicines")
    described = {name for name, about in drugs.items() if "medline_plus_id" in about or "nhs_url" in about}

    @cache
    def ingredients(*canonicals: str) -> frozenset[str]:
        parts = (plain.__wrapped__(part) for name in canonicals for part in re.split("/| and ", name))
        return frozenset().union(*(own.get(part) or own.get(part.split(" ")[0], {part}) for part in parts))

    names = {}
    main = []
    others = []
    for name, canonicals in data["drug_variant_to_canonical"].items():
        if len(name) >= SHORTEST_WORD and re.fullmatch(r"[a-z]+(?:[ -][a-z]+){0,2}", name):
            names[name.replace("-", " ")] = ingredients(*canonicals)
            if name in described:
                main.append(name)
            elif " " not in name and not described.isdisjoint(canonicals):
                others.append(name)
    return _LargeList(names, [*sorted(main), *sorted(others)])


@cache
def suggestions(kind: NameList) -> list[str]:
    """The likeliest first."""
    return list(dict.fromkeys([*_entries(kind), *(() if kind == "conditions" else _large_list().everyday)]))


@cache
def _by_initial(kind: NameList) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in dict.fromkeys(map(plain.__wrapped__, suggestions(kind))):
        names.setdefault(name[0], []).append(name)
    return names


def _lookup(name: str, kind: NameList) -> frozenset[str] | None:
    return _own(kind).get(name) or (None if kind == "conditions" else _large_list().names.get(name))


def exact_names(text: str, kind: NameList) -> list[Mention]:
    matches = list(WORD.finditer(text))
    words = [plain(match[0]) for match in matches]
    found = []
    at = 0
    while at < len(words):
        for end in range(min(at + LONGEST_NAME, len(words)), at, -1):
            if ingredients := _lookup(" ".join(words[at:end]), kind):
                found.append(Mention(matches[at].start(), matches[end - 1].end(), ingredients))
                at = end - 1
                break
        at += 1
    return found


@lru_cache(4096)
def near_miss(word: str, kind: NameList, slips: int = 2) -> str | None:
    """The name that a word is a slip or two from, unless another drug is as near."""
    word = plain(word)
    if len(word) < SHORTEST_WORD:
        return None
    candidates = _by_initial(kind).get(word[0], [])
    allowed = min(slips, 1 if len(word) < 7 else 2)
    near = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    nearest = [name for name, distance, _ in near if distance == near[0][1]]
    return nearest[0] if len({_lookup(name, kind) for name in nearest}) == 1 else None


def related_to(allergens: set[str]) -> set[str]:
    """With the other members of their families."""
    families = read_data("language/lexicon/allergens.yaml")["families"]
    return allergens.union(*({*kin} for name, kin in families.items() if allergens & {name, *kin}))
