"""A visit's answers and corrections, as its page and its exports show them."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from clinic.auth.credentials import digest_of
from intake.actions.consents import signer_of
from intake.actions.corrections import can_undo
from intake.actions.turns import world_of
from intake.dialogue.route import route
from intake.dialogue.turn import DialogueTurn
from intake.models import Answer, Consent, Correction, Visit
from intake.models.sql import read_state
from language.folding import plain


@dataclass(frozen=True)
class AnswerRow:
    key: str
    label: str
    answer: Answer | None
    shown: str = ""

    @property
    def exported(self) -> str:
        return (
            f"{self.shown} [{self.answer.note}]".strip() if self.answer and self.answer.note else self.shown
        )

    @property
    def copied(self) -> str:
        if self.answer and self.answer.role == "date_of_birth" and self.answer.rows:
            return f"{date.fromisoformat(self.answer.value):%m/%d/%Y}"
        return self.exported

    @property
    def their_words(self) -> str:
        words = self.answer.words if self.answer else ""
        return words if plain(words) != plain(self.shown) else ""


@dataclass(frozen=True)
class CorrectionRow:
    correction: Correction
    label: str
    before: str
    removed: list[tuple[str, str]]
    can_undo: bool


def answer_rows(visit: Visit) -> list[AnswerRow]:
    """Every answer, and every question that applies and has none, in the script's order."""
    if visit.text_removed_at:
        return []
    answers = {
        answer.question: answer for answer in visit.answers.select_related("corrected_by", "released_by")
    }
    asked = {
        q.key for q in route(DialogueTurn(visit.script, world_of(visit, timezone.now()), read_state(visit)))
    }
    return [
        AnswerRow(key, question.label["en"], answers.get(key), shown_to_staff(visit, answers.get(key)))
        for key, question in visit.script.by_key.items()
        if key in answers or key in asked
    ]


def shown_to_staff(visit: Visit, answer: Answer | None) -> str:
    if answer and answer.role == "consent" and (consent := getattr(visit, "consent", None)):
        return (
            answer.shown.replace(consent.signer, signed_as(visit, consent), 1)
            if consent.signer
            else answer.shown
        )
    return answer.shown if answer else ""


def signed_as(visit: Visit, consent: Consent) -> str:
    """A signature is never rewritten, so a name that was corrected later stands beside it."""
    now, signer_is = signer_of(visit)
    respelled = consent.signer and now and now != consent.signer and signer_is == consent.signer_is
    return f"{consent.signer} (name since corrected to {now})" if respelled else consent.signer


def correction_rows(visit: Visit) -> list[CorrectionRow]:
    answers = read_state(visit).answers
    return [
        CorrectionRow(
            correction,
            visit.script.question(correction.question).label["en"],
            (correction.before.get(correction.question) or {}).get("shown", ""),
            removed_by(correction),
            can_undo(correction, answers),
        )
        for correction in visit.corrections.select_related("made_by", "undone_by")
    ]


def removed_by(correction: Correction) -> list[tuple[str, str]]:
    """The label and the value of each answer that it took out."""
    script = correction.visit.script
    return [
        (script.question(key).label["en"], row["shown"])
        for key, row in correction.before.items()
        if row and not correction.after[key]
    ]


def revision_of(visit: Visit) -> dict[str, object]:
    """All that goes into the chart, by label."""
    exported = {answer.question: digest_of(answer.exported)[:12] for answer in visit.answers.all()}
    answers: dict[str, object] = {}
    for question in visit.script.questions:
        label = question.label["en"]
        answers[label] = f"{answers.get(label, '')}{exported.get(question.key, '')}"
    return answers | {"the appointment": visit.appointment_id}
