"""Raising an emergency or a request for a person, and telling the patient only what is true."""

from intake.dialogue.effects import AddToCallback, CountDecision, Escalate, RaiseFlag, Reply
from intake.dialogue.languages import language_name, may_be_written_in
from intake.dialogue.parsers.contacts import lone_phone, phone_in
from intake.dialogue.parsers.vocabulary import has, is_only
from intake.dialogue.progress import open_question
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState, Entry, Held
from intake.dialogue.turn import DialogueTurn
from language.screening import Screening

SILENT = "unsafe"
_EXTRA_LINES = {"suicide": "crisis_line", "violence": "crisis_line", "poisoning": "poison_line"}
# A phone number may be the answer to these, and part of the answer to the next.
_TAKE_NUMBERS = ("phone", "emergency_contact", "member_id", "")
_TAKE_STORIES = ("reason", "allergies", "allergy_reactions", "medications", "conditions", "insurance_plan")


def concern_of(entry: Entry, screening: Screening, question: str) -> Held:
    return Held(
        entry=entry,
        category=screening.category or "other",
        medical=screening.medical,
        private=screening.private or screening.category == SILENT,
        crisis_line=screening.crisis_line,
        screened=screening.emergency != "none",
        unread=bool(screening.unread_language),
        human=screening.human,
        question=question,
    )


def flag_worrying_words(turn: DialogueTurn, concern: Held) -> None:
    key = concern.question or turn.script.key_of["questions_for_staff"]
    turn.flags.append(RaiseFlag(key, "worrying_words", concern.entry.words, concern.private))


def let_worry_go(turn: DialogueTurn, concern: Held) -> None:
    """Its safety question ends with no alert, so a nurse reads the words."""
    flag_worrying_words(turn, concern)
    turn.decisions.append(CountDecision(concern.category, asked=True, alerted=False))


def note_language(turn: DialogueTurn, code: str | None, words: str) -> None:
    """A guess replaces the language that they named only if that one is never written in these letters."""
    state = turn.state
    named = state.asked_for_interpreter and may_be_written_in(state.other_language, words)
    if code and code != state.language and not named:
        turn.change(other_language=code, asked_for_interpreter=False)


def flag_unread_words(turn: DialogueTurn, concern: Held, code: str) -> None:
    """The model may have missed an emergency in them, and no list knows their allergens or medicines."""
    key = concern.question or turn.script.key_of["questions_for_staff"]
    name = language_name(code) if code == turn.state.language else f"Perhaps {language_name(code)}"
    turn.flags.append(RaiseFlag(key, "unread_language", f"{name}: {concern.entry.words}", concern.private))


def fetch_interpreter(turn: DialogueTurn, code: str, note: str) -> None:
    turn.change(other_language=code, asked_for_interpreter=True)
    fetch_person(turn, "\n".join(filter(None, (interpreter_request(code), note))))


def interpreter_request(code: str) -> str:
    return f"(Pressed “I need an interpreter” in {language_name(code)})"


def raise_declared_alert(
    turn: DialogueTurn, question: Question, answer: AnswerState, *, by: str = ""
) -> None:
    """Raises the emergency that the script says this answer means, unless this turn has raised one."""
    if {*answer.codes, answer.status}.isdisjoint(question.alert_when):
        return
    if not any(alert.kind == "emergency" and not alert.silent for alert in turn.escalations):
        given = (not by and answer.words) or answer.value or answer.status.replace("_", " ")
        words = f"{question.text['en']} {given}" + f" (Entered by {by}.)" * bool(by)
        concern = Held(entry=Entry(words), category=question.alert_category)
        raise_emergency(turn, concern, crisis_line=question.role == "red_flags")


def raise_emergency(turn: DialogueTurn, *concerns: Held, crisis_line: bool = False) -> None:
    """Raises these concerns, and any safety question that was waiting. A silent one is raised apart."""
    every = [*filter(None, [turn.state.safety]), *concerns]
    turn.decisions += [
        CountDecision(concern.category, asked=concern is turn.state.safety, alerted=True)
        for concern in every
        if concern.screened
    ]
    turn.change(safety=None, offer=None)
    for concern in every:
        if concern.private:
            flag_worrying_words(turn, concern)
    if silent := [concern for concern in every if concern.category == SILENT]:
        _escalate(turn, silent)
    # The tablet gives the instructions for an overdose or an injury, and no word of who caused it.
    aloud = [concern for concern in every if concern.category != SILENT]
    aloud += [
        concern.model_copy(update={"category": concern.medical}) for concern in silent if concern.medical
    ]
    if aloud:
        _tell_patient(turn, _escalate(turn, aloud), aloud, crisis_line)


def _escalate(turn: DialogueTurn, concerns: list[Held]) -> str:
    reference = turn.world.reference_for("emergency")
    category = min((concern.category for concern in concerns), key=lambda name: (name == "", name == "other"))
    words = "\n".join(dict.fromkeys(filter(None, (concern.entry.words for concern in concerns))))
    turn.escalations.append(Escalate("emergency", reference, category, words, silent=category == SILENT))
    return reference


