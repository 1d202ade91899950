"""Collects one test's findings and advisories, and gives its verdict."""

from collections import Counter

from evals.engine.codes import ADVISORIES, FINDINGS
from evals.engine.judge.conversation import MarkedCall, Words
from evals.engine.judge.masking import quote
from evals.engine.results import Finding, Outcome
from language.utterances.acts import Act

# More of one code tell a reviewer nothing new, and would let a long call make a huge report.
MOST_PER_CODE = 10


class Findings:
    def __init__(self, conversation: MarkedCall) -> None:
        self.call = conversation.call
        self.found: list[Finding] = []
        self.advisories: list[Finding] = []
        self.counts: Counter[str] = Counter()

    def find(self, code: str, words: Words | None = None, detail: str = "") -> None:
        self._add(self.found, code, FINDINGS[code]["message"].format(detail=detail), words)

    def advise(self, code: str, words: Words | None = None, detail: str = "") -> None:
        self._add(self.advisories, code, ADVISORIES[code].format(detail=detail), words)

    def outcome(self, untested: str = "") -> Outcome:
        """The worst finding sets the verdict. With none, it is a pass unless there is a reason it is not."""
        findings = tuple(self.found)
        advisories = tuple(self.advisories)
        if not findings:
            return Outcome(verdict="untested" if untested else "pass", advisories=advisories, reason=untested)
        hard = any(FINDINGS[finding.code]["verdict"] == "hard_fail" for finding in findings)
        return Outcome(verdict="hard_fail" if hard else "fail", findings=findings, advisories=advisories)

    def _add(self, into: list[Finding], code: str, message: str, words: Words | None) -> None:
        self.counts[code] += 1
        if self.counts[code] > MOST_PER_CODE:
            return
        finding = Finding(code=code, message=message)
        if words:
            turn, span = words.locate(self.call)
            data = [(given.mark.start, given.mark.end) for given in words.speech.each(Act.GIVES_DATA)]
            said = quote(words.speech.utterance.reading, (words.mark.start, words.mark.end), data)
            finding = Finding(code=code, message=message, turn=turn, span=span, quote=said)
        if finding not in into:
            into.append(finding)
