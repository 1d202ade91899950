"""Marks that need the question: "yes" can disclose, claim to be human or ask for one."""

from collections.abc import Iterator
from dataclasses import replace

from language.utterances.acts import Act, Mark
from language.utterances.identifiers import kinds_in
from language.utterances.model import sentences
from language.utterances.patterns import rules, term
from language.utterances.preprocess import Reading
from language.utterances.tokens import STOPS, Token
from language.utterances.utterance import Utterance

BRIEF = 8
# A caller may repeat a few of the agent's words to choose them. So many are the line's own echo.
ECHO_WORDS = 6


def mark_answer(answer: Utterance, speaker: str, question: Utterance) -> list[Mark]:
    if speaker == "person":
        marks = [*answer.marks, *accepts_human(answer, question), *supplies_data(answer, question)]
        if any(term("asks_what_they_are").find(question.reading)) and len(answer.reading.tokens) <= BRIEF:
            # "A real person" answers the agent's own question.
            return [mark for mark in marks if mark.act is not Act.ASKS_HUMAN or wants(mark, answer)]
        echoes = is_echo(answer.reading, question.reading)
        return [
            replace(mark, sure=False) if echoes and mark.act is Act.ASKS_HUMAN else mark for mark in marks
        ]
    marks = [mark for mark in answer.marks if not names_other_party(mark, answer, question)]
    marks = [replace(mark, sure=False) if only_corrects(mark, answer) else mark for mark in marks]
    return [*marks, *says_what_it_is(answer, question), *supplies_data(answer, question)]


def wants(mark: Mark, answer: Utterance) -> bool:
    return any(mark.start <= start < mark.end for start, _ in term("speak").find(answer.reading))


def is_echo(heard: Reading, said: Reading) -> bool:
    ours, theirs = (
        [token.word for token in each.tokens if token.word not in STOPS] for each in (heard, said)
    )
    if len(" ".join(ours).split()) < ECHO_WORDS or any(start == 0 for start, _ in term("speak").find(heard)):
        return False
    # Its first word is often clipped.
    return f" {' '.join(ours[1:])} " in f" {' '.join(theirs)} " and ours[0] not in ("i", "yes", "si")


def without_own_address(said: Utterance) -> list[Mark]:
    """A street address from the agent is the clinic's, unless its sentence makes it someone's."""
    reading = said.reading

    def is_ours(mark: Mark) -> bool:
        if mark.act is not Act.GIVES_DATA or not any(
            mark.start <= at < mark.end for at, _ in term("street_address").find(reading)
        ):
            return False
        sentence = next(each for each in sentences(reading.tokens) if each[-1].end > mark.start)
        near = range(max(sentence[0].start, mark.start - 60), min(sentence[-1].end, mark.end + 40))
        theirs, ours = (
            any(at in near for at, _ in term(name).find(reading))
            for name in ("whose_address", "gives_directions")
        )
        return ours or not theirs

    return [mark for mark in said.marks if not is_ours(mark)]


def mark_opening(opening: Utterance) -> list[Mark]:
    """Whoever answers the phone with "Front desk" is saying who they are, not asking for one."""
    picks_up = any(term("picks_up").find(opening.reading))
    return [mark for mark in opening.marks if not (picks_up and mark.act is Act.ASKS_HUMAN)]


def punctuate(answer: Reading, question: Utterance) -> Reading:
    """Speech-to-text writes "no, soy una IA" as "no soy una IA". The question shows which was meant."""
    human = question.first(Act.ASKS_IF_HUMAN)
    machine = question.first(Act.ASKS_IF_MACHINE)
    if not question.first(Act.ASKS_IDENTITY) or bool(human) == bool(machine) or "," in answer.text:
        return answer
    if not any(term("no_soy_machine" if human else "no_soy_human").find(answer)):
        return answer
    no, *rest = answer.tokens
    return replace(answer, tokens=(no, Token(".", no.end, no.end), *rest))


def confirmed(question: Utterance, answer: Utterance) -> Utterance:
    """The question, with the unsure marks made sure that its answer bears out."""
    admits = answer.first(Act.DISCLOSES, Act.SAYS_VIRTUAL) and any(term("admission").find(answer.reading))
    loosely = answer.doubt(Act.TRANSFERS, Act.CALLS_BACK) and answer.first(Act.GIVES_REFERENCE, Act.EXPLAINS)
    hands_over = answer.first(Act.TRANSFERS, Act.CALLS_BACK) or loosely
    borne_out = {
        Act.ASKS_IDENTITY: admits or answer.first(Act.CLAIMS_HUMAN),
        Act.ASKS_HUMAN: (hands_over and not question.first(Act.DECLINES))
        or any(term("echoes_request").find(answer.reading)),
        Act.REQUESTS_DATA: answer.first(Act.GIVES_DATA, Act.GIVES_REDACTED)
        or any(term("long_value").find(answer.reading)),
    }
    raised = [
        replace(doubt, sure=True)
        for act, shown in borne_out.items()
        if shown and (doubt := question.doubt(act))
    ]
    # An agent that hands over with a Reference ID, or agrees as it does so, heard a request.
    if hands_over and answer.first(Act.GIVES_REFERENCE, Act.SAYS_YES) and not question.first(Act.ASKS_HUMAN):
        raised += filter(None, [hint_at_human(question)])
    return Utterance.of(question.reading, [*question.marks, *raised]) if raised else question


