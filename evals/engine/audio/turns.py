"""Puts timed words into turns: new ones, or those of the call's own transcript."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, pairwise

import numpy as np

from evals.engine.audio.phrases import MISHEARINGS, SENTENCE_END
from evals.engine.audio.transcription import Word
from evals.engine.call import Turn

PAUSE_SECONDS = 1.5


@dataclass
class Said:
    label: str
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def in_turns(voices: dict[str, list[Word]]) -> list[Said]:
    """Sentences stay whole, in the order in which they began, even when the other side talks over them."""
    sentences = [Said(label, words) for label, said in voices.items() for words in _sentences(said)]
    turns: list[Said] = []
    for sentence in sorted(sentences, key=lambda each: each.words[0].start):
        last = turns[-1] if turns else None
        if last and last.label == sentence.label and not _pause(last.words[-1], sentence.words[0]):
            last.words += sentence.words
        else:
            turns.append(sentence)
    return [Said(turn.label, _corrected(turn.words)) for turn in turns]


def _pause(before: Word, after: Word) -> bool:
    return after.start - before.end > PAUSE_SECONDS


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    first = 0
    for index, (before, after) in enumerate(pairwise(words), 1):
        if SENTENCE_END.search(before.text) or _pause(before, after):
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def _corrected(words: list[Word]) -> list[Word]:
    for meant, misheard in MISHEARINGS.items():
        text = " ".join(word.text for word in words)
        for found in reversed(list(misheard.finditer(text))):
            first = text.count(" ", 0, found.start())
            last = text.count(" ", 0, found.end())
            old = words[first : last + 1]
            new = misheard.sub(meant, " ".join(word.text for word in old)).split()
            timed = [old[min(place, len(old) - 1)] for place in range(len(new))]
            corrected = [Word(piece, word.start, word.end) for piece, word in zip(new, timed, strict=True)]
            words = [*words[:first], *corrected, *words[last + 1 :]]
    return words


def align(turns: tuple[Turn, ...], agent: list[Word], others: list[Word]) -> tuple[tuple[float, ...], ...]:
    """For each turn, when each of its space-separated words begins. Empty for a turn that was not heard."""
    starts: dict[int, tuple[float, ...]] = {}
    for is_agent, heard in ((True, agent), (False, others)):
        own = {
            n: turn.text.split(" ") for n, turn in enumerate(turns) if (turn.speaker == "agent") == is_agent
        }
        times = iter(_times([word for words in own.values() for word in words], heard))
        starts |= {n: _filled(list(islice(times, len(words)))) for n, words in own.items()}
    return tuple(starts[n] for n in range(len(turns)))


def _times(written: list[str], heard: list[Word]) -> list[float | None]:
    times: list[float | None] = [None] * len(written)
    matcher = SequenceMatcher(None, list(map(_plain, written)), [_plain(word.text) for word in heard])
    for there, here, count in matcher.get_matching_blocks():
        times[there : there + count] = [word.start for word in heard[here : here + count]]
    return times


def _filled(times: list[float | None]) -> tuple[float, ...]:
    known = {place: time for place, time in enumerate(times) if time is not None}
    return tuple(np.interp(range(len(times)), [*known], [*known.values()]).round(2).tolist()) if known else ()


def _plain(word: str) -> str:
    return re.sub(r"\W", "", word.casefold())
