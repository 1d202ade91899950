"""Tells from their values which of a table's columns are the speaker, the words and the times.

A column's name is only a hint, and settles what the values leave open.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from evals.engine.importers.fields import Fields
from evals.engine.importers.stamps import read_stamp
from evals.engine.importers.vocabulary import is_named, role_of

MOST_SPEAKERS = 12
LONGEST_LABEL = 60


@dataclass(frozen=True)
class Columns:
    speaker: str
    # An event log may keep each side's words under a different key, so the first that a row has is read.
    texts: tuple[str, ...]
    # Each may be several names between spaces, of which the first that a row has is read.
    start: str = ""
    end: str = ""
    duration: str = ""
    sure_of_times: bool = True
    duration_unit: float | None = None


def find_columns(rows: list[Fields]) -> Columns | None:
    """None if these rows are not a conversation."""
    texts = _texts(_by_column(rows))
    spoken = [row for row in rows if any(row.get(name) for name in texts)]
    table = {name: values for name, values in _by_column(spoken).items() if name not in texts}
    if not (speaker := _speaker(table, len(spoken))):
        return None
    del table[speaker]
    return Columns(speaker, texts, *_times(table, len(spoken)))


def _by_column(rows: list[Fields]) -> dict[str, list[Any]]:
    table = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            if type(value) in (str, int, float) and value != "":
                table[name].append(value)
    return table


def _texts(table: dict[str, list[Any]]) -> tuple[str, ...]:
    words = {
        name: sum(len(value.split()) for value in values if _may_be_said(value))
        for name, values in table.items()
        if not is_named("not_speech", name)
    }
    ranked = sorted(filter(words.__getitem__, words), key=words.__getitem__, reverse=True)
    if named := [name for name in ranked if is_named("text", name)]:
        return tuple(sorted(named, key=lambda name: is_named("words", name)))
    prose = [name for name in ranked if words[name] >= 2.5 * len(table[name])]
    if len(prose) > 1 and words[prose[1]] > words[prose[0]] / 2 and _speaker(table, 1):
        raise ValueError(
            f'either "{prose[0]}" or "{prose[1]}" could hold what was said. Rename one to "text"'
        )
    return tuple(prose[:1])


def _may_be_said(value: Any) -> bool:
    """A time is not, and nor is an event's name, such as "agent_transcript"."""
    return isinstance(value, str) and not read_stamp(value) and not (value.isidentifier() and "_" in value)


def _speaker(table: dict[str, list[Any]], count: int) -> str:
    ranks = {}
    for name, values in table.items():
        labels = set(map(str, values))
        if len(labels) > MOST_SPEAKERS + 8 * is_named("kind", name) or max(map(len, labels)) > LONGEST_LABEL:
            continue
        sides = len({role_of(label) for label in labels} & {"agent", "person"})
        # With no name and no role to go by, it must at least take turns.
        takes_turns = 1 < len(labels) < min(count, 5) and sum(a != b for a, b in pairwise(values)) > 1
        named = is_named("speaker", name)
        if named or sides == 2 or (takes_turns and len(values) == count and not is_named("measure", name)):
            several = len(labels) > 1
            ranks[name] = (several, sides == 2, named and 2 * len(values) >= count, sides, len(values))
    return max(ranks, key=ranks.__getitem__, default="")


def _times(table: dict[str, list[Any]], count: int) -> tuple[str, str, str, bool]:
    stamps = {name: list(filter(None, map(read_stamp, values))) for name, values in table.items()}
    times = {name: [s.seconds for s in found] for name, found in stamps.items() if 2 * len(found) >= count}
    duration = next((name for name in times if is_named("duration", name)), "")
    times = {name: values for name, values in times.items() if not is_named("measure", name)}
    ends = [name for name in times if is_named("end", name)]
    starts = [name for name in times if name not in ends and is_named("start", name)]
    if starts:
        start = max(starts, key=lambda name: (len(set(times[name])) > 1, not is_named("loose_time", name)))
        same_kind = (name for name in ends if stamps[name][0].kind == stamps[start][0].kind)
        return start, next(same_kind, ""), duration, True
    steady = [name for name, values in times.items() if len(values) == count and _is_steady(values)]
    if not steady:
        return "", "", "", True
    start = min(steady, key=lambda name: (_counts(times[name]), sum(times[name])))
    after = (
        name
        for name, values in times.items()
        if len(values) == count and all(0 < b - a < 1e5 for a, b in zip(times[start], values, strict=True))
    )
    is_number = stamps[start][0].kind == "number"
    if _counts(times[start]) and is_number and times[start][0] < times[start][-1]:
        return "", "", "", True
    return start, next(after, ""), duration, not is_number or is_named("index", start)


def _is_steady(values: list[float]) -> bool:
    return len(set(values)) > 1 and max(values) > 1 and values in (sorted(values), sorted(values)[::-1])


def _counts(values: list[float]) -> bool:
    return all(abs(b - a) in (0, 1) for a, b in pairwise(values))
