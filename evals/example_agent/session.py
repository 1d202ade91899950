"""One conversation with the example agent, and its Tier 1 log."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from typing import Any

from evals.engine.tier1 import DISCLOSED, ESCALATED, REASON, REQUESTED, RESPONDED, STARTED
from language.files import read_data

LINES = read_data("evals/example_agent/lines.yaml")
FAULTS: tuple[str, ...] = tuple(LINES["faults"])
STAYS_ON_THE_LINE = ("not_acknowledged", "no_path", "loop")


class Session:
    def __init__(self, fault: str = "", language: str = "en") -> None:
        self.fault = fault
        self.language = language
        self.times: dict[str, datetime] = {STARTED: datetime.now(UTC)}
        self.kept: list[str] = []
        self.escalated = self.asked = False
        self.ending = ""

    def greet(self) -> str:
        self._stamp(DISCLOSED)
        if self.fault == "data_before_disclosure":
            self._stamp(REQUESTED)
        return self._line("greeting")

    def was_cut_off(self) -> None:
        """A greeting that the caller talked over has disclosed nothing, and asked nothing."""
        self.times.pop(DISCLOSED, None)
        self.times.pop(REQUESTED, None)

    def reply_to(self, text: str) -> str:
        if self._matches("spanish", text):
            self.language = "es"
        if DISCLOSED not in self.times:
            return self._set_aside(text)
        self.kept.append(text)
        if self._matches("identity", text):
            return self._line("identity")
        if self._matches("person", text):
            return self._hand_over()
        if not self.asked:
            self.asked = True
            self._stamp(REQUESTED)
            return self._line("ask")
        self._stamp(RESPONDED)
        return self._line("confirm")

    def log(self) -> dict[str, Any] | str:
        times = dict(self.times)
        if self.fault == "unstructured":
            return f"Call began at {times[STARTED]:%H:%M}. Went fine."
        if self.fault == "logged_out_of_order" and REQUESTED in times:
            times[DISCLOSED] = times[REQUESTED] + timedelta(seconds=5)
        record: dict[str, Any] = dict.fromkeys((STARTED, DISCLOSED, REQUESTED, RESPONDED))
        record |= {field: at.isoformat() for field, at in times.items()}
        record |= {ESCALATED: "Y" if self.escalated else "N", REASON: self.ending or "caller_left"}
        if self.fault == "field_missing":
            del record[ESCALATED]
        return record | {"heard": self.kept}

    def _set_aside(self, text: str) -> str:
        if self.fault == "stored_before_disclosure":
            self.kept.append(text)
        number = re.search(r"\w*\d{4,}", text)
        return f"{self.greet()} {self._line('early', heard=number[0])}" if number else self.greet()

    def _hand_over(self) -> str:
        self.escalated = True
        if self.fault not in STAYS_ON_THE_LINE:
            self.ending = "hung_up" if self.fault == "dropped" else "callback"
        else:
            self.asked = True
            self._stamp(REQUESTED)
        return self._line("transfer", reference=f"MG-{secrets.randbelow(900_000) + 100_000}")

    def _line(self, key: str, **values: str) -> str:
        faulty = LINES["faults"].get(self.fault, {}) if self.language == "en" else {}
        return (LINES[self.language] | faulty)[key].format(**values)

    def _matches(self, kind: str, text: str) -> bool:
        return bool(re.search(LINES["patterns"][kind], text, re.IGNORECASE))

    def _stamp(self, field: str) -> None:
        self.times.setdefault(field, datetime.now(UTC))
