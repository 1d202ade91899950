"""Carries out what a step of the dialogue asked for, inside its transaction. The caller saves the visit."""

from dataclasses import asdict
from datetime import date, datetime

from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.consents import record_consent
from intake.actions.flags import cross_check, raise_flag, withdraw_flag
from intake.actions.raise_escalation import add_to_callback, count_decision, raise_escalation
from intake.dialogue import state
from intake.dialogue.effects import (
    AddToCallback,
    CountDecision,
    Effect,
    Escalate,
    Finish,
    RaiseFlag,
    StoreAnswer,
    WithdrawFlag,
)
from intake.dialogue.script import Question
from intake.models import Answer, Correction, Visit
from intake.models.sql import insert_rows
from intake.models.visits import SEARCHED_LENGTH
from language.folding import fold


def apply_effect(
    visit: Visit,
    effect: Effect,
    earlier: dict[str, state.AnswerState],
    correction: Correction | None,
    now: datetime,
) -> None:
    match effect:
        case Escalate():
            raise_escalation(visit, effect, now)
        case CountDecision():
            count_decision(visit, effect, now)
        case AddToCallback(words):
            add_to_callback(visit, words)
        case StoreAnswer(key, answer):
            _record(visit, visit.script.question(key), earlier.get(key), answer, correction, now)
        case RaiseFlag():
            raise_flag(visit=visit, **asdict(effect))
        case WithdrawFlag(flag):
            withdraw_flag(visit=visit, question=flag.question, reason=flag.reason, correction=correction)
        case Finish() if not visit.ended_at:
            visit.ended_at = visit.stamp(now)
            visit.end_reason = effect.reason
            cross_check(visit=visit)
            wake_after_commit(DESKS)


def _record(
    visit: Visit,
    question: Question,
    old: state.AnswerState | None,
    new: state.AnswerState | None,
    correction: Correction | None,
    now: datetime,
) -> None:
    if not new:
        visit.answers.filter(question=question.key).delete()
    else:
        about = {"question": question.key, "role": question.role, "label": question.label["en"]}
        row = visit.answers.get(question=question.key) if old else Answer(visit=visit, revision=0, **about)
        if row.private_words != new.private_words:
            row.released_by = None
        vars(row).update(vars(new), items=list(new.items), revision=row.revision + 1)
        if not old or old.digest != new.digest:
            by_hand = correction if correction and correction.question == question.key else None
            row.corrected_by, row.corrected_at = (by_hand.made_by, now) if by_hand else (None, None)
        if old or correction or visit.source == Visit.Source.STAFF:
            row.save()
        else:
            # The transcript records a patient's own first answer. The audit log has every change to it.
            insert_rows([row])
    note_identity(visit, question.role, new.value if new else "")
    if question.role == "consent" and not (new and new.doubt == "recheck"):
        record_consent(visit, question, new.codes if new else [], now)


def note_identity(visit: Visit, role: str, value: str) -> None:
    """The name and date of birth are also kept on the visit, where lists and matching read them."""
    if role == "name":
        visit.patient_name = value
        visit.search_name = fold(value)[:SEARCHED_LENGTH]
    elif role == "date_of_birth":
        visit.date_of_birth = date.fromisoformat(value) if value else None
