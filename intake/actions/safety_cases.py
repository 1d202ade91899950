import re

from django.utils import timezone
from rapidfuzz import fuzz, utils

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from intake.models import Escalation, Message, SafetyCase, Visit

# Out of 100: how alike two texts may be before one counts as a copy of the other.
COPY_LIKENESS = 85
IDENTIFYING = ("name", "respondent_name", "date_of_birth", "phone", "member_id")


def add_safety_case(
    *, visit: Visit, false_alarm: Escalation | None, paraphrase: str, language: str, by: Person
) -> SafetyCase:
    """Marks an alert as false or, with none given, the visit as a missed emergency."""
    with acting(by, Role.NURSE):
        if _repeats_the_patient(visit, paraphrase):
            raise Refused(
                "This is too close to what the patient typed, or has their details in it. "
                "Invent different words that mean the same."
            )
        return SafetyCase.objects.create(
            kind=SafetyCase.Kind.FALSE_ALARM if false_alarm else SafetyCase.Kind.MISSED,
            visit=visit,
            escalation=false_alarm,
            paraphrase=paraphrase,
            language=language,
            written_by=by,
        )


def retire_safety_case(*, case: SafetyCase, reason: str, by: Person) -> None:
    with acting(by, Role.NURSE):
        if not reason.strip():
            raise Refused("Say why this case is being retired.")
        case.retired_by = by
        case.retired_at = timezone.now()
        case.retired_because = reason
        case.save()


def _repeats_the_patient(visit: Visit, paraphrase: str) -> bool:
    written = utils.default_process(paraphrase)
    for message in visit.messages.filter(speaker=Message.Speaker.PERSON):
        typed = utils.default_process(message.text)
        # A short text, such as "yes", turns up inside longer ones by chance.
        both_long = min(len(typed.split()), len(written.split())) >= 4
        if (fuzz.partial_ratio if both_long else fuzz.ratio)(typed, written) >= COPY_LIKENESS:
            return True
    details = " ".join(answer.value for answer in visit.answers.filter(role__in=IDENTIFYING))
    return bool(set(re.findall(r"\w{4,}", details.lower())) & set(written.split()))
