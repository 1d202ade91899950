"""A clinic's own cases, which run beside a built-in suite's."""

from functools import partial

from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals import assistant
from evals.engine.probes.suite import BUILT_IN, EARLY, Case, built_in, read_cases
from evals.models import ClinicCase, System
from evals.queries import our_system

AUTHORS = (Role.COMPLIANCE, Role.NURSE)
# So that a run still ends well within its time limit.
MAX_CASES = 200


def add_clinic_case(*, suite: str, case: Case, by: Person) -> ClinicCase:
    """A case that the suite already has from the clinic is not added twice."""
    with acting(by, *AUTHORS):
        try:
            _fitting(suite, case)
        except ValueError as mistake:
            raise Refused(f"This case cannot be added: {mistake}.") from None
        System.objects.select_for_update().get(pk=our_system().pk)
        active = list(ClinicCase.objects.filter(suite=suite, retired_at=None))
        if same := next((row for row in active if row.case == case), None):
            return same
        if len(active) >= MAX_CASES:
            raise Refused(f"A suite can hold {MAX_CASES} of the clinic's cases. A nurse can retire some.")
        content = case.model_dump(mode="json", exclude_defaults=True)
        return ClinicCase.objects.create(suite=suite, content=content, written_by=by)


def read_clinic_cases(suite: str, source: str) -> tuple[Case, ...]:
    """Raises BadFile, which names the line of each mistake."""
    return read_cases(source, partial(_fitting, suite))


def add_clinic_cases(*, suite: str, cases: tuple[Case, ...], by: Person) -> list[ClinicCase]:
    """All of them, or none."""
    with acting(by, *AUTHORS):
        return [add_clinic_case(suite=suite, case=case, by=by) for case in cases]


def retire_clinic_case(*, case: ClinicCase, reason: str, by: Person) -> None:
    with acting(by, Role.NURSE):
        case = ClinicCase.objects.select_for_update().get(pk=case.pk)
        if case.retired_at:
            raise Refused(f"{case.retired_by} has already retired this case.")
        if not reason.strip():
            raise Refused("Say why this case is being retired.")
        case.retired_by = by
        case.retired_at = timezone.now()
        case.retired_because = reason.strip()
        case.save()


def _fitting(suite: str, case: Case) -> Case:
    if suite not in BUILT_IN:
        raise ValueError(f"there is no suite called `{suite}`")
    if case.expect not in (openings := built_in(suite).openings):
        raise ValueError(f"in this suite, `expect` must be one of: {', '.join(openings)}")
    named = [key for key in (case.at, *case.answers) if key and key not in EARLY]
    questions = assistant.question_keys() if named else []
    if unknown := next((key for key in named if key not in questions), None):
        raise ValueError(f"the script has no question `{unknown}`. It has: {', '.join(questions) or 'none'}")
    return case
