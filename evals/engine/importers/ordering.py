"""Puts a draft's utterances in the order in which they were said, timed in seconds from the call's start."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from evals.engine.call import sort_times
from evals.engine.importers.draft import EVENT, Draft, RawUtterance
from evals.engine.importers.results import Question, Unclear
from evals.engine.importers.stamps import Stamp
from evals.engine.importers.vocabulary import pattern

ORDERS = ("oldest-first", "newest-first")
# Nobody waits this long to speak, so a first stamp past it is the time of day.
LATEST_FIRST_WORD = 600
HALF_DAY = 43_200
# A bare number is seconds, milliseconds, microseconds, ticks or nanoseconds: the first at which people
# are not this slow.
UNITS = (1, 1e-3, 1e-6, 1e-7, 1e-9)
MOST_SECONDS_A_WORD = 40
LEAST_SECONDS_A_WORD = 0.1


def in_order(draft: Draft, order: str, began: datetime | None) -> list[RawUtterance]:
    seconds = _scale(draft, began)

    def timed(stamp: Stamp | None) -> Stamp | None:
        at = seconds(stamp) if stamp else None
        return None if at is None else Stamp(round(at, 3), "elapsed")

    said = [replace(u, start=timed(u.start), end=timed(u.end)) for u in draft.utterances]
    for each in said:
        each.word_starts = tuple(filter(None, map(timed, each.word_starts)))
    steps = [b - a for a, b in pairwise(u.start.seconds for u in said if u.start and u.label != EVENT)]
    falls = sum(step < 0 for step in steps) > sum(step > 0 for step in steps)
    reads_backwards = _reads_backwards(draft.speech)
    if (falls and not draft.sure_of_times and not reads_backwards) or (reads_backwards and not any(steps)):
        falls = _answered(draft, order) == "newest-first"
        said = [replace(u, start=None, end=None) for u in said]
    if falls:
        # What the header says of the ending was added last, and stays last.
        last = max(number for number, u in enumerate(said) if u.start or u.label != EVENT)
        said = [*said[last::-1], *said[last + 1 :]]
    times = sort_times(u.start.seconds if u.start else None for u in said)
    return [u for _, u in sorted(zip(times, said, strict=True), key=lambda pair: pair[0])]


def _scale(draft: Draft, began: datetime | None) -> Callable[[Stamp], float | None]:
    stamps = [said.start for said in draft.speech if said.start]
    if not stamps:
        return lambda stamp: None
    kind = stamps[0].kind
    least = min(stamp.seconds for stamp in stamps if stamp.kind == kind)
    if kind == "instant":
        least = min(
            u.start.seconds
            for u in draft.utterances
            if u.start and u.start.kind == kind and u.start.seconds > least - LATEST_FIRST_WORD
        )
        origin = began.timestamp() if began and 0 <= least - began.timestamp() < LATEST_FIRST_WORD else least
        return lambda stamp: stamp.seconds - origin if stamp.kind == kind else None
    if kind == "pair" and least >= LATEST_FIRST_WORD / 2:
        # Whole minutes are too coarse to time a call by, but they still show a list that runs backwards.
        return lambda stamp: stamp.seconds - least if stamps[0] > stamps[-1] else None
    if kind == "clock" and max(stamps[0].seconds, stamps[-1].seconds) >= 3600:
        # 1:00 follows 12:59, and 00:00 follows 23:59.
        def since_first(stamp: Stamp) -> float:
            return (stamp.seconds - stamps[0].seconds + HALF_DAY / 2) % HALF_DAY - HALF_DAY / 2

        least = min(map(since_first, stamps))
        return lambda stamp: since_first(stamp) - least if stamp.kind == kind else None
    latest = max(stamp.seconds for said in draft.speech for stamp in (said.start, said.end) if stamp)
    words = sum(len(said.text.split()) for said in draft.speech)
    unit = next((unit for unit in UNITS if (latest - least) * unit <= MOST_SECONDS_A_WORD * words), 1)
    # Figures that go up and down, and leave no time for the words, are latencies.
    is_shuffled = stamps not in (sorted(stamps), sorted(stamps, reverse=True))
    if is_shuffled and (latest - least) * (unit if kind == "number" else 1) < LEAST_SECONDS_A_WORD * words:
        return lambda stamp: None
    return lambda s: None if s.kind == "instant" else s.seconds * (unit if s.kind == "number" else 1)


def _reads_backwards(speech: list[RawUtterance]) -> bool:
    """It opens with its only goodbye. Or the greeting comes last, and nothing before it is one."""
    leaves = [bool(pattern("sides", "goodbye").search(said.text[-300:])) for said in speech]
    if len(speech) > 2 and leaves[0] and not any(leaves[2:]):
        return True
    greets = [bool(pattern("sides", "greeting").search(said.text[:300].replace("’", "'"))) for said in speech]
    if len(speech) < 2 or not any(greets[-2:]) or any(greets[:-2]) or greets[0]:
        return False
    return not pattern("sides", "parting").search(speech[greets.index(True)].text)


def _answered(draft: Draft, order: str) -> str:
    if order:
        return order
    options = ((ORDERS[0], draft.speech[0].text), (ORDERS[1], draft.speech[-1].text))
    advice = f"Say which with --order {' or --order '.join(ORDERS)}"
    raise Unclear(
        "cannot tell whether the turns are listed oldest or newest first", Question("order", options, advice)
    )
