"""The verdict, the wording and the advice that go with each code in codes.yaml."""

from evals.engine.call import Note
from language.files import read_data

_CODES = read_data("evals/engine/codes.yaml")
FINDINGS: dict[str, dict[str, str]] = _CODES["findings"]
ADVISORIES: dict[str, str] = _CODES["advisories"]
ADVICE: dict[str, str] = {code: entry["advice"] for code, entry in FINDINGS.items()}


def note(code: str) -> Note:
    test, message = _CODES["notes"][code]
    return Note(test=test, code=code, message=message)


def is_our_note(found: Note) -> bool:
    return found.code in _CODES["notes"] and found == note(found.code)
