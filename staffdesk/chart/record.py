"""The answers that may leave the desk."""

from clinic.exceptions import Refused
from intake.dialogue.state import Item
from intake.models import Answer, Visit
from staffdesk.chart.codes import Resource


def why_no_export(visit: Visit) -> str:
    if visit.text_removed_at:
        return "This visit's text has been removed under the clinic's retention period."
    if not visit.ended_at:
        return "The patient is still checking in, so the answers may change."
    return "" if visit.patient_name else "This visit has no patient's name, so it belongs in no chart."


class ChartRecord:
    """It reads only an answer's items and `exported`, which hold no private words unless a nurse said so."""

    def __init__(self, visit: Visit) -> None:
        if reason := why_no_export(visit):
            raise Refused(reason)
        self.visit = visit
        self.answers = list(visit.answers.select_related("corrected_by"))
        self.by_role = {answer.role: answer for answer in self.answers if answer.role}
        self.open_flags = list(visit.flags.filter(settled_at=None))
        self.unchecked = {flag.question for flag in self.open_flags}

    def items(self, role: str) -> list[Item]:
        answer = self.by_role.get(role)
        return list({item["text"].casefold(): item for item in answer.rows}.values()) if answer else []

    def item(self, role: str) -> Item:
        return next(iter(self.items(role)), {})

    def value(self, role: str) -> str:
        return self.item(role).get("text", "")

    def choice(self, role: str) -> str:
        return self.item(role).get("code", "")

    def concept(self, role: str) -> Resource:
        answer = self.by_role.get(role)
        coding = answer and self.coding(answer, self.item(role))
        return {"coding": [coding]} if coding else {"text": self.value(role)}

    def coding(self, answer: Answer, item: Item) -> Resource | None:
        for option in self.visit.script.question(answer.question).options:
            if option.value == item.get("code") and option.system:
                return {"system": option.system, "code": option.code}
        return None
