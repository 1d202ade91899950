"""Why an answer goes to the desk's queue."""

REASONS: dict[str, str] = {
    "not_understood": "Could not be understood",
    "unclear": "Kept as typed, and needs reading",
    "implausible": "Looks implausible",
    "unconfirmed": "Not confirmed by the patient",
    "missing": "A needed answer was not given",
    "recheck": "Depends on an answer that has changed",
    "bad_medicare_id": "Not a valid Medicare ID",
    "unrecognised_medicine": "Medicine not recognised",
    "unrecognised_allergen": "Allergen not recognised",
    "left_out": "The patient typed something that is in no answer",
    "medicine_is_allergy": "A medicine is also listed as an allergy",
    "minor_alone": "A minor is checking in alone",
    "medical_question": "Has a medical question",
    "interpreter_needed": "Needs an interpreter",
    "consent_not_given": "Did not agree to the notice and consent",
    "red_flags_unanswered": "Did not answer the warning-signs question",
    "worrying_words": "Worrying words, for a nurse to read",
    "answered_with_alert": "The answer raised an alert",
    "not_screened": "Could not be screened for an emergency",
    "unread_language": "Not in English or Spanish, and needs translating",
    # The site raises these itself.
    "late_reply": "The patient replied after this was checked",
    "differs_from_schedule": "Differs from the schedule",
    "not_on_schedule": "Not on today's schedule",
    "differs_from_last_visit": "Differs from the last visit",
    "possible_duplicate": "Possible duplicate patient",
}

# These bear on the patient's safety. They come first in the queue, and only a person settles them.
SAFETY_REASONS = frozenset(
    {
        "medicine_is_allergy",
        "minor_alone",
        "red_flags_unanswered",
        "worrying_words",
        "not_screened",
        "unread_language",
    }
)
