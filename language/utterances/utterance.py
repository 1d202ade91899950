"""An utterance with its marks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from language.utterances.acts import Act, Mark
from language.utterances.preprocess import Reading
from language.utterances.tokens import STOPS


@dataclass(frozen=True)
class Utterance:
    reading: Reading
    marks: tuple[Mark, ...]

    @classmethod
    def of(cls, reading: Reading, marks: Iterable[Mark]) -> Self:
        """Puts the marks in order, and joins those of one act that overlap."""
        joined: list[Mark] = []
        latest: dict[tuple[Act, bool], int] = {}
        for mark in sorted(marks):
            at = latest.get((mark.act, mark.sure))
            if at is not None and mark.start < joined[at].end:
                joined[at] = replace(joined[at], end=max(mark.end, joined[at].end))
            else:
                latest[mark.act, mark.sure] = len(joined)
                joined.append(mark)
        return cls(reading, tuple(joined))

    @property
    def has_speech(self) -> bool:
        return bool(self.reading.fillers) or any(token.word not in STOPS for token in self.reading.tokens)

    def first(self, *acts: Act) -> Mark | None:
        """The first sure mark of any of these acts."""
        return next((mark for mark in self.marks if mark.sure and mark.act in acts), None)

    def doubt(self, *acts: Act) -> Mark | None:
        """An unsure mark of these acts, when there is no sure one."""
        return None if self.first(*acts) else next((mark for mark in self.marks if mark.act in acts), None)
