"""Messages that are not answers: going back, asking why, changing language, medical questions."""

import re

from intake.dialogue.effects import Reply
from intake.dialogue.progress import go_back, pass_to_staff
from intake.dialogue.reading.vocabulary import has, is_only, opens
from intake.dialogue.turn import Turn


def obey(turn: Turn, text: str) -> bool:
    """Whether the whole message was a command."""
    question = turn.question
    # "Back" is also a reason for a visit, and "English" an answer about language.
    takes_words = question is not None and question.type in ("text", "group")
    names_language = question is not None and question.role == "language"
    if is_only("go_back", text) or (is_only("back", text) and not takes_words):
        go_back(turn)
    elif is_only("stop", text):
        turn.say("declined")
        turn.finish("declined")
    elif is_only("switch_to_es", text) and not names_language:
        turn.change(language="es")
    elif is_only("switch_to_en", text) and not names_language:
        turn.change(language="en")
    else:
        return False
    return True


def set_questions_aside(turn: Turn, text: str) -> str:
    """Says why we ask, passes medical questions to staff and declines others. Returns what is left."""
    question = turn.question
    if question and is_only("why", text):
        turn.replies.append(Reply(turn.word(question.why)))
        return ""
    sentences = re.split(r"(?<=[.?!]) +|,? +(?=¿)", text)
    medical = [sentence for sentence in sentences if _is_medical(sentence)]
    if medical:
        pass_to_staff(turn, text, "medical_question")
        turn.say("medical_question")
    if question and question.role == "reason":
        return text
    if medical:
        return " ".join(sentence for sentence in sentences if sentence not in medical)
    # "May 4 1990?" and "Will Smith?" are hesitant answers.
    asks = text.endswith("?") and len(text.split()) > 3 and not re.search(r"\d", text)
    if asks and len(sentences) == 1 and opens("question", text):
        turn.say("other_question")
        return ""
    return text


def _is_medical(sentence: str) -> bool:
    asks = "?" in sentence or "¿" in sentence or opens("english_question", sentence)
    return asks and has("medical_question", sentence)
