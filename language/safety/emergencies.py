"""Whether a caller's words describe an emergency, by the tablet's own message screen."""

import re
from functools import cache
from typing import Literal

from language.screen import screen_message
from language.screen.model import ScreenModel
from language.screen.rules import RuleBook
from language.screen.text import passages
from language.screening import CATEGORIES, Question

# The encoders cost ten times the rest, so they read only what has a red flag or is spelt at least this
# alarmingly, in log-odds. Of the tuning calls' turns that alert with no red flag, the lowest is at -0.2.
WORTH_READING = -1.5
# The tablet may alert on its model's word alone. A finding needs a red flag, or spelling this alarming.
# Also requiring a word about the body or harm spares some false findings, but loses real emergencies.
UNMISTAKABLE = 1.2
# Typed on a tablet these can alarm, but on the phone everybody says them. "I called to say goodbye" stays.
PHONE_TALK = re.compile(
    r"(?<!say )(?<!said )(?<!saying )(?<!decir )(?<!final )(?<!last )\b(good.?bye|bye|adi[oó]s)\W*$"
    r"|\b(that['’]?s|that is) (everything|all|it)\b"
    r"|\bi (need|have|got) to go( now)?(?=[.,!]|\s*$)|\bwith me right now\b",
    re.IGNORECASE,
)


def emergency_in(text: str, question: Question = "reason") -> Literal["sure", "possible", "none"]:
    """Raises ModelUnavailable."""
    book, model = cheap_parts()
    if not (text := PHONE_TALK.sub(" ", text).strip(" .,!")):
        return "none"
    flagged = any(hit.label in CATEGORIES for hit in book.find(text, question=question, age_days=None))
    spelt = max(
        model.by_spelling(book.for_model(part, unread=False)[0], "reason")[0] for part in passages(text)
    )
    if not flagged and spelt < WORTH_READING:
        return "none"
    screening = screen_message(text, lang="en", question=question)
    if screening.emergency != "alert":
        return "none" if screening.emergency == "none" else "possible"
    # Someone who is not safe at home may be put at risk by being told aloud to call 911.
    is_medical = screening.category != "unsafe" or screening.medical
    return "sure" if is_medical and (flagged or spelt > UNMISTAKABLE) else "possible"


@cache
def cheap_parts() -> tuple[RuleBook, ScreenModel]:
    model = ScreenModel.load()
    return RuleBook(model.known_words), model
