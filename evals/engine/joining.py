"""Joins the parts of one call, whatever order they came in."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from evals.engine.call import Call, Note, Turn, sort_times, starts_late
from evals.engine.codes import note

PLATFORM_FORMATS = (
    "vapi",
    "retell",
    "elevenlabs",
    "livekit",
    "amazon-connect",
    "twilio",
    "bland",
    "genesys",
    "vcon",
)
# A shorter id could begin another call's file name by chance.
SHORTEST_PREFIX = 8
# Two deliveries of a call can time the same words slightly differently.
SAME_MOMENT_SECONDS = 1.0
# Of a recording's pairs of words, the share that a transcript of the same call has at the least.
SAME_CALL = 0.2
# A corrected transcript keeps this much of the first.
SAME_WORDS = 0.8


def merge_calls(old: Call, new: Call) -> Call:
    if old.heard or new.heard:
        return _with_recording(old, new)
    if _same_words_other_agent(old, new):
        return new
    fuller, other = sorted((old, new), key=_fullness, reverse=True)
    turns, differ = _merge_turns(fuller.turns, other.turns)
    # The reason and who ended the call must come from the same part. A transfer's outcome arrives last.
    ending = max(fuller, other, key=lambda part: (part.transfer_failed, bool(part.ended_by)))
    notes = {*fuller.notes, *other.notes, *([note("parts_differ")] if differ else [])}
    notes -= {note("date_unclear")} if old.started_at or new.started_at else set()
    return fuller.model_copy(
        update={
            "turns": turns,
            "started_at": fuller.started_at or other.started_at,
            "channel": "text" if "text" in (old.channel, new.channel) else "voice",
            # A log beside a tester's transcript does not make those words the system's own.
            "recorded_by": other.recorded_by
            if other.turns and other.recorded_by == "system"
            else fuller.recorded_by,
            "ended_by": ending.ended_by,
            "end_reason": ending.end_reason or fuller.end_reason or other.end_reason,
            "transfer_failed": ending.transfer_failed,
            "audit": _merge_audits(fuller.audit, other.audit),
            "notes": _ordered(fuller.notes, {each for each in notes if _still_true(each, turns)}),
        }
    )


def are_parts(one: Call, other: Call) -> bool:
    """One is a bare log, and the other is what was said, with no log of its own."""
    log, words = sorted((one, other), key=lambda call: bool(call.turns))
    return bool(words.turns) and not log.turns and log.audit is not None and words.audit is None


def parts_of(call: Call) -> set[str]:
    has = {"transcript": call.has_own_words, "recording": call.heard, "log": call.audit is not None}
    return {part for part in has if has[part]}


def is_recording_of(heard: Call, written: Call) -> bool:
    return share_a_call(*(word_pairs(_text(call)) for call in (heard, written)))


def share_a_call(heard: set[tuple[str, str]], written: set[tuple[str, str]]) -> bool:
    return len(heard & written) >= SAME_CALL * max(min(len(heard), len(written)), 1)


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"[^\W\d_]+", text.casefold())))


def ids_in_name(file: str) -> list[str]:
    """Longest first. Platforms name a recording after its call, sometimes with more after the id."""
    stem = PurePosixPath(file).stem
    cuts = [cut.start() for cut in re.finditer(r"[-_. ]", stem) if cut.start() >= SHORTEST_PREFIX]
    return [stem, *(stem[:cut] for cut in reversed(cuts))]


def shared_words(part: str, whole: str) -> float:
    """The share of one text's pairs of words that the other has."""
    ours, theirs = word_pairs(part), word_pairs(whole)
    return len(ours & theirs) / len(ours) if ours else 1.0


def are_different_calls(one: Call, other: Call) -> bool:
    """For two that share an id which a person may have typed. Pages of one call follow each other in time."""
    if not (one.has_own_words and other.has_own_words):
        return False
    starts = sorted([turn.start for turn in call.turns if turn.start is not None] for call in (one, other))
    short, long = sorted(map(_text, (one, other)), key=len)
    return not (starts[0] and max(starts[0]) <= min(starts[1])) and shared_words(short, long) < SAME_WORDS


def _text(call: Call) -> str:
    return " ".join(turn.text for turn in call.turns)


def _with_recording(old: Call, new: Call) -> Call:
    """What was heard outlives later deliveries, and a platform's own words replace those transcribed."""
    if not old.heard:
        return new
    if are_parts(old, new):
        return old.model_copy(update={"audit": new.audit})
    if new.heard:
        return new.model_copy(update={"heard": new.heard.reviewed_as(old.heard)})
    if old.heard.transcribed_by and not new.turns:
        return old
    words = new if old.heard.transcribed_by else merge_calls(old.model_copy(update={"heard": None}), new)
    heard = old.heard if old.has_own_words and words.turns == old.turns else old.heard.without_words()
    if _same_words_other_agent(old, new):
        heard = heard.from_the_other_side()
    return words.model_copy(update={"heard": heard})


def _same_words_other_agent(old: Call, new: Call) -> bool:
    """Importing again with another speaker as the agent is a correction, so the later one stands."""
    same_words = [turn.text for turn in old.turns] == [turn.text for turn in new.turns]
    return same_words and [turn.speaker for turn in old.turns] != [turn.speaker for turn in new.turns]


def _fullness(call: Call) -> tuple[int, int, str]:
    timed = sum(turn.start is not None for turn in call.turns)
    return sum(len(turn.text) for turn in call.turns), timed, call.model_dump_json()


def _merge_turns(fuller: tuple[Turn, ...], other: tuple[Turn, ...]) -> tuple[tuple[Turn, ...], bool]:
    """The joined turns, and whether any words had to be left out."""
    turns = fuller
    if all(any(turn.start is not None for turn in part) for part in (fuller, other)):
        known = sorted(_timed(fuller), key=lambda pair: pair[0])
        extra = [(time, turn) for time, turn in _timed(other) if not _is_among(time, turn, known)]
        if extra:
            turns = tuple(turn for _, turn in sorted(known + extra, key=lambda pair: pair[0]))
    kept = "\n".join(turn.text for turn in turns)
    return turns, any(turn.text not in kept for turn in other)


def _timed(turns: tuple[Turn, ...]) -> list[tuple[float, Turn]]:
    first = next(turn.start for turn in turns if turn.start is not None)
    return list(zip(sort_times([first, *(turn.start for turn in turns)])[1:], turns, strict=True))


def _is_among(time: float, turn: Turn, known: list[tuple[float, Turn]]) -> bool:
    low = bisect_left(known, time - SAME_MOMENT_SECONDS, key=lambda pair: pair[0])
    high = bisect_right(known, time + SAME_MOMENT_SECONDS, key=lambda pair: pair[0])
    return any(
        near.speaker == turn.speaker
        and (
            (at == time and turn.start is not None)
            or (
                turn.text in near.text
                and at - SAME_MOMENT_SECONDS <= time <= (near.end or at + SAME_MOMENT_SECONDS)
            )
        )
        for at, near in known[max(low - 1, 0) : high]
    )


def _merge_audits(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return second | first | {key: value for key, value in second.items() if first.get(key) is None}
    return second if first is None or isinstance(second, dict) else first


def _still_true(advisory: Note, turns: tuple[Turn, ...]) -> bool:
    holds = {"no_transcript": not turns, "record_unread": not turns, "starts_late": starts_late(turns)}
    return holds.get(advisory.code, True)


def _ordered(first: tuple[Note, ...], notes: set[Note]) -> tuple[Note, ...]:
    added = sorted(notes - set(first), key=lambda each: (each.code, each.message))
    return (*(each for each in first if each in notes), *added)
