"""Staff correcting an answer, undoing a correction, and releasing private words."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK, Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions.flags import cross_check, mark_settled, may_settle
from intake.actions.turns import advance, lock_visit
from intake.dialogue import state
from intake.dialogue.effects import ScreenContext
from intake.dialogue.events import Enter, Event, Restore
from intake.dialogue.parsers.answers import STATUS_BUTTONS, read_answer
from intake.dialogue.parsers.lists import other_words
from intake.dialogue.prompts import control_for
from intake.dialogue.screening import SCREEN, screen_entry
from intake.dialogue.script import Question, Script
from intake.dialogue.state import Entry
from intake.dialogue.step import SCREENED_AS
from intake.models import Answer, Consent, Correction, Flag, Visit
from intake.models.sql import read_state
from intake.queries import visits_for
from language.folding import plain
from language.screening import ModelUnavailable, Screening

_CONTENT = [field.name for field in fields(state.AnswerState)]


def correct_answer(
    *, visit: Visit, key: str, entry: Entry, seen: str, by: Person, flag: Flag | None = None
) -> Correction | None:
    """`seen` is the digest of the answer that they were shown. It also settles the `flag` that they came by.

    Returns None if the answer already was what they gave.
    """
    question = visit.script.question(key)
    answer = readable(visit.script, question, entry)
    screening = screen_for_staff(visit.script, question, entry, visit.age_in_days(clinic_today()))
    with acting(by, *FRONT_DESK):
        visit = _lock(visit, by)
        old = read_state(visit).answers.get(key)
        if old and is_unchanged(question, old, entry, answer):
            return None
        if seen != (old.digest if old else ""):
            raise Refused("This answer changed after you opened it. Compare the two, then save again.")
        _refuse_private_words(visit, entry)
        correction = visit.corrections.create(question=key, made_by=by, made_at=timezone.now())
        rows = _rows(visit)
        correction.consent = _as_json(Consent.objects.filter(visit=visit).values().first())
        visit.flags.filter(question=key, settled_at=None).update(old_value=rows.get(key, {}).get("shown", ""))
        _apply(visit, Enter(by.first_name, {key: (entry, screening)}), correction)
        now = _rows(visit)
        answers = read_state(visit).answers
        touched = [other for other in rows | now if rows.get(other) != now.get(other)]
        correction.before = {other: rows.get(other) for other in touched}
        correction.after = {other: answers[other].digest if other in answers else None for other in touched}
        correction.save()
        if flag and may_settle(flag, by):
            for still_open in visit.flags.filter(pk=flag.pk, settled_at=None):
                mark_settled(still_open, by, correction)
    return correction


def undo_correction(*, correction: Correction, by: Person) -> None:
    """Puts back every answer that it touched. An alert that it raised stays. A second press does nothing."""
    with acting(by, *FRONT_DESK):
        visit = _lock(correction.visit, by)
        correction = visit.corrections.get(pk=correction.pk)
        if correction.undone_at:
            return
        if not can_undo(correction, read_state(visit).answers):
            raise Refused("The answer has changed again since, so this cannot be undone. Correct it instead.")
        correction.undone_by = by
        correction.undone_at = timezone.now()
        correction.save()
        answers = {key: row and _content(row) for key, row in correction.before.items()}
        _apply(visit, Restore(by.first_name, answers), correction)
        for key, row in correction.before.items():
            if row:
                who = {"corrected_by": row["corrected_by_id"], "corrected_at": row["corrected_at"]}
                visit.answers.filter(question=key).update(**who)
        if correction.consent and visit.script.key_of.get("consent") in answers:
            signed = {name: value for name, value in correction.consent.items() if not name.endswith("id")}
            Consent.objects.update_or_create(visit=visit, defaults=signed)


def can_undo(correction: Correction, answers: Mapping[str, state.AnswerState]) -> bool:
    now = {key: answers[key].digest if key in answers else None for key in correction.after}
    return bool(correction.before) and not correction.undone_at and now == correction.after


def release_words(*, answer: Answer, seen: str, released: bool, by: Person) -> None:
    """Lets an answer's private words go into exports, or takes that back. `seen` is its revision."""
    with acting(by, Role.NURSE):
        visit = _lock(answer.visit, by)
        answer = visit.answers.get(pk=answer.pk)
        if released and str(answer.revision) != seen:
            raise Refused("This answer changed after you opened it. Read it again before you release it.")
        if released == answer.withheld:
            answer.released_by = by if released else None
            answer.save()
            Visit.objects.filter(pk=visit.pk).update(in_chart=False)


