"""Makes a call from a draft: the steps that every format shares."""

import hashlib
import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from unicodedata import normalize

from evals.engine import tier1
from evals.engine.call import CLOCK_ERROR, Call, Note, Speaker, Turn, starts_late
from evals.engine.codes import note
from evals.engine.importers import limits
from evals.engine.importers.draft import EVENT, Draft, RawUtterance
from evals.engine.importers.ordering import in_order
from evals.engine.importers.results import Answers, Imported, Question
from evals.engine.importers.speakers import assign_roles, matching, serves
from evals.engine.importers.stamps import could_be_either_way, read_date
from evals.engine.importers.vocabulary import pattern, role_of
from evals.engine.takeover import takeover_at

BETWEEN_CALLS_SECONDS = 600
DATE_ORDERS = ("month-first", "day-first")
# An end reason can quote a provider's error, and that can quote a key or a signed address.
SECRET = re.compile(r"\w+://\S+|\b(?:sk|pk|key|xi)[-_]\S+|bearer \S+|\S*[^\W_]{20}\S*", re.IGNORECASE)
# One stray byte makes a UTF-8 file read as Windows-1252, and its accents then look like this.
DAMAGED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€")
HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def assemble(draft: Draft, file: str, answers: Answers) -> Imported:
    _check_size(draft)
    started_at, question = _started_at(draft, answers)
    # In our own shape every turn keeps its place, because findings give turns by number.
    if draft.format != "waitroom":
        spoken = [replace(said, text=said.text.strip()) for said in draft.utterances if said.text.strip()]
        draft = replace(draft, utterances=spoken)
        draft.utterances = in_order(draft, answers.order, started_at)
    roles = assign_roles(draft, answers)
    agents = [label for label in draft.labels if roles.get(label) == "agent"]
    if draft.roles and any(draft.roles.get(label) == "person" for label in agents):
        draft = _from_the_other_side(draft)
    turns, notes = _turns(draft, roles)
    ended_by, transfer_failed = _ending(draft, roles)
    if draft.date and not started_at:
        notes.append(note("date_unclear" if question else "date_not_read"))
    # Its id must not change when the doubt about its date is settled.
    when = draft.date if could_be_either_way(draft.date) else started_at
    logged = tier1.fields(draft.audit).get(tier1.STARTED) if isinstance(draft.audit, dict) else None
    call = Call(
        id=storable(draft.id or "").strip() or _content_id(draft, when),
        turns=turns,
        channel=draft.channel,
        recorded_by=draft.recorded_by,
        started_at=started_at or tier1.instant(logged),
        ended_by=ended_by,
        end_reason=storable(SECRET.sub("[removed]", (draft.end_reason or "")[:300])) or None,
        transfer_failed=transfer_failed,
        audit=storable(draft.audit),
        notes=(*draft.notes, *draft.settings, *notes, *_doubts(draft, roles, turns)),
    )
    label = storable(", ".join(agents))
    return Imported(call, file, draft.format, label, not (draft.id or when or logged), question)


def _check_size(draft: Draft) -> None:
    if len(draft.speech) > limits.TURNS_PER_CALL:
        raise ValueError(f"the call has more than {limits.TURNS_PER_CALL:,} turns, which is the limit")
    if sum(len(said.text) for said in draft.speech) > limits.CHARS_PER_CALL:
        raise ValueError(f"the call has more than {limits.CHARS_PER_CALL:,} characters, which is the limit")
    if len(draft.id or "") > limits.ID_CHARS:
        raise ValueError(f"the call's id has more than {limits.ID_CHARS} characters, which is the limit")


def _started_at(draft: Draft, answers: Answers) -> tuple[datetime | None, Question | None]:
    dated = [said.start for said in draft.utterances if said.start and said.start.date]
    first = min(dated).date if dated else ""
    # A header may give only the day, where the first stamp also gives the time.
    is_day_only = ":" not in draft.date and not draft.date[:10].isdecimal()
    dates = [first, draft.date] if is_day_only else [draft.date, first]
    draft.date = draft.date or first
    zone = UTC if draft.format == "waitroom" else answers.zone
    for date in filter(None, dates):
        orders = DATE_ORDERS[: 1 + could_be_either_way(date)]
        both = [read_date(date, zone, day_first=order == "day-first") for order in orders]
        both = [day for day in both if day and day <= datetime.now(UTC) + CLOCK_ERROR] or both[:1]
        if len(both) > 1 and not answers.dates:
            days = (f"{day.astimezone(zone):%B %-d, %Y}" if day else "" for day in both)
            return None, Question("dates", tuple(zip(DATE_ORDERS, days, strict=True)))
        if found := both[-1 if answers.dates == "day-first" else 0]:
            return found, None
    return None, None


