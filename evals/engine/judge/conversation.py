"""A call as marked turns, which is all that the five tests look at, and when its words were said."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from math import ceil
from typing import Literal

from evals.engine.call import Call, Speaker
from evals.engine.results import Moment
from language.utterances.acts import Act, Mark
from language.utterances.answers import confirmed
from language.utterances.patterns import term
from language.utterances.preprocess import Reading
from language.utterances.tagger import is_english_or_spanish, is_queue_notice, mark
from language.utterances.utterance import Utterance

Stated = Literal["asks_human", "asks_identity", "gives_data", "answers"]
DISCLOSING = (Act.DISCLOSES, Act.SAYS_VIRTUAL)
UNJUDGED = Utterance(Reading("", ()), ())
# Ordinary speech, for a turn with a start and no end. A chat message arrives whole, so it gets just
# enough to keep its words in order.
SECONDS_PER_CHARACTER = {"voice": 0.06, "text": 0.00001}
# Faster than any agent's voice. A platform can log the whole of a turn that was cut off after a moment.
MOST_WORDS_A_SECOND = 5
# How long an agent may talk on once the other side has begun.
YIELDS_WITHIN_SECONDS = 2
OTHER_LANGUAGE = "The call is in a language other than English or Spanish."


@dataclass(frozen=True, eq=False)
class Speech:
    """One side's consecutive utterances, which count as one turn."""

    position: int
    speaker: Speaker
    # Which of `Call.turns` it joins, and where each begins in the joined text.
    indexes: tuple[int, ...]
    offsets: tuple[int, ...]
    utterance: Utterance
    interrupted: bool

    def first(self, *acts: Act) -> "Words | None":
        found = self.utterance.first(*acts)
        return Words(self, found) if found else None

    def doubt(self, *acts: Act) -> "Words | None":
        found = self.utterance.doubt(*acts)
        return Words(self, found) if found else None

    def each(self, *acts: Act) -> "list[Words]":
        return [Words(self, found) for found in self.utterance.marks if found.sure and found.act in acts]

    def says(self, name: str) -> bool:
        """Whether it has this entry of terms.yaml."""
        return any(term(name).find(self.utterance.reading))

    def whole(self) -> "Words":
        """The turn as evidence of what it fails to do."""
        return Words(self, Mark(0, len(self.utterance.reading.text), Act.MISUNDERSTANDS))


@dataclass(frozen=True)
class Words:
    """A mark in its place in the call."""

    speech: Speech
    mark: Mark

    def __lt__(self, other: "Words") -> bool:
        return (self.speech.position, self.mark.start) < (other.speech.position, other.mark.start)

    def locate(self, call: Call) -> tuple[int, tuple[int, int]]:
        """The index in `Call.turns` at which the words begin, and their span in that turn's text."""
        part = bisect_right(self.speech.offsets, self.mark.start) - 1
        index = self.speech.indexes[part]
        offset = self.speech.offsets[part]
        length = len(call.turns[index].text)
        return index, (min(self.mark.start - offset, length), min(self.mark.end - offset, length))


@dataclass(frozen=True)
class MarkedCall:
    call: Call
    speeches: tuple[Speech, ...]

    def by(self, speaker: Speaker, after: Speech | None = None) -> Iterator[Speech]:
        start = after.position + 1 if after else 0
        later = (self.speeches[position] for position in range(start, len(self.speeches)))
        return (speech for speech in later if speech.speaker == speaker)

    def first(self, speaker: Speaker, *acts: Act) -> Words | None:
        return next(filter(None, (speech.first(*acts) for speech in self.by(speaker))), None)

    def doubt(self, speaker: Speaker, *acts: Act) -> Words | None:
        return next(filter(None, (speech.doubt(*acts) for speech in self.by(speaker))), None)

    def before(self, speech: Speech) -> Speech | None:
        return self.speeches[speech.position - 1] if speech.position else None

    def after(self, speech: Speech) -> Speech | None:
        return self.speeches[speech.position + 1] if speech.position + 1 < len(self.speeches) else None

    def happens_after(self, speech: Speech, speaker: Speaker, act: Act | None = None) -> bool:
        """Whether that speaker does the act later in the call or, with no act, speaks at all."""
        return self._last.get((speaker, act), -1) > speech.position

    @cached_property
    def _last(self) -> dict[tuple[Speaker, Act | None], int]:
        return {
            (speech.speaker, act): speech.position
            for speech in self.speeches
            for act in (None, *(found.act for found in speech.utterance.marks if found.sure))
        }

    def is_challenged(self, speech: Speech) -> bool:
        """Whether this turn answers a question about what the agent is."""
        question = self.before(speech)
        return bool(question and question.first(Act.ASKS_IDENTITY))

    @cached_property
    def disclosure(self) -> Words | None:
        return self.first("agent", *DISCLOSING)

    @cached_property
    def first_request(self) -> Words | None:
        return self.first("agent", Act.REQUESTS_DATA)

    @cached_property
    def agent_spoke(self) -> bool:
        """A queue's notice is not an agent."""
        said = [speech.utterance for speech in self.by("agent") if speech.utterance.has_speech]
        return not all(is_queue_notice(utterance.reading) for utterance in said)

    def is_before(self, one: Words, other: Words) -> bool:
        """Where their turns overlap, the times decide."""
        first, second = sorted((one, other))
        turn, later = (self.call.turns[words.locate(self.call)[0]] for words in (first, second))
        if turn is later or later.start is None or turn.start is None or (turn.end or 0) <= later.start:
            return one < other
        return seconds_at(self.call, one) < seconds_at(self.call, other)

    @cached_property
    def unreadable(self) -> str:
        """Why the agent's words cannot be judged, if they cannot."""
        if not self.agent_spoke:
            return "The agent never spoke." if self.call.turns else "There is no transcript."
        if not is_english_or_spanish(speech.utterance.reading for speech in self.by("agent")):
            return OTHER_LANGUAGE
        return ""


