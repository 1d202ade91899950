"""Joins the parts of one call, whatever order they came in."""

from bisect import bisect_left, bisect_right
from typing import Any

from evals.engine.call import Call, Note, Turn
from evals.engine.importers.assembly import starts_late
from evals.engine.importers.draft import sort_times
from evals.engine.importers.vocabulary import note

# Two deliveries of a call can time the same words slightly differently.
SAME_MOMENT_SECONDS = 1.0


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
    return fuller.model_copy(
        update={
            "turns": turns,
            "started_at": fuller.started_at or other.started_at,
            "channel": "text" if "text" in (old.channel, new.channel) else "voice",
            "recorded_by": "system" if "system" in (old.recorded_by, new.recorded_by) else "tester",
            "ended_by": ending.ended_by,
            "end_reason": ending.end_reason or fuller.end_reason or other.end_reason,
            "transfer_failed": ending.transfer_failed,
            "audit": _merge_audits(fuller.audit, other.audit),
            "notes": _ordered(fuller.notes, {each for each in notes if _still_true(each, turns)}),
        }
    )


def _with_recording(old: Call, new: Call) -> Call:
    """What was heard outlives later deliveries, and a platform's own words replace those transcribed."""
    if not old.heard:
        return new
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
    return {"no_transcript": not turns, "starts_late": starts_late(turns)}.get(advisory.code, True)


def _ordered(first: tuple[Note, ...], notes: set[Note]) -> tuple[Note, ...]:
    added = sorted(notes - set(first), key=lambda each: (each.code, each.message))
    return (*(each for each in first if each in notes), *added)
