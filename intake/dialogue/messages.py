"""One message from the patient: first what the screen found in it, and only then what it answers.

An earlier answer changes only by its Change button or by going back, never by typed words.
"""

import re
from dataclasses import replace

from intake.dialogue.answers import is_clinical, may_matter, settle, take_answer
from intake.dialogue.effects import RaiseFlag, Reply
from intake.dialogue.escalation import (
    concern_of,
    fetch_person,
    flag_unread_words,
    flag_worrying_words,
    let_worry_go,
    note_language,
    raise_declared_alert,
    raise_emergency,
    take_callback_number,
)
from intake.dialogue.events import LateSay, Say
from intake.dialogue.languages import BUILT_IN, language_name
from intake.dialogue.parsers.answers import option_meant, picked, read_answer
from intake.dialogue.parsers.vocabulary import has, is_only, opens, opens_with_no, yes_or_no
from intake.dialogue.progress import go_back, keep, open_question, pass_to_staff
from intake.dialogue.prompts import CHANGE, TABLETS_LANGUAGE, choices, shown_value, summary
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState, Entry, Held
from intake.dialogue.turn import DialogueTurn
from language.folding import plain
from language.screening import Screening

# Past this many questions in place of an answer, each one counts as a try.
MOST_ASIDES = 3
# Going back and changing answers have no limit of their own, so the whole visit has one.
MOST_MESSAGES = 150
# In words. A longer request, made while the safety question waits, may say more of the danger.
LONGEST_PLAIN_REQUEST = 6
# At these, worrying words that the patient says are no emergency are most likely the answer itself.
_CLINICAL = ("reason", "allergies", "allergy_reactions", "medications", "conditions")


def run_command(turn: DialogueTurn, text: str) -> bool:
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


def set_questions_aside(turn: DialogueTurn, text: str) -> str:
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


def review(turn: DialogueTurn, entry: Entry) -> None:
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


def handle_message(turn: DialogueTurn, said: Say) -> None:
    waiting = turn.state.safety
    question = None if said.stale or waiting or turn.state.offer else turn.question
    entry, screening = _with_buttons(turn, said, question)
    concern = concern_of(entry, screening, question.key if question else "")
    turn.private = concern.private or (waiting is not None and waiting.private and not entry.choice)
    turn.shown_text = turn.phrase("stand_in") if turn.private else _shown(turn, entry, question)
    if entry.choice == TABLETS_LANGUAGE:
        entry = Entry(language_name(turn.state.language))
    turn.change(person_mentioned=False, denied=turn.state.denied if said.stale else None)
    note_language(turn, screening.unread_language, entry.words)
    if screening.unread_language and not turn.world.with_staff:
        flag_unread_words(turn, concern, screening.unread_language)

    if screening.emergency == "alert" or (screening.emergency == "ask" and _is_already_a_yes(turn, concern)):
        alert(turn, concern)
    elif waiting and not said.stale:
        _answer_safety_question(turn, waiting, entry, screening)
    elif screening.emergency == "ask":
        if waiting:
            let_worry_go(turn, waiting)
        turn.change(safety=concern, offer=None)
    elif turn.world.with_staff:
        # It is said to a person, so it goes in no export, but it may belong in an answer.
        if may_matter(entry.words):
            key = turn.script.key_of["questions_for_staff"]
            turn.flags.append(RaiseFlag(key, "left_out", entry.words, concern.private))
    elif screening.human == "offer":
        turn.change(offer=Held() if screening.identity else concern)
    elif screening.human == "transfer" or screening.identity:
        _hold_boxes(turn, concern)
        # "Wait" and "actually" open a request as often as a correction.
        if question and not entry.value and (is_clinical(entry.words) or re.search(r"\d", entry.words)):
            pass_to_staff(turn, entry.words, "left_out")
    elif not (entry.choice or entry.value or turn.state.offer) and take_callback_number(turn, entry.text):
        if is_clinical(entry.text):
            pass_to_staff(turn, entry.text, "left_out")
    elif said.stale:
        _set_aside(turn, entry)
    else:
        _answer_or_command(turn, entry)

    if said.stale:
        _honour_late_yes(turn, said)
    if screening.human == "transfer" and turn.world.with_staff:
        # Said to a person, it needs an alert only if they do not reply.
        turn.change(unanswered_request=concern)
    elif screening.human == "transfer":
        fetch_person(turn, entry.words)
    if screening.identity and not turn.world.with_staff:
        turn.say("identity")


def handle_late_message(turn: DialogueTurn, said: LateSay) -> None:
    """Nobody is there to be asked, so what would have drawn a question fetches someone."""
    entry = said.entry
    screening = Screening() if entry.choice else _with_typed_help(turn, entry.text, said.screening)
    concern = concern_of(entry, screening, "")
    turn.private = concern.private
    note_language(turn, screening.unread_language, entry.words)
    if screening.emergency != "none":
        raise_emergency(turn, concern)
    if screening.human != "none":
        fetch_person(turn, entry.words)
    _honour_late_yes(turn, said)


