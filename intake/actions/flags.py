from dataclasses import asdict

from django.urls import reverse
from django.utils import timezone

from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK, Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.realtime.wakeups import DESKS, wake_after_commit
from intake.actions import cross_checks
from intake.dialogue.effects import RaiseFlag
from intake.dialogue.flags import SAFETY_REASONS
from intake.models import Correction, Flag, Visit
from intake.queries import flags_for, nurses_at


def raise_flag(*, visit: Visit, question: str, reason: str, detail: str = "", private: bool = False) -> None:
    answer = visit.answers.filter(question=question).first()
    about = {
        "label": visit.script.question(question).label["en"],
        "bears_on_safety": reason in SAFETY_REASONS,
        "private": private,
        "words": answer.words if answer else "",
        "old_value": answer.shown if answer else "",
        "raised_at": timezone.now(),
    }
    flag, _ = visit.flags.get_or_create(
        question=question, reason=reason, detail=detail, settled_at=None, defaults=about
    )
    if flag.is_for_a_nurse and visit.source != Visit.Source.PROBE:
        text = f"A patient at {visit.location} has typed worrying words. Please read them now."
        link = reverse("flag", args=[flag.pk])
        notify(key=f"flag.{flag.pk}", people=nurses_at(visit.location), text=text, link=link)
    wake_after_commit(DESKS)


def withdraw_flag(*, visit: Visit, question: str, reason: str, correction: Correction | None) -> None:
    """One that a staff member's correction dealt with stays in the history, under their name."""
    for flag in visit.flags.filter(question=question, reason=reason, settled_at=None):
        if correction and not correction.undone_at:
            mark_settled(flag, correction.made_by, correction)
        else:
            flag.delete()
    wake_after_commit(DESKS)


def cross_check(*, visit: Visit, correction: Correction | None = None) -> None:
    """Matches the visit to the schedule, and flags whatever disagrees with the clinic's other records."""
    if visit.source == Visit.Source.PROBE or not visit.patient_name:
        return
    doubts: list[RaiseFlag] = []
    if not visit.matched_by_id:
        visit.appointment, doubts = cross_checks.match_to_schedule(visit)
    doubts += cross_checks.compare_with_earlier_visits(visit)
    grounds = {(doubt.question, doubt.reason, doubt.detail) for doubt in doubts}
    for flag in visit.flags.filter(reason__in=cross_checks.REASONS, settled_at=None):
        if (flag.question, flag.reason, flag.detail) not in grounds:
            withdraw_flag(visit=visit, question=flag.question, reason=flag.reason, correction=correction)
    for doubt in doubts:
        if not visit.flags.filter(**asdict(doubt), correction__undone_at=None).exists():
            raise_flag(visit=visit, **asdict(doubt))


def accept_flag(*, flag: Flag, by: Person) -> Flag:
    """Settles it with the answer as it stands. A second press does nothing."""
    with acting(by, *FRONT_DESK):
        Visit.objects.select_for_update().get(pk=flag.visit_id)
        current = flags_for(by).filter(pk=flag.pk).first()
        if not current:
            raise Refused("The patient has changed this answer, so the flag is gone.")
        if current.settled_by not in (None, by):
            raise Refused(f"{current.settled_by} has already dealt with this flag.")
        if not may_settle(current, by):
            raise Refused("A nurse must read these words. Please fetch one.")
        if not current.settled_by:
            mark_settled(current, by, None)
    return current


def may_settle(flag: Flag, person: Person) -> bool:
    """Where no nurse works, worrying words fall to the desk."""
    return not flag.is_for_a_nurse or person.holds(Role.NURSE) or not nurses_at(flag.visit.location)


def mark_settled(flag: Flag, by: Person, correction: Correction | None) -> None:
    answer = flag.visit.answers.filter(question=flag.question).first()
    flag.new_value = answer.shown if answer else ""
    if not correction:
        flag.old_value = flag.new_value
    flag.settled_by = by
    flag.settled_at = timezone.now()
    flag.correction = correction
    flag.save()
    withdraw_notices(f"flag.{flag.pk}")
    wake_after_commit(DESKS)