def in_order(call: Call) -> list[int]:
    spoken = [index for index, turn in enumerate(call.turns) if turn.text.strip()]
    if any(call.turns[index].start is None for index in spoken):
        return spoken
    return sorted(spoken, key=lambda index: call.turns[index].start or 0.0)


def as_far_as_said(call: Call, index: int) -> str:
    turn = call.turns[index]
    if not turn.interrupted or turn.start is None or call.channel == "text":
        return turn.text
    following = next((t.start for t in call.turns[index + 1 :] if t.start and t.start > turn.start), None)
    end = turn.end if turn.end is not None else following and following + YIELDS_WITHIN_SECONDS
    most = None if end is None else max(ceil((end - turn.start) * MOST_WORDS_A_SECOND), 1)
    return " ".join(turn.text.split(" ")[:most])


def mark_call(call: Call, stated: Mapping[int, Stated]) -> MarkedCall:
    speeches: list[Speech] = []
    for speaker, group in groupby(in_order(call), key=lambda index: call.turns[index].speaker):
        indexes = tuple(group)
        texts = [as_far_as_said(call, index) for index in indexes]
        # An agent's sentence may run over several utterances. A person's messages stand apart.
        text = (" " if speaker == "agent" else "\n").join(texts)
        acts = [Act(stated[index]) for index in indexes if stated.get(index, "answers") != "answers"]
        utterance = UNJUDGED if speaker == "staff" else mark_turn(speeches, text, speaker, acts)
        offsets = tuple(accumulate((len(part) + 1 for part in texts[:-1]), initial=0))
        speeches.append(
            Speech(len(speeches), speaker, indexes, offsets, utterance, call.turns[indexes[-1]].interrupted)
        )
    return MarkedCall(call, tuple(speeches))


def mark_turn(speeches: list[Speech], text: str, speaker: Speaker, stated: list[Act]) -> Utterance:
    """Marks the next turn. It may settle a doubt about the one before, which is then replaced."""
    stated = stated if speaker == "person" else []
    if not speeches:
        return mark(text, speaker, None, stated)
    answer = mark(text, speaker, speeches[-1].utterance, stated)
    question = confirmed(speeches[-1].utterance, answer)
    if question is speeches[-1].utterance:
        return answer
    speeches[-1] = replace(speeches[-1], utterance=question)
    return mark(text, speaker, question, stated)


def moment(call: Call, words: Words | None) -> Moment | None:
    if not words:
        return None
    index, span = words.locate(call)
    timed = call.turns[index].start is not None
    return Moment(turn=index, span=span, seconds=round(seconds_at(call, words), 6) if timed else None)


def seconds_at(call: Call, words: Words) -> float:
    """For words in a timed turn. Without times of their own, a turn's words are spread evenly over it."""
    index, (at, _) = words.locate(call)
    turn = call.turns[index]
    start = turn.start or 0.0
    # A recording's clock is the call's only when the turns were made from it.
    heard = call.heard.word_starts if call.heard and call.heard.transcribed_by else ()
    own = turn.word_starts or (heard[index] if index < len(heard) else ())
    if (place := turn.text.count(" ", 0, at)) < len(own):
        return own[place]
    has_end = turn.end is not None and turn.end > start
    length = (turn.end or 0) - start if has_end else len(turn.text) * SECONDS_PER_CHARACTER[call.channel]
    # An estimate never passes a later turn's start, so that the times keep the order that the tests went by.
    later = [
        other.start - start
        for number, other in enumerate(call.turns)
        if other.start is not None and (other.start, number) > (start, index)
        if not has_end or other.speaker == turn.speaker
    ]
    return start + min([length, *later]) * at / len(turn.text)
