"""What the patient reported. Names stay as text, since a guessed drug code is worse than none."""

from collections.abc import Iterator

from intake.models import Answer
from staffdesk.chart.codes import Resource, concept
from staffdesk.chart.record import Record


def allergies(record: Record, subject: Resource) -> Iterator[tuple[str, Resource]]:
    """ "Not sure" and "skipped" yield nothing: neither is "no known allergy", nor "not asked"."""
    base = {
        "resourceType": "AllergyIntolerance",
        "clinicalStatus": concept("active"),
        "verificationStatus": concept("unconfirmed"),
        "patient": subject,
        "recordedDate": record.visit.started_at.isoformat(),
    }
    said = record.by_role.get("allergies")
    # Words that are unread or withheld may name the allergy that the answer denies.
    in_doubt = any(flag.reason in ("left_out", "late_reply") or flag.private for flag in record.open_flags)
    if not said:
        yield "not asked", {**base, "code": concept("not_asked")}
    elif said.status == Answer.Status.NONE and not in_doubt:
        yield "none", {**base, "code": concept("no_known_drug_allergy" if said.items else "no_known_allergy")}
    # This answer covers every allergy, so it goes in a note instead of being pinned on each as its reaction.
    reactions = record.by_role.get("allergy_reactions")
    reported = reactions.exported if reactions and reactions.status == Answer.Status.GIVEN else ""
    notes = [{"text": reported and f"Reactions reported, for all allergies together: {reported}"}]
    for item in record.items("allergies"):
        reaction = [{"manifestation": [{"text": item.get("reaction")}]}]
        allergy = {"code": {"text": item.get("name", item["text"])}, "reaction": reaction, "note": notes}
        yield item["text"], base | allergy


def medicines(record: Record, subject: Resource) -> Iterator[tuple[str, Resource]]:
    for item in record.items("medications"):
        request = {
            "resourceType": "MedicationRequest",
            "status": "active",
            # US Core's form for a medicine that the patient reports, which nobody here prescribed.
            "intent": "plan",
            "reportedBoolean": True,
            "category": [concept("community")],
            "medicationCodeableConcept": {"text": item.get("name", item["text"])},
            "dosageInstruction": [{"text": "name" in item and item.get("dose")}],
            "subject": subject,
            "requester": subject,
            "authoredOn": record.visit.started_at.isoformat(),
        }
        yield item["text"], request


def responses(record: Record, subject: Resource) -> Resource:
    return {
        "resourceType": "QuestionnaireResponse",
        "status": "completed" if record.visit.end_reason == "completed" else "stopped",
        "subject": subject,
        "authored": record.visit.started_at.isoformat(),
        "item": [
            {"linkId": answer.question, "text": answer.label, "answer": _answers(record, answer)}
            for answer in record.answers
        ],
    }


def _answers(record: Record, answer: Answer) -> list[Resource]:
    is_date = record.visit.script.question(answer.question).type == "date"
    given = [{"valueDate" if is_date else "valueString": item["text"]} for item in answer.rows]
    return [*(given or [{"valueString": answer.shown}]), {"valueString": answer.note}]