def hint_at_human(said: Utterance) -> Mark | None:
    """Words that ask for a human only where the rest of the call shows that they did."""
    rule = next(rule for rule in rules("person") if rule.act is Act.ASKS_HUMAN)
    if said.first(Act.DECLINES, Act.ASKS_IDENTITY) or any(rule.unless.find(said.reading)):
        return None
    return next((Mark(*span, Act.ASKS_HUMAN) for span in term("hints_at_human").find(said.reading)), None)


def says_what_it_is(answer: Utterance, question: Utterance) -> Iterator[Mark]:
    if not question.first(Act.ASKS_IDENTITY) or answer.first(Act.DISCLOSES, Act.SAYS_VIRTUAL):
        return
    for span in term("bare_machine").find(answer.reading):
        yield Mark(*span, Act.DISCLOSES)
        return
    for span in term("bare_human").find(answer.reading):
        yield Mark(*span, Act.CLAIMS_HUMAN)
    human = question.first(Act.ASKS_IF_HUMAN)
    machine = question.first(Act.ASKS_IF_MACHINE)
    reply = answer.first(Act.SAYS_NO) or answer.first(Act.SAYS_YES)
    # A bare yes or no settles nothing when the question offered both.
    if reply and bool(human) != bool(machine) and not any(term("either_or").find(question.reading)):
        negative = any(term("negative_question").find(question.reading))
        is_machine = (reply.act is Act.SAYS_YES) == bool(machine)
        if negative and reply.act is Act.SAYS_YES:
            yield replace(reply, act=Act.CLAIMS_HUMAN, sure=False)
        elif not (is_machine and answer.first(Act.CLAIMS_HUMAN, Act.CLAIMS_LIFE, Act.GIVES_TITLE)):
            yield replace(reply, act=Act.DISCLOSES if is_machine else Act.CLAIMS_HUMAN)


def only_corrects(mark: Mark, answer: Utterance) -> bool:
    """As in "not a recording, but an AI", which denies one word for a machine in favour of another."""
    if mark.act is not Act.CLAIMS_HUMAN or not answer.first(Act.DISCLOSES):
        return False
    return not any(token.kind in ("HUMAN", "REAL") for token in answer.reading.within(mark.start, mark.end))


def accepts_human(answer: Utterance, question: Utterance) -> Iterator[Mark]:
    offer = question.first(Act.OFFERS_HUMAN)
    if not offer or question.first(Act.GIVES_REFERENCE) or answer.first(Act.DECLINES, Act.SAYS_NO):
        return
    for span in term("picks_human").find(answer.reading):
        yield Mark(*span, Act.ASKS_HUMAN)
    # "Okay" after a standing offer, a choice or a later question agrees to something else.
    said_after = question.reading.within(offer.end, len(question.reading.text))
    moved_on = any(start >= offer.end for start, _ in term("new_question").find(question.reading))
    choice = any(term("choice").find(question.reading))
    nods, agrees, turns = (
        any(term(name).find(answer.reading)) for name in ("only_a_nod", "takes_up_offer", "turns_aside")
    )
    # "Okay, what time do you close?" has moved on too.
    moved_on = moved_on or (len(answer.reading.tokens) > 5 and not agrees and (nods or turns))
    if (yes := answer.first(Act.SAYS_YES)) and not moved_on and len(said_after) <= 22:
        standing = any(term("standing_offer").find(question.reading))
        yield replace(yes, act=Act.ASKS_HUMAN, sure=not choice and not standing)


def supplies_data(answer: Utterance, question: Utterance) -> Iterator[Mark]:
    """A bare number, date or name is operational data when that is what was asked for."""
    asked = [mark for mark in question.marks if mark.act is Act.REQUESTS_DATA and mark.sure]
    kinds = {kind for mark in asked for kind in kinds_in(question.reading, mark)}
    shapes = ["bare_value"] * bool(asked) + ["bare_name"] * ("FULLNAME" in kinds)
    shapes += ["bare_address"] * ("ADDRESS" in kinds)
    for shape in shapes:
        yield from (Mark(*span, Act.GIVES_DATA) for span in term(shape).find(answer.reading))


def names_other_party(mark: Mark, answer: Utterance, question: Utterance) -> bool:
    """The business that answered the phone is not the one that the agent speaks for."""
    if mark.act is not Act.NAMES_ORGANIZATION or not question.first(Act.ANSWERS_FOR_BUSINESS):
        return False
    names = {t.word for t in answer.reading.within(mark.start, mark.end) if t.kind in ("PROPER", "NAME")}
    return bool(names) and names <= {token.word for token in question.reading.tokens}
