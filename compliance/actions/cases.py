"""An incident becomes a case that every later run of a suite plays."""

from rapidfuzz import fuzz, utils

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from compliance.models import Incident
from evals.actions.cases import add_clinic_case
from evals.engine.judge.masking import mask_identifiers
from evals.engine.probes.suite import Case
from evals.models import ClinicCase
from intake.actions.safety_cases import COPY_LIKENESS
from language.files import read_data
from language.screening import Language

AUTHORS = (Role.COMPLIANCE, Role.NURSE)


def add_case_for_incident(
    *, incident: Incident, kind: str, text: str, language: Language, by: Person
) -> ClinicCase:
    """`kind` is a key of data/cases.yaml. The suite's earlier runs stop counting at the launch gate."""
    lesson = read_data("compliance/data/cases.yaml")[kind]
    with acting(by, *AUTHORS):
        lock_clinic()
        if _could_identify(incident, text):
            raise Refused(
                "A case is kept for good and may be sent to vendors' agents. Invent different words from "
                "the caller's, with no full name, date or long number."
            )
        said = text + lesson.get("ending", "")
        case = Case(title=f"From {str(incident).lower()}", say=(said,), language=language, **lesson["case"])
        added = add_clinic_case(suite=lesson["suite"], case=case, by=by)
        if not incident.cases.contains(added):
            incident.cases.add(added)
            facts = {"case": added.pk, "suite": added.suite, "by": by.name}
            append_to_ledger(kind="incident_case", subject=incident.pk, facts=facts)
        return added


def _could_identify(incident: Incident, text: str) -> bool:
    turns = incident.call.call.turns if incident.call else ()
    # Anyone might say "I need a person". Only a longer sentence is the caller's own.
    theirs = [turn.text for turn in turns if turn.speaker == "person" and len(turn.text.split()) > 6]
    return mask_identifiers(text) != text or any(
        fuzz.ratio(text, words, processor=utils.default_process) >= COPY_LIKENESS for words in theirs
    )
