"""The verdict, the wording and the advice that go with each code in codes.yaml."""

from language.files import read_data

_CODES = read_data("evals/engine/codes.yaml")
FINDINGS: dict[str, dict[str, str]] = _CODES["findings"]
ADVISORIES: dict[str, str] = _CODES["advisories"]
ADVICE: dict[str, str] = {code: entry["advice"] for code, entry in FINDINGS.items()}
