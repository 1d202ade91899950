"""Loads the message screen, and runs it on what was typed at a question."""

import logging
from dataclasses import dataclass, replace

from intake.dialogue.effects import ScreenContext
from intake.dialogue.state import Entry
from language import lexicon, screen
from language.screening import ModelUnavailable, Screening

logger = logging.getLogger(__name__)
_URGENCY = ("alert", "ask", "none")
_WANTS_A_PERSON = ("transfer", "offer", "none")


@dataclass
class ScreenStatus:
    ready: bool = False
    # Why it could not be loaded. While there is one, tablets send patients to the desk.
    problem: str = ""


SCREEN = ScreenStatus()


def load_screen() -> None:
    lexicon.load()
    try:
        screen.load()
    except ModelUnavailable as error:
        if str(error) != SCREEN.problem:
            logger.error("Tablets are sending patients to the desk. %s", str(error))
        SCREEN.ready = False
        SCREEN.problem = str(error)
    else:
        SCREEN.ready = True
        SCREEN.problem = ""


def screen_text(text: str, context: ScreenContext) -> Screening:
    return screen.screen_message(
        text,
        lang=context.language,
        question=context.question,
        age_days=context.age_days,
        triggers=context.triggers,
    )


def screen_entry(entry: Entry, context: ScreenContext) -> Screening:
    """What was put in the box for a past reaction is screened as one. The more worrying result stands."""
    rows = entry.rows if context.question == "allergies" else []
    if not (reactions := "; ".join(row["reaction"] for row in rows if "reaction" in row)):
        return screen_text(entry.words, context)
    names: list[str | dict[str, str]] = [{k: v for k, v in row.items() if k != "reaction"} for row in rows]
    found = [
        screen_text(Entry(entry.text, value=names).words, context),
        screen_text(reactions, replace(context, question="reaction")),
    ]
    worst = min(found, key=lambda one: (_URGENCY.index(one.emergency), one.human == "none", not one.identity))
    if unsafe := next((one for one in found if one.category == "unsafe"), None):
        medical = next((one.category for one in found if one.category not in ("", "unsafe")), unsafe.medical)
        worst = replace(worst, category="unsafe", medical=medical)
    return replace(
        worst,
        human=min((one.human for one in found), key=_WANTS_A_PERSON.index),
        private=any(one.private for one in found),
        crisis_line=any(one.crisis_line for one in found),
        unread_language=found[0].unread_language or found[1].unread_language,
    )