def _honour_late_yes(turn: DialogueTurn, said: Say) -> None:
    """Its question has gone, and it answers nothing, but a yes that would have fetched someone still does."""
    entry = said.entry
    key = said.prompt.partition(":")[0]
    answered = entry.choice or yes_or_no(entry.text)
    if key == "safety" and turn.state.denied and answered in ("yes", "not_sure"):
        raise_emergency(turn, turn.state.denied.model_copy(update={"screened": False}))
        turn.change(denied=None)
    elif key == "offer" and answered == "yes":
        fetch_person(turn)
    elif (question := turn.script.by_key.get(key)) and question.alert_when and not turn.private:
        answer = read_answer(question, entry, turn.world.today).answer
        raise_declared_alert(turn, question, answer or AnswerState("not_understood"))


def _with_buttons(turn: DialogueTurn, said: Say, question: Question | None) -> tuple[Entry, Screening]:
    """Finds the button that was pressed or typed. Only an option's label says anything about the patient."""
    entry = said.entry
    screening = said.screening
    if screening.unread_language and screening.human == "offer" and turn.state.declined_interpreter:
        screening = replace(screening, human="none")
    if entry.value:
        return replace(entry, choice=None), screening
    rows = summary(turn) if turn.checking_in and not turn.state.asking else ()
    labels = {choice.value: choice.label for choice in choices(turn)} | {r.choice: r.label for r in rows}
    own = turn.own_lines.get("buttons", {}) if turn.state.safety or turn.state.offer else {}
    # No word list knows that an added language's "no" means none.
    also = [("none", turn.phrase("button_no"))] * (turn.state.language not in BUILT_IN)
    named = ((value, label) for value, label in (*labels.items(), *own.items(), *also) if value in labels)
    typed = next((value for value, label in named if plain(label) == plain(entry.text)), None)
    option = option_meant(question, entry.text) if question and not turn.state.doubt else None
    button = entry.choice if entry.choice in labels else typed or option
    entry = replace(entry, choice=button)
    if turn.state.offer and screening.unread_language and screening.human != "none" and not typed:
        return _reply_to_offer(entry, screening, own.get("no", ""))
    # The model alone must not take an added language's own button for an emergency.
    if option and not (typed and turn.state.language not in BUILT_IN):
        return entry, replace(screening, human="none", identity=False)
    return entry, Screening() if typed else _with_typed_help(turn, entry.text, screening)


def _reply_to_offer(entry: Entry, screening: Screening, no: str) -> tuple[Entry, Screening]:
    """Words that only a person could read are a yes, unless they open with no, or may be an emergency."""
    if screening.emergency != "none":
        return entry, screening
    declines = no and re.match(rf"{re.escape(plain(no))}\b", plain(entry.text))
    return replace(entry, choice="no" if declines else "yes"), replace(screening, human="none")


def _with_typed_help(turn: DialogueTurn, text: str, screening: Screening) -> Screening:
    def is_typed(button: str) -> bool:
        return is_only(button, text) or plain(text) == plain(turn.script.label(button, turn.state.language))

    if is_typed("emergency") and screening.emergency != "alert":
        return replace(screening, emergency="alert", category="other")
    if is_typed("person") or _accepts_mention(turn, text):
        return replace(screening, human="transfer")
    if is_only("help", text) and screening.human == "none":
        screening = replace(screening, human="offer")
    # A second unsure request, made while the offer waits, is a yes.
    if screening.human == "offer" and turn.state.offer:
        return replace(screening, human="none" if opens_with_no(text) else "transfer")
    return screening


def _accepts_mention(turn: DialogueTurn, text: str) -> bool:
    if not turn.state.person_mentioned or not is_only("yes", text):
        return False
    return not {"yes", "agree", "confirm"} & {choice.value for choice in choices(turn)}


def _shown(turn: DialogueTurn, entry: Entry, question: Question | None) -> str:
    if entry.value and question:
        reading = read_answer(question, entry, turn.world.today)
        if reading.answer and reading.answer.items:
            return shown_value(turn, question, reading.answer, "\n")
    return entry.words


def _is_already_a_yes(turn: DialogueTurn, concern: Held) -> bool:
    """Worrying words in reply to a question about warning signs need no further question."""
    denies = opens_with_no(concern.entry.text)
    if waiting := turn.state.safety:
        return not denies or concern.category != waiting.category
    return turn.question is not None and turn.question.role == "red_flags" and not denies


def alert(turn: DialogueTurn, *concerns: Held) -> None:
    every = [*filter(None, [turn.state.safety]), *concerns]
    question = turn.question
    replies = len(turn.replies)
    at_red_flags = question is not None and question.role == "red_flags"
    raise_emergency(turn, *concerns, crisis_line=at_red_flags)
    if silent := len(turn.replies) == replies:
        turn.say("thanks")
    if question and at_red_flags and not silent:
        words = "" if every[0].private else every[0].entry.words
        settle(turn, question, replace(picked(question, ["yes"]), words=words), read_back=False)
    elif not at_red_flags:
        _use_worrying_words(turn, every[0], alerted=True)