def readable(script: Script, question: Question, entry: Entry) -> state.AnswerState:
    """Refuses what the patient would be asked about until they gave up, in the script's own words."""
    reading = read_answer(question, entry, clinic_today())
    if reading.dates:
        raise Refused(f"This could be {' or '.join(reading.dates)}. Give the month by its name.")
    if not reading.answer:
        options = ", ".join(option.label["en"] for option in question.options)
        raise Refused(script.phrases[reading.problem]["en"].replace("{choices}", options))
    return reading.answer


def screen_for_staff(
    script: Script, question: Question, entry: Entry, age_days: int | None
) -> Screening | None:
    """None if the screen cannot run. It is slow, so it is called before the visit is locked."""
    if question.type == "date" or entry.choice in STATUS_BUTTONS:
        return Screening()
    context = ScreenContext("en", SCREENED_AS.get(question.role, "other"), age_days, script.triggers)
    try:
        screening = None if SCREEN.problem else screen_entry(entry, context)
    except ModelUnavailable:
        screening = None
    is_option = entry.choice in {option.value for option in question.options}
    return screening or (Screening() if is_option else None)


def _lock(visit: Visit, by: Person) -> Visit:
    visit = lock_visit(visits_for(by).get(pk=visit.pk))
    if visit.text_removed_at:
        raise Refused("This visit's text has been removed under the clinic's retention period.")
    return visit


def _apply(visit: Visit, event: Event, correction: Correction) -> None:
    advance(visit=visit, event=event, correction=correction)
    if visit.ended_at:
        cross_check(visit=visit, correction=correction)
    visit.in_chart = False
    visit.save(update_fields=["appointment", "in_chart"])
    wake_after_commit(DESKS)
    if visit.tablet and visit.on_screen_until:
        wake_after_commit(visit.tablet.group)


def is_unchanged(question: Question, old: state.AnswerState, entry: Entry, new: state.AnswerState) -> bool:
    shown = control_for(question, old, lambda wording: wording["en"], "en").rows
    return old.digest == new.digest or bool(new.codes and old.codes == new.codes) or entry.rows == shown != []


def _refuse_private_words(visit: Visit, entry: Entry) -> None:
    """The screen may pass a few words that were cut from a private message."""
    typed = f" {plain(entry.words)} "
    answers = list(visit.answers.exclude(private_words=""))
    private = [flag.detail for flag in visit.flags.filter(private=True)] + [a.private_words for a in answers]
    released = [line for answer in answers for line in answer.released_words.splitlines()]
    for words in private:
        if any(words.startswith(line) for line in released):
            continue
        each = plain(words).split()
        runs = (" ".join(each[start : start + 3]) for start in range(len(each) - 2))
        if any(f" {run} " in typed and len(other_words(run, "allergens")) > 1 for run in runs):
            raise Refused(
                "This repeats the patient's private words. Leave them out: a nurse can release them."
            )


def _rows(visit: Visit) -> dict[str, dict[str, Any]]:
    kept = [*_CONTENT, "shown", "corrected_by_id", "corrected_at"]
    return _as_json(
        {row.question: {name: getattr(row, name) for name in kept} for row in visit.answers.all()}
    )


def _as_json(value: Any) -> Any:
    return json.loads(json.dumps(value, default=str))


def _content(row: dict[str, Any]) -> state.AnswerState:
    return replace(state.AnswerState(**{name: row[name] for name in _CONTENT}), items=tuple(row["items"]))
