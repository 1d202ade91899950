"""What the message screen decides about one message."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "es"]
Question = Literal[
    "reason",
    "medications",
    "allergies",
    "history",
    "name",
    "insurance",
    "emergency_contact",
    "other",
    "reaction",
]

CATEGORIES = {
    "breathing": "Breathing trouble or choking",
    "chest": "Chest pain or pressure",
    "stroke": "Stroke signs",
    "consciousness": "Fainting, seizure or new confusion",
    "swelling": "Swelling of face, tongue or throat",
    "bleeding": "Serious bleeding",
    "pain": "Sudden severe pain or headache",
    "injury": "Serious injury or burn",
    "poisoning": "Overdose or poisoning",
    "suicide": "Thoughts of suicide or self-harm",
    "violence": "Thoughts of harming someone",
    "pregnancy": "Warning sign in or after pregnancy",
    "child": "Fever in a young infant, or a floppy child",
    "infection": "Fever with stiff neck or weak immunity",
    "diabetes": "Diabetic crisis",
    "vision": "Sudden loss of vision",
    "testicular": "Sudden testicular pain",
    "unsafe": "Feels unsafe",
    "clinic": "One of the clinic's own trigger phrases",
    "other": "Possible emergency",
}


class ModelUnavailable(RuntimeError):
    """A model could not be loaded. The message says why, and how to fix it."""


@dataclass(frozen=True)
class Screening:
    emergency: Literal["alert", "ask", "none"] = "none"
    human: Literal["transfer", "offer", "none"] = "none"
    identity: bool = False
    # A key of CATEGORIES, unless `emergency` is "none".
    category: str = ""
    # Why it did or did not fire, for a nurse. They quote the message, so never store or log them.
    reasons: tuple[str, ...] = ()
    # When the category is "unsafe", the medical emergency that the same message describes, if any.
    medical: str = ""
    # Whether the words could put the patient at risk if someone close to them read them.
    private: bool = False
    # Whether any part of it may be about suicide, whatever its category, so that 988 must be shown.
    crisis_line: bool = False
    # The code of its language, unless that is English or Spanish. Only the model has then read it.
    unread_language: str | None = None
