"""What may leave the desk of a list that also holds private words: known names, doses and reactions."""

import re

from intake.dialogue.parsers.lists import other_words
from intake.dialogue.parsers.vocabulary import has, is_made_of
from language.folding import tidy
from language.lexicon import NameList, exact_names, near_miss

_SENTENCE_END = re.compile(r"[;\n]|\.(?!\d)")
# A subject begins a new clause: "latex (hives) he hits me".
_CLAUSE_END = re.compile(r",(?!\d)|\b(?:and|but|y|pero)\b|(?=\b(?:my|s?he|mi|ella)\b)", re.IGNORECASE)


def known_rows(rows: list[dict[str, str]], first: str, kind: NameList) -> list[dict[str, str]]:
    """`first` is the key of the box that holds the name. Any other box keeps its first sentence at most."""
    kept: list[dict[str, str]] = []
    for row in rows:
        name = row.get(first) or row.get("text", "")
        if first in row and _is_one_name(name, kind):
            openings = {key: _SENTENCE_END.split(text)[0] for key, text in row.items()}
            kept.append({k: v for k, v in openings.items() if v and not other_words(v, kind)} | {first: name})
        else:
            kept += ({"text": part} for part in known_parts(name, kind))
    return kept


def _is_one_name(text: str, kind: NameList) -> bool:
    """Or a slip away from one."""
    others = other_words(text, kind)
    if exact_names(text, kind):
        return not others
    return len(others) == 1 and bool(near_miss(others[0], kind))


def known_parts(text: str, kind: NameList) -> list[str]:
    """Known names that stand in a clause of their own. Migration 0003 imports this by name."""
    parts: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        clauses = [clause.strip() for clause in _CLAUSE_END.split(sentence)]
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=True):
            names = exact_names(clause, kind)
            denies = has("negation", clause)
            if names and is_made_of("before_a_list", " ".join(other_words(clause, kind))):
                # A dose that goes on into other words is left out whole, since half of it would be wrong.
                end = names[-1].end if following[:1].isdigit() else None
                parts.append(tidy(clause[names[0].start : end]))
            elif names and is_made_of("before_a_list", clause[: names[0].start]) and not denies:
                parts.append(clause[names[0].start : names[0].end])
            elif names or denies:
                # What follows may be someone else's, or denied.
                break
            elif _is_one_name(clause, kind):
                parts.append(clause)
    return list(dict.fromkeys(parts))