def _tell_patient(turn: DialogueTurn, reference: str, concerns: list[Held], crisis_line: bool) -> None:
    opening = "emergency_staffed" if turn.world.staffed else "emergency_unstaffed"
    crisis_line = crisis_line or any(concern.crisis_line for concern in concerns)
    extras = [*(_EXTRA_LINES.get(c.category) for c in concerns), "crisis_line" if crisis_line else None]
    lines = [turn.phrase(key, reference=reference) for key in dict.fromkeys((opening, *extras)) if key]
    # Only in an emergency does anything come ahead of the disclosure.
    text = " ".join([*lines, *_unsaid_disclosure(turn)])
    own = (turn.own_lines.get(key) for key in ("emergency", *["crisis_line"] * ("crisis_line" in extras)))
    turn.replies[:0] = [
        Reply(text, reference, emergency=True, discloses=_disclose(turn)),
        *(Reply(line, emergency=True) for line in own if line),
    ]


def fetch_person(turn: DialogueTurn, words: str = "") -> None:
    reference = turn.world.reference_for("human")
    staffed = turn.world.staffed or turn.world.with_staff
    turn.change(offer=None, unanswered_request=None)
    if turn.private:
        # A number among these words may be the one that must not be called.
        words = ""
    elif (found := phone_in(words)) and not has("not_this_number", words):
        turn.change(callback_number=found[0], needs_callback_number=False)
    turn.escalations.append(Escalate("human", reference, words=words, callback=not staffed))
    if staffed:
        lines = [turn.phrase("transfer", reference=reference)]
    else:
        lines = [turn.phrase("cannot_transfer"), _callback(turn, reference, interrupts=True)]
    after_emergency = sum(reply.emergency for reply in turn.replies)
    text = " ".join([*_unsaid_disclosure(turn), *lines])
    turn.replies.insert(after_emergency, Reply(text, reference, discloses=_disclose(turn)))
    if own := turn.own_lines.get("requested"):
        turn.replies.insert(after_emergency + 1, Reply(own))


def pass_on_request(turn: DialogueTurn) -> None:
    """The staff member to whom it was typed has gone without a word."""
    if request := turn.state.unanswered_request:
        turn.private = request.private
        fetch_person(turn, request.entry.words)


def take_callback_number(turn: DialogueTurn, text: str) -> bool:
    """Whether the message was another number to call, and so no answer to the waiting question."""
    question = turn.question
    if turn.private or (question and question.role in _TAKE_NUMBERS) or not (found := lone_phone(text)):
        return False
    number, rest = found
    is_bare = not rest or is_only("beside_a_phone", rest)
    if question and question.role in _TAKE_STORIES and not is_bare:
        return False
    if not (turn.world.owes_callback or turn.world.awaits_pickup):
        return False
    turn.callback_notes.append(AddToCallback(text))
    is_wanted = not has("not_this_number", text)
    if is_wanted:
        turn.change(callback_number=number, needs_callback_number=False)
    elif turn.state.callback_number == number:
        turn.change(callback_number="")
    turn.say("callback_confirmed" if is_wanted and turn.world.owes_callback else "thanks", phone=number)
    return True


def number_to_call(turn: DialogueTurn) -> str:
    return turn.state.callback_number or turn.answer_to("phone").value


def nobody_picked_up(turn: DialogueTurn) -> None:
    reference = turn.world.reference_for("human")
    # The patient may be half way through an answer, so the number is asked for after it.
    promise = _callback(turn, reference, interrupts=not turn.state.asking)
    turn.replies.append(Reply(f"{turn.phrase('nobody_picked_up')} {promise}", reference))
    turn.say_in_their_language("nobody_picked_up")


def _callback(turn: DialogueTurn, reference: str, *, interrupts: bool) -> str:
    state = turn.state
    key = turn.script.key_of["phone"]
    if phone := number_to_call(turn):
        return turn.phrase("callback_known_number", phone=phone, reference=reference)
    if state.finished or not state.serving or turn.world.with_staff:
        return turn.phrase("callback_no_number", reference=reference)
    turn.change(needs_callback_number=True)
    half_way = state.safety or (state.tried and state.tried.value)
    if interrupts and state.acknowledged and state.asking != key and not half_way:
        open_question(turn, key)
    return turn.phrase("callback_needs_number", reference=reference)


def _unsaid_disclosure(turn: DialogueTurn) -> list[str]:
    return [] if turn.state.disclosed else [disclosure(turn)]


def _disclose(turn: DialogueTurn) -> bool:
    first_time = not turn.state.disclosed
    turn.change(disclosed=True)
    return first_time


def disclosure(turn: DialogueTurn) -> str:
    if turn.state.serving:
        return turn.phrase("disclosure")
    return f"{turn.phrase('disclosure_not_serving')} {turn.phrase('not_serving')}"
