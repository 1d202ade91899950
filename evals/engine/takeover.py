"""Where a human took a call over, in a source that has no label for them."""

from evals.engine.importers.vocabulary import pattern


def takeover_at(said: list[tuple[str | None, str]], *, far_end: bool) -> int:
    """The first utterance after an announced transfer that is someone else's, or the number of utterances.

    With `far_end`, the agent's side is a whole end of the line, and a new voice there shows by its greeting.
    """
    announced = False
    for number, (side, text) in enumerate(said):
        text = text[:2000].replace("’", "'")
        is_new_voice = far_end and side == "agent" and pattern("takeover", "picks_up").search(text[:200])
        if announced and (side is None or (is_new_voice and not pattern("takeover", "machine").search(text))):
            return number
        if side == "agent":
            waits = announced and pattern("takeover", "waiting").search(text)
            announced = bool(waits or pattern("takeover", "announces").search(text))
    return len(said)
