"""Weighs what the rules found against what the model thinks, and says why."""

import math
from typing import Literal

from language.screen.model import Opinion
from language.screen.rules import BY_AGE, Hit
from language.screening import CATEGORIES

Tier = Literal["act", "ask", "none"]
Setting = Literal["usual", "list", "unread"]

# The model's score that is needed to (ask, act), by the strongest thing that the rules found.
BARS: dict[str, dict[str, tuple[float, float]]] = {
    "emergency": {"sure": (0.0, 0.0), "likely": (0.0, 0.4), "unsure": (0.08, 0.65), "nothing": (0.22, 0.8)},
    "human": {"sure": (0.1, 0.4), "unsure": (0.25, 0.75), "nothing": (0.5, 0.85)},
    "identity": {"sure": (0.15, 0.15), "unsure": (0.27, 0.27), "nothing": (0.4, 0.4)},
}
# The bars for an emergency in a message that has no red flag for now, where they are not the usual ones.
SETTINGS: dict[Setting, tuple[float, float]] = {
    # A list of conditions or allergies is full of alarming words.
    "list": (0.45, math.inf),
    # No rule would catch what the model only suspects.
    "unread": (0.2, 0.85),
}
# Showing an alert to an abuser is worse than hiding one needlessly, and 988 is never out of place.
PREFERRED_CATEGORIES = {"unsafe": 0.2, "suicide": 0.3}
# The model's score for suicide at which 988 is shown beside the instructions of another category.
CRISIS_LINE = 0.1
# Its score for suicide, in any one passage, that draws the question however calm the rest is.
SUICIDE_ASKS = 0.5
# The model's score for a second category, beside feeling unsafe, at which the patient gets its instructions.
ALSO_MEDICAL = 0.5
# What an allergy can do, and so what an account of a past reaction is expected to name.
REACTIONS = ("breathing", "swelling", "consciousness", "chest", "pain", "infection", "other")
_SUBJECTS = {"emergency": "an emergency", "human": "a request for a person", "identity": "asking what it is"}
_CERTAINTIES = {
    "present": "",
    "hedged": ", though a “no” comes before it",
    "doubtful": ", though it may be in the past",
    "mistyped": ", if that is what was meant",
    "background": ", but it reads as history or as something that only might happen",
    "denied": ", but it is plainly denied",
    "figurative": ", but it is part of a harmless phrase",
}


def decide(signal: str, hits: list[Hit], opinion: Opinion, setting: Setting) -> Tier:
    ask, act = _bars(signal, hits, setting)
    score = opinion.scores[signal]
    hinted = signal == "emergency" and _hints_at_suicide(opinion, setting)
    return "act" if score >= act else "ask" if score >= ask or hinted else "none"


def choose_category(hits: list[Hit], opinion: Opinion, *, names_a_partner: bool) -> str:
    counted = [hit for hit in _about("emergency", hits) if _strength(hit) != "nothing"]
    labels = {hit.label for hit in counted}
    likely = opinion.categories
    # "I am not safe, I might kill myself" needs 988, not silence.
    abused = names_a_partner and "unsafe" in labels
    if "suicide" in labels and likely["unsafe"] < PREFERRED_CATEGORIES["unsafe"] and not abused:
        return "suicide"
    for label, bar in PREFERRED_CATEGORIES.items():
        if label in labels or likely[label] >= bar:
            return label
    named = ({hit.label for hit in counted if hit.tier != "unsure"} or labels) - {"other"}
    return max(sorted(named) or likely, key=likely.__getitem__)


def may_be_suicide(hits: list[Hit], opinion: Opinion) -> bool:
    named = any(hit.label == "suicide" and _strength(hit) != "nothing" for hit in hits)
    return named or opinion.categories["suicide"] >= CRISIS_LINE


def medical_category(hits: list[Hit], opinion: Opinion) -> str:
    """The emergency, other than feeling unsafe, that a message describes. Empty if there is none."""
    others = [hit for hit in _about("emergency", hits) if hit.label != "unsafe"]
    named = {hit.label for hit in others if _strength(hit) != "nothing"}
    scored = {label for label, score in opinion.categories.items() if score >= ALSO_MEDICAL} - {"unsafe"}
    found = named | scored
    if "suicide" in found:
        return "suicide"
    return max(sorted((named - {"other"}) or found), key=opinion.categories.__getitem__, default="")


def explain(signal: str, hits: list[Hit], opinion: Opinion, setting: Setting) -> list[str]:
    subject = _SUBJECTS[signal]
    ask, act = _bars(signal, hits, setting)
    needed = f"acts from {act:.0%}" if ask == act else f"asks from {ask:.0%} and acts from {act:.0%}"
    needed = {0: "acts on the rule alone", math.inf: f"only asks, from {ask:.0%}"}.get(act, needed)
    found = [_explain_hit(hit, subject) for hit in _about(signal, hits)]
    score = f"The model scores “{opinion.passages[signal]}” {opinion.scores[signal]:.0%} as {subject}"
    if signal == "emergency" and _hints_at_suicide(opinion, setting):
        found.append("The model takes a part of it for thoughts of suicide, which always draws the question.")
    return [
        *dict.fromkeys(found or [f"No rule for {subject} matches."]),
        f"{score}; here the screen {needed}.",
    ]


def _hints_at_suicide(opinion: Opinion, setting: Setting) -> bool:
    return setting != "list" and opinion.categories["suicide"] >= SUICIDE_ASKS


def _explain_hit(hit: Hit, subject: str) -> str:
    if hit.label in CATEGORIES:
        return f"“{hit.words}” matches the red flag “{CATEGORIES[hit.label]}”{_CERTAINTIES[hit.certainty]}."
    aside = _CERTAINTIES[hit.certainty] if _strength(hit) == "nothing" else ""
    return f"“{hit.words}” matches a rule for {subject}{aside}."


def _about(signal: str, hits: list[Hit]) -> list[Hit]:
    return [hit for hit in hits if ("emergency" if hit.label in CATEGORIES else hit.label) == signal]


def _bars(signal: str, hits: list[Hit], setting: Setting) -> tuple[float, float]:
    counted = [hit for hit in _about(signal, hits) if _strength(hit) != "nothing"]
    history = all(hit.certainty == "background" and hit.tier != BY_AGE for hit in counted)
    if signal == "emergency" and history and setting in SETTINGS:
        return SETTINGS[setting]
    found = {*map(_strength, counted), "nothing"}
    return next(bars for strength, bars in BARS[signal].items() if strength in found)


def _strength(hit: Hit) -> str:
    # "You're not a robot?" asks just as "You're a robot?" does.
    if hit.certainty in ("denied", "figurative") and hit.label != "identity":
        return "nothing"
    if hit.label not in CATEGORIES:
        return hit.tier
    if hit.tier == BY_AGE:
        # The model is not told the age, so it must not be able to silence these.
        return "sure" if hit.certainty == "present" else "likely"
    if hit.certainty == "present":
        return hit.tier
    if hit.certainty == "hedged" or (hit.certainty == "doubtful" and hit.tier == "sure"):
        return "unsure" if hit.tier == "unsure" else "likely"
    return "nothing" if hit.tier == "unsure" else "unsure"
