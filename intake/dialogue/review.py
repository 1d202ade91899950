"""Check-your-answers, the last step. An answer changes only by its Change button, never by typed words."""

from intake.dialogue.progress import open_question, pass_to_staff
from intake.dialogue.prompts import CHANGE
from intake.dialogue.reading.vocabulary import is_only
from intake.dialogue.state import Entry
from intake.dialogue.turn import Turn


def review(turn: Turn, entry: Entry) -> None:
    words = entry.words
    if entry.choice and entry.choice.startswith(CHANGE):
        open_question(turn, entry.choice.removeprefix(CHANGE))
    elif entry.choice == "confirm" or is_only("all_correct", words) or is_only("yes", words):
        turn.say("completed")
        turn.finish("completed")
    elif is_only("no", words) or is_only("change", words):
        turn.say("review_which")
    else:
        pass_to_staff(turn, words, "left_out")
        turn.say("passed_on")
        turn.say("review_which")
