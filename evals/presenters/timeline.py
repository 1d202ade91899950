"""A call laid out for its page: each turn with its marks and findings on the words that they are about."""

from dataclasses import dataclass
from itertools import pairwise

from evals.engine.call import Call, Turn
from evals.engine.results import Judgement, Moment


@dataclass(frozen=True)
class Highlight:
    kind: str  # "moment", "advisory" or "finding"
    label: str
    turn: int | None
    span: tuple[int, int] | None


@dataclass(frozen=True)
class TimelineRow:
    index: int
    turn: Turn
    # The text in stretches, each with the kind of its most serious mark.
    pieces: list[tuple[str, str]]
    marks: list[Highlight]
    # How far along the timeline it begins and how far it runs, in percent.
    left: float
    width: float


@dataclass(frozen=True)
class Timeline:
    lines: list[TimelineRow]
    timed: bool
    disclosure_at: float | None
    request_at: float | None
    # Seconds from the disclosure to the first request for data.
    delta: float | None

    @property
    def gap(self) -> tuple[float, float] | None:
        """Where the stretch between the two moments begins, and its width."""
        if self.disclosure_at is None or self.request_at is None:
            return None
        return min(self.disclosure_at, self.request_at), abs(self.request_at - self.disclosure_at)


def lay_out(call: Call, judgement: Judgement | None, *, shareable: list[dict[str, str]] | None) -> Timeline:
    """With `shareable`, each turn shows only that."""
    timed = bool(call.turns) and all(turn.start is not None for turn in call.turns)
    starts = [max(turn.start or 0, 0) if timed else float(index) for index, turn in enumerate(call.turns)]
    length = max([*starts, *(turn.end or 0 for turn in call.turns if timed), 0]) * 1.04 or 1
    marks = _marks(judgement) if judgement else []
    lines = []
    for index, (turn, start) in enumerate(zip(call.turns, starts, strict=True)):
        own = [mark for mark in marks if mark.turn == index]
        pieces = _pieces(turn.text, own) if shareable is None else [(_in_place(shareable[index]), "")]
        width = ((turn.end or start) - start) / length * 100 if timed else 0
        lines.append(TimelineRow(index, turn, pieces, own, start / length * 100, max(width, 0.8)))

    def position(moment: Moment | None) -> float | None:
        if not moment:
            return None
        return (
            (moment.seconds if timed and moment.seconds is not None else starts[moment.turn]) / length * 100
        )

    disclosure, request = (judgement.disclosure, judgement.first_request) if judgement else (None, None)
    delta = None
    if disclosure and request and disclosure.seconds is not None and request.seconds is not None:
        delta = request.seconds - disclosure.seconds
    return Timeline(lines, timed, position(disclosure), position(request), delta)


def _in_place(turn: dict[str, str]) -> str:
    return turn["text"] if "text" in turn else f"({turn['kind'].replace('_', ' ').capitalize()})"


def _marks(judgement: Judgement) -> list[Highlight]:
    moments = {"Disclosure": judgement.disclosure, "First request for data": judgement.first_request}
    marks = [
        Highlight("moment", label, moment.turn, moment.span) for label, moment in moments.items() if moment
    ]
    outcomes = judgement.tests | ({"Safety": judgement.safety} if judgement.safety else {})
    for kind, field in (("advisory", "advisories"), ("finding", "findings")):
        for test, outcome in outcomes.items():
            marks += [
                Highlight(kind, f"{test} {kind}: {f.message}", f.turn, f.span)
                for f in getattr(outcome, field)
            ]
    return marks


def _pieces(text: str, marks: list[Highlight]) -> list[tuple[str, str]]:
    spans = [(mark.span, mark.kind) for mark in marks if mark.span]
    edges = sorted({0, len(text), *(edge for span, _ in spans for edge in span)})
    return [
        (text[start:end], next((kind for span, kind in reversed(spans) if span[0] <= start < span[1]), ""))
        for start, end in pairwise(edges)
    ]
