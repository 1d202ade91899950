"""Makes a call from a draft: the steps that every format shares."""

import hashlib
import json
import re
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Any
from unicodedata import normalize

from evals.engine.call import Call, Note, Speaker, Turn
from evals.engine.importers import limits
from evals.engine.importers.draft import Draft
from evals.engine.importers.results import Imported
from evals.engine.importers.speakers import assign_roles, serves
from evals.engine.importers.vocabulary import note, pattern, role_of

LATE_SECONDS = 10
# An end reason can quote a provider's error, and that can quote a key or a signed address.
SECRET = re.compile(r"\w+://\S+|\b(?:sk|pk|key|xi)[-_]\S+|bearer \S+|\S*[^\W_]{20}\S*", re.IGNORECASE)
# One stray byte makes a UTF-8 file read as Windows-1252, and its accents then look like this.
DAMAGED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€")
HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def assemble(draft: Draft, file: str, agent: str | None) -> Imported:
    _check_size(draft)
    # In our own shape every turn keeps its place, because findings give turns by number.
    if draft.format != "waitroom":
        spoken = [replace(said, text=said.text.strip()) for said in draft.utterances if said.text.strip()]
        draft = replace(draft, utterances=spoken)
    roles = assign_roles(draft, agent)
    if draft.roles and any(draft.roles[label] == "person" for label in _agents(roles)):
        draft = _from_the_other_side(draft)
    turns = tuple(
        Turn(
            speaker=roles[u.label],
            text=_storable(u.text),
            start=u.start,
            end=u.end,
            interrupted=u.interrupted,
        )
        for u in draft.utterances
    )
    call = Call(
        id=_storable(draft.id or "").strip() or _content_id(draft),
        turns=turns,
        channel=draft.channel,
        recorded_by=draft.recorded_by,
        started_at=_in_utc(draft.started_at),
        ended_by=draft.ended_by,
        end_reason=_storable(SECRET.sub("[removed]", (draft.end_reason or "")[:300])) or None,
        transfer_failed=draft.transfer_failed,
        audit=_storable(draft.audit),
        notes=(*draft.notes, *draft.settings, *_doubts(draft, roles, turns)),
    )
    speaking = [label for label in _agents(roles) if any(said.label == label for said in draft.utterances)]
    label = _storable(", ".join(speaking or _agents(roles)[:1]))
    return Imported(call, file, draft.format, label, is_anonymous=not (draft.id or draft.started_at))


def starts_late(turns: tuple[Turn, ...]) -> bool:
    texts = [turn.text for turn in turns if turn.speaker == "agent" and turn.text]
    if not texts:
        return False
    start = next(turn.start for turn in turns if turn.speaker == "agent")
    mid_sentence = texts[0][0].islower() and texts[1:] != [] and all(text[0].isupper() for text in texts[1:])
    return (start or 0) > LATE_SECONDS or mid_sentence or texts[0].startswith(("...", "…"))


def _agents(roles: dict[str, Speaker]) -> list[str]:
    return [label for label, role in roles.items() if role == "agent"]


def _check_size(draft: Draft) -> None:
    if len(draft.utterances) > limits.TURNS_PER_CALL:
        raise ValueError(f"the call has more than {limits.TURNS_PER_CALL:,} turns, which is the limit")
    if sum(len(said.text) for said in draft.utterances) > limits.CHARS_PER_CALL:
        raise ValueError(f"the call has more than {limits.CHARS_PER_CALL:,} characters, which is the limit")
    if len(draft.id or "") > limits.ID_CHARS:
        raise ValueError(f"the call's id has more than {limits.ID_CHARS} characters, which is the limit")


def _from_the_other_side(draft: Draft) -> Draft:
    """A tester's export is not the audited agent's own log, and its settings are the fake patient's."""
    ended_by = {"agent": "person", "person": "agent"}.get(draft.ended_by)
    return replace(
        draft, recorded_by="tester", ended_by=ended_by, transfer_failed=False, audit=None, settings=[]
    )


def _doubts(draft: Draft, roles: dict[str, Speaker], turns: tuple[Turn, ...]) -> list[Note]:
    doubts = {"damaged_text": any(DAMAGED.search(turn.text) for turn in turns)}
    if draft.format not in ("waitroom", "tier1"):
        users = [
            label for label in roles if roles[label] == "person" and pattern("sides", "user").search(label)
        ]
        doubts |= {
            "no_transcript": not turns,
            "starts_late": draft.channel == "voice" and starts_late(turns),
            "roles_may_be_swapped": any(serves(draft, label) for label in users)
            and not any(serves(draft, label) for label in _agents(roles)),
            "speaker_not_judged": draft.roles is None
            and any(role == "staff" and role_of(label) in (None, "agent") for label, role in roles.items()),
        }
    return [note(code) for code, applies in doubts.items() if applies]


def _in_utc(time: datetime | None) -> datetime | None:
    if time is None:
        return None
    if time.year in (MINYEAR, MAXYEAR):
        raise ValueError(f"the call's start time is in the year {time.year}")
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def _content_id(draft: Draft) -> str:
    """From the words alone, so that saving a file in another editor does not make it another call."""
    speech = [
        (re.findall(r"\w+", normalize("NFKC", f"{said.label} {said.text}")), said.start)
        for said in draft.utterances
    ]
    content = [speech, _in_utc(draft.started_at), draft.audit]
    digest = hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
    return f"{draft.format}-{digest[:16]}"


def _storable(value: Any) -> Any:
    """JSON can spell a NUL or half an emoji, and neither a database nor a UTF-8 file can hold them."""
    if isinstance(value, str):
        return HALF_CHARACTER.sub("\ufffd", value.replace("\0", ""))
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    return [_storable(item) for item in value] if isinstance(value, list) else value