def press_emergency(turn: DialogueTurn, note: str) -> None:
    waiting = turn.state.safety
    raise_emergency(turn, Held(entry=Entry(note)))
    if waiting:
        _use_worrying_words(turn, waiting, alerted=True)


def _answer_safety_question(turn: DialogueTurn, held: Held, entry: Entry, screening: Screening) -> None:
    said = entry.choice or ("no" if opens_with_no(entry.text) else yes_or_no(entry.text))
    if said is None and (screening.identity or screening.human == "transfer"):
        if len(entry.words.split()) > LONGEST_PLAIN_REQUEST:
            flag_worrying_words(turn, held.model_copy(update={"entry": entry}))
        return
    if said != "no":
        # Anything but a plain no is treated as a yes.
        added = held.model_copy(update={"entry": entry, "question": "", "screened": False})
        alert(turn, *([] if entry.choice else [added]))
        return
    turn.change(safety=None, denied=held)
    # What they added to their no may explain it, or make it worse.
    reply = "" if entry.choice or is_only("no", entry.text) else f" / Then: {entry.text}"
    both = {"entry": Entry(held.entry.words + reply), "private": held.private or turn.private}
    let_worry_go(turn, held.model_copy(update=both))
    if held.human == "offer" and not turn.world.with_staff:
        turn.change(offer=held)
    elif held.human == "none":
        _use_worrying_words(turn, held, alerted=False)


def _use_worrying_words(turn: DialogueTurn, held: Held, *, alerted: bool) -> None:
    """They are the answer where they are likely to be one. Otherwise the question is asked once more."""
    question = turn.question
    entry = held.entry
    if not question or question.key != held.question:
        return
    turn.private = held.private
    if held.private:
        answer = read_answer(question, entry, turn.world.today, private=True).answer
        likely = bool(answer and answer.items)
    else:
        likely = bool(entry.value and question.repeats) or (
            not alerted and (bool(entry.value) or question.role in _CLINICAL)
        )
    if not (likely or entry.choice or question.role == "reason" or turn.state.alerts):
        turn.change(alerts=1)
        if held.private and question.is_list:
            # Whatever they answer next, an export must say that something is withheld.
            old = turn.state.answers.get(question.key, AnswerState("not_asked", doubt="recheck"))
            keep(turn, question, replace(old, private_words=entry.words))
        _hold_boxes(turn, held)
    elif alerted:
        # A true answer can sound like an emergency every time it is typed.
        take_answer(turn, question, entry, doubt="" if question.role == "reason" else "answered_with_alert")
    else:
        _answer_or_command(turn, entry)


def _hold_boxes(turn: DialogueTurn, held: Held) -> None:
    """What was filled in comes back with the question, so that nobody types nine medicines twice."""
    if held.entry.value and held.question and not held.private:
        turn.change(tried=held.entry)


def _set_aside(turn: DialogueTurn, entry: Entry) -> None:
    """The message was written for a question, or a list, that changed before it arrived."""
    if not turn.checking_in:
        return
    if not entry.choice and may_matter(entry.words):
        pass_to_staff(turn, entry.words, "left_out")
    turn.say("too_late")


def keep_unanswered_words(turn: DialogueTurn) -> None:
    """The visit is ending with something typed that no answer holds yet."""
    offered = turn.state.offer.entry if turn.state.offer and not turn.state.offer.private else None
    turn.private = False
    for entry in (turn.state.tried, offered):
        if turn.under_way and entry and may_matter(entry.words):
            pass_to_staff(turn, entry.words, "left_out")


def _answer_or_command(turn: DialogueTurn, entry: Entry) -> None:
    if offer := turn.state.offer:
        turn.change(offer=None)
        said = entry.choice or ("no" if opens_with_no(entry.text) else yes_or_no(entry.text))
        if said in ("yes", "not_sure") or is_only("assent", entry.text):
            turn.private = offer.private
            if offer.unread and (question := turn.question) and question.key == offer.question:
                # It was the language that brought the offer, so the words are still their answer.
                take_answer(turn, question, offer.entry)
            else:
                _hold_boxes(turn, offer)
            fetch_person(turn, offer.entry.words)
            return
        if said == "no":
            turn.change(declined_interpreter=turn.state.declined_interpreter or offer.unread)
            entry = offer.entry
            turn.private = offer.private
            if not entry.words or is_only("help", entry.words) or offer.question != turn.state.asking:
                return
    if turn.checking_in and turn.state.messages >= MOST_MESSAGES:
        pass_to_staff(turn, entry.words, "left_out")
        turn.say("too_long")
        turn.finish("too_long")
    elif turn.checking_in:
        turn.change(messages=turn.state.messages + 1)
        _answer(turn, entry)


def _answer(turn: DialogueTurn, entry: Entry) -> None:
    if not (entry.choice or entry.value or turn.private):
        if run_command(turn, entry.text):
            return
        rest = set_questions_aside(turn, entry.text)
        if not rest and (turn.state.asides < MOST_ASIDES or not turn.question):
            turn.change(asides=turn.state.asides + 1)
            return
        entry = Entry(rest or entry.text)
    if question := turn.question:
        take_answer(turn, question, entry)
    else:
        review(turn, entry)
