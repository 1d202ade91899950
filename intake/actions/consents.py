from datetime import datetime

from intake.dialogue.script import Question
from intake.models import Consent, Visit


def record_consent(visit: Visit, question: Question, codes: list[str], now: datetime) -> None:
    if not codes:
        Consent.objects.filter(visit=visit).delete()
        return
    signer, signer_is = signer_of(visit)
    signed = {
        "agreed": codes == ["agree"],
        "signer": signer,
        "signer_is": signer_is,
        "script_version": visit.version.number if visit.version else None,
        "wording": question.text.get(visit.language, question.text["en"]).replace(
            "{clinic}", visit.clinic.name
        ),
        "signed_at": now,
    }
    Consent.objects.update_or_create(visit=visit, defaults=signed)


def signer_of(visit: Visit) -> tuple[str, str]:
    """The name of whoever is answering as it now stands, and who they are to the patient."""
    answers = {answer.role: answer for answer in visit.answers.all()}
    signer_is = answers["who"].choice if "who" in answers else ""
    signer = answers.get("name" if signer_is in ("", "self") else "respondent_name")
    return signer.value if signer else "", signer_is
