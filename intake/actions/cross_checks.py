"""Compares a visit with today's schedule and with earlier visits. Only staff ever see what comes of it."""

from collections.abc import Iterator
from datetime import date

from django.utils import timezone

from clinic.models import Clinic
from intake.dialogue.effects import RaiseFlag
from intake.models import Appointment, Visit
from intake.schedule.name_match import close_name, same_answer, same_name, same_phone, shares_a_name

REASONS = ("differs_from_schedule", "not_on_schedule", "differs_from_last_visit", "possible_duplicate")
SELDOM_CHANGE = ("sex", "phone", "address", "allergies", "insurance", "insurance_plan", "member_id")


def match_to_schedule(visit: Visit) -> tuple[Appointment | None, list[RaiseFlag]]:
    """Any doubt gives a flag and no match. With no schedule or no date of birth, there is neither."""
    today = list(Appointment.objects.filter(location=visit.location_id, day=day_of(visit)))
    if not today or not visit.date_of_birth:
        return None, []
    named = [slot for slot in today if same_name(slot.patient_name, visit.patient_name)]
    phone = visit.answers.filter(role="phone", status="given").first()
    # A father and a son can share a name and a phone, so only the date of birth confirms it.
    theirs = [slot for slot in named if slot.date_of_birth == visit.date_of_birth]
    if not theirs:
        return None, list(_near_misses(visit, today, named)) or [_about_the_name(visit, "not_on_schedule")]
    if len({(slot.patient_name, slot.record_number) for slot in theirs}) > 1:
        return None, [_about_the_name(visit, "possible_duplicate", f"The schedule has {_listed(theirs)}.")]
    booked = [slot for slot in theirs if slot.is_booked]
    if not booked:
        return None, [
            _about_the_name(visit, "differs_from_schedule", "Their appointment is cancelled or removed.")
        ]
    # One that was abandoned holds no appointment against the same patient's next try.
    earlier = Visit.objects.filter(end_reason="completed", started_at__lt=visit.started_at)
    slot = next((slot for slot in booked if not earlier.filter(appointment=slot).exists()), booked[-1])
    if phone and phone.value and slot.phone and not same_phone(phone.value, slot.phone):
        return slot, [RaiseFlag(phone.question, "differs_from_schedule", f"The schedule has {slot.phone}.")]
    return slot, []


def compare_with_earlier_visits(visit: Visit) -> Iterator[RaiseFlag]:
    if not visit.date_of_birth:
        return
    earlier = Visit.objects.filter(
        location=visit.location_id,
        date_of_birth=visit.date_of_birth,
        end_reason="completed",
        started_at__lt=visit.started_at,
    ).exclude(source=Visit.Source.PROBE)
    last = next((other for other in earlier if same_name(other.patient_name, visit.patient_name)), None)
    if not last:
        if alike := next(
            (other for other in earlier if close_name(other.patient_name, visit.patient_name)), None
        ):
            detail = f"{alike.patient_name} has the same date of birth, and came on {day_of(alike)}."
            yield _about_the_name(visit, "possible_duplicate", detail)
        return
    if day_of(last) == day_of(visit):
        yield _about_the_name(visit, "possible_duplicate", "They have already checked in today.")
    told = {"role__in": SELDOM_CHANGE, "status__in": ("given", "none")}
    before = {answer.role: answer.shown for answer in last.answers.filter(**told)}
    for answer in visit.answers.filter(**told):
        if answer.role in before and not same_answer(answer.shown, before[answer.role]):
            yield RaiseFlag(
                answer.question,
                "differs_from_last_visit",
                f"On {day_of(last)} it was: {before[answer.role]}",
            )


def _near_misses(visit: Visit, today: list[Appointment], named: list[Appointment]) -> Iterator[RaiseFlag]:
    if named and not any(slot.date_of_birth for slot in named):
        detail = (
            f"The schedule has {_listed(named)}, with no date of birth. "
            f"If it is them, pick it on the visit's page."
        )
        yield _about_the_name(visit, "differs_from_schedule", detail)
        return
    if named:
        yield RaiseFlag(
            visit.script.key_of["date_of_birth"],
            "differs_from_schedule",
            f"The schedule has {_listed(named)}.",
        )
        return
    alike = [
        slot
        for slot in today
        if close_name(slot.patient_name, visit.patient_name)
        or (
            visit.date_of_birth
            and slot.date_of_birth == visit.date_of_birth
            and shares_a_name(slot.patient_name, visit.patient_name)
        )
    ]
    if alike:
        yield _about_the_name(visit, "differs_from_schedule", f"The schedule has {_listed(alike)}.")


def _about_the_name(visit: Visit, reason: str, detail: str = "") -> RaiseFlag:
    return RaiseFlag(visit.script.key_of["name"], reason, detail)


def _listed(slots: list[Appointment]) -> str:
    described = (
        ", ".join(
            filter(None, [s.patient_name, f"born {s.date_of_birth}" * bool(s.date_of_birth), s.record_number])
        )
        for s in slots
    )
    return " and ".join(dict.fromkeys(described))


def day_of(visit: Visit) -> date:
    return timezone.localdate(visit.started_at, Clinic.objects.get().zone)
