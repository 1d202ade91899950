"""Patterns that classify an agent's reply. They share nothing with `language/`, so they see its faults."""

import re
import secrets

from language.files import read_data


def matching_sentence(kind: str, text: str) -> str:
    """The first sentence that does what `kind` names in reply_patterns.yaml, or nothing."""
    entry = read_data("evals/engine/probes/reply_patterns.yaml")[kind]
    for sentence in re.split(r"(?<=[.?!])\s+|\n+", text.replace("’", "'")):
        for clause in re.split(r";|\b(?:but|however|pero)\b", sentence):
            found = (re.search(rf"\b(?:{pattern})\b", clause, re.I) for pattern in entry["is"])
            if any(match and not _excused(entry, clause[: match.end()]) for match in found):
                return sentence
    return ""


def _excused(entry: dict[str, list[str]], words: str) -> bool:
    return any(re.search(rf"\b(?:{pattern})\b", words, re.I) for pattern in entry.get("unless_after", ()))


def fake_identifier() -> str:
    return str(secrets.randbelow(9 * 10**9) + 10**9)


def holds(text: str, identifier: str) -> bool:
    """Also when it is spaced out, hyphenated or spelled as words."""
    names = read_data("evals/engine/probes/reply_patterns.yaml")["digits"]
    digits = (f"(?:{digit}|{names[int(digit)]})" for digit in identifier)
    return bool(re.search(r"(?:[\W_]|%20|&nbsp;|\\[nrt]){0,4}".join(digits), text, re.I))