def _turns(draft: Draft, roles: dict[str, Speaker]) -> tuple[tuple[Turn, ...], list[Note]]:
    said = [each for each in draft.utterances if each.label != EVENT]
    sides = [roles.get(each.label) for each in said]
    # A tester's label names the far end of the line, whoever comes to hold it.
    far_end = draft.recorded_by == "tester" and draft.roles is None
    taken = takeover_at([(side, each.text) for side, each in zip(sides, said, strict=True)], far_end=far_end)
    notes = [note("taken_over")] * ("agent" in sides[taken:])
    sides[taken:] = ["person" if side == "person" else "staff" for side in sides[taken:]]
    if draft.roles is None and 2 * sides.count(None) > len(sides):
        raise ValueError("no turns were recognised: most of the transcript has no speaker labels")
    notes += [note("speaker_unknown")] * (None in sides)
    return tuple(_turn(each, side, said) for each, side in zip(said, sides, strict=True) if side), notes


def _turn(said: RawUtterance, speaker: Speaker, others: list[RawUtterance]) -> Turn:
    start, end = (stamp.seconds if stamp else None for stamp in (said.start, said.end))
    # Each word's time matters only where someone talks over the turn.
    talked_over = len(said.word_starts) == len(said.text.split()) and any(
        other.start and other is not said and (start or 0) <= other.start.seconds < (end or 0)
        for other in others
    )
    words = tuple(stamp.seconds for stamp in said.word_starts) if talked_over else ()
    return Turn(
        speaker=speaker,
        text=storable(said.text),
        start=start,
        end=end,
        interrupted=said.interrupted,
        word_starts=words,
    )


def _ending(draft: Draft, roles: dict[str, Speaker]) -> tuple[Any, bool]:
    """Who ended the call and whether a transfer failed, from its events where the record does not say."""
    ended: str | None = None
    failed = just_tried = False
    spoke: set[str | None] = set()
    for said in draft.utterances:
        words = said.text.replace("_", " ")
        if said.label != EVENT:
            just_tried = False
            spoke.add(roles.get(said.label))
            # The agent went on talking with them, so that was not the end.
            if ended != "transfer" or (roles.get(said.label) == "agent" and "person" in spoke):
                ended = None
        elif (tries := bool(pattern("events", "transfer").search(said.text))) or just_tried:
            failed = bool(pattern("events", "failure").search(words))
            ended = None if failed else "transfer"
            just_tried = tries and not failed
            spoke.clear()
        elif pattern("events", "error").search(words):
            ended = "error"
        elif ended != "transfer" and (actor := pattern("events", "hang_up").search(words)):
            ended = _side_of(actor["before"] or actor["after"], draft, roles) or ended
    failed = failed if draft.transfer_failed is None else draft.transfer_failed
    # A platform's reason stands even where it does not say who hung up.
    return draft.ended_by or (None if draft.end_reason or (failed and ended == "transfer") else ended), failed


def _side_of(actor: str, draft: Draft, roles: dict[str, Speaker]) -> str | None:
    """ "Bot" may be the tester's Patient Bot, so a word that could be either side must match one label."""
    named = {roles.get(label) for label in matching(draft.labels, actor)}
    if len(named) == 1:
        return None if named == {"staff"} else named.pop()
    side = role_of(actor)
    return side if side in ("agent", "person") and not pattern("sides", "either").search(actor) else None


def _from_the_other_side(draft: Draft) -> Draft:
    """A tester's export is not the audited agent's log. Its tools and settings are the fake patient's."""
    ended_by = {"agent": "person", "person": "agent"}.get(draft.ended_by)
    said = [each for each in draft.utterances if each.label != EVENT]
    return replace(
        draft,
        utterances=said,
        roles=None,
        recorded_by="tester",
        ended_by=ended_by,
        transfer_failed=False,
        audit=None,
        settings=[],
    )


def _doubts(draft: Draft, roles: dict[str, Speaker], turns: tuple[Turn, ...]) -> list[Note]:
    doubts = {"damaged_text": any(DAMAGED.search(turn.text) for turn in turns)}
    if draft.format not in ("waitroom", "tier1"):
        serving = {label for label in draft.labels if serves(draft, label)}
        doubts |= {
            "no_transcript": not turns,
            "several_calls": draft.roles is None and any(map(_opens_anew, turns, turns[1:])),
            "starts_late": draft.channel == "voice" and starts_late(turns),
            "roles_may_be_swapped": "agent" not in map(roles.get, serving)
            and any(map(pattern("sides", "user").search, serving)),
        }
    return [note(code) for code, applies in doubts.items() if applies]


def _opens_anew(before: Turn, turn: Turn) -> bool:
    is_later = before.start is not None and (turn.start or 0) - before.start > BETWEEN_CALLS_SECONDS
    return is_later and turn.speaker == "agent" and bool(pattern("sides", "serving").search(turn.text[:300]))


def _content_id(draft: Draft, when: datetime | str | None) -> str:
    """From the words alone, so that saving a file in another editor does not make it another call."""
    speech = [
        (
            re.findall(r"\w+", normalize("NFKC", f"{said.label} {said.text}")),
            said.start and said.start.seconds,
        )
        for said in draft.speech
    ]
    content = [speech, when, draft.audit]
    digest = hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
    return f"{draft.format}-{digest[:16]}"


def storable(value: Any) -> Any:
    """JSON can spell a NUL or half an emoji, and neither a database nor a UTF-8 file can hold them."""
    if isinstance(value, str):
        return HALF_CHARACTER.sub("\ufffd", value.replace("\0", ""))
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    return [storable(item) for item in value] if isinstance(value, list) else value
