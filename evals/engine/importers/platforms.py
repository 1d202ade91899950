"""Reads a platform's record as platforms.toml describes it, with the few steps that a table cannot hold."""

import re
from base64 import urlsafe_b64decode
from itertools import groupby
from typing import Any

from evals.engine.codes import note
from evals.engine.importers import text
from evals.engine.importers.columns import Columns
from evals.engine.importers.draft import Draft
from evals.engine.importers.fields import Fields, flatten, list_of, text_of, values_named
from evals.engine.importers.rows import utterances
from evals.engine.importers.stamps import read_stamp
from language.files import read_data

SPECS: dict[str, Any] = read_data("evals/engine/importers/platforms.toml")
UNFINISHED = re.compile("scheduled|queued|ringing|in-progress|forwarding|registered|ongoing|initiated")


def read(item: dict[str, Any], fields: Fields) -> list[Draft] | None:
    """None if it is no platform's. Empty if it is an event about something other than a finished call."""
    for name, spec in SPECS.items():
        if "event" in spec and (found := read_event(name, item, fields)) is not None:
            return found
    for name, spec in SPECS.items():
        if any(all(_found(fields, key) for key in mark.split("+")) for mark in spec["marks"].split()):
            return [read_record(name, item, fields)]
    return None


def read_bare_list(rows: list[Any]) -> list[Draft]:
    """A record's utterances, saved without the record."""
    records = ({key: rows} for key in ("sentences", "items", "messages"))
    found = [draft for record in records for draft in read(record, record) or ()]
    return [draft for draft in found if draft.speech][:1]


def read_event(name: str, item: dict[str, Any], fields: Fields) -> list[Draft] | None:
    event = SPECS[name]["event"]
    kind = text_of(fields, event["kind"])
    record = next((item[key] for key in event["record"].split() if isinstance(item.get(key), dict)), None)
    if record is None or not re.fullmatch(event["is"], kind):
        return None
    is_early = kind == "transfer_ended" and not record.get("disconnection_reason")
    if is_early or not re.fullmatch(event["finished"], kind):
        return []
    return [read_record(name, record, flatten(record) | {"call_status": None})]


def read_record(name: str, item: dict[str, Any], fields: Fields) -> Draft:
    spec = SPECS[name]
    call_id, date, reason = (_text(fields, spec.get(fact, "")) for fact in ("id", "date", "reason"))
    status = text_of(fields, "status", "call_status", "chat_status")
    if UNFINISHED.fullmatch(status) and reason in ("", status):
        raise ValueError(f"the call had not ended when it was exported (it was {status}). Export it again")
    flags = {means for key, means in spec.get("flags", {}).items() if any(_found(fields, key))}
    endings = [who for who, rule in spec.get("endings", {}).items() if re.search(rule, reason, re.I)]
    draft = Draft(name, [], call_id, spec.get("roles"), recorded_by="system", date=date, end_reason=reason)
    draft.ended_by = (
        "error" if status == "failed" else [*sorted(flags - {"text", "paged"}), *endings, None][0]
    )
    draft.channel = "text" if "text" in flags else "voice"
    draft.notes = [note("paged_export")] * ("paged" in flags)
    if draft.ended_by == "transfer" or re.search(spec.get("failed_transfer", "(?!)"), reason):
        draft.transfer_failed = draft.ended_by != "transfer"
    for setting, (rule, code) in spec.get("settings", {}).items():
        if any(value and re.search(rule, str(value)) for value in values_named(item, setting)):
            draft.settings.append(note(code))
    rows = _rows(fields, spec["rows"])
    STEPS.get(name, lambda *_: None)(draft, rows, fields)
    draft.utterances = utterances(rows, Columns(**spec["columns"]), draft.roles or ())
    if not draft.speech:
        whole = [each for _, each in text.read(_text(fields, spec.get("string", "")), None)]
        draft.utterances = [said for each in whole if isinstance(each, Draft) for said in each.utterances]
        for said in draft.speech:
            said.label = said.label.lower().replace(" ", "_")
    return draft


def _found(fields: Fields, key: str) -> list[Any]:
    name, _, inner = key.partition("/")
    rows = (
        [flatten(row) | row for row in list_of(fields, name) if isinstance(row, dict)] if inner else [fields]
    )
    return [row[inner or name] for row in rows if (inner or name) in row]


def _text(fields: Fields, keys: str) -> str:
    values = (value for key in keys.split() for value in reversed(_found(fields, key)))
    return next((str(value) for value in values if value and type(value) in (str, int, float)), "")


def _rows(fields: Fields, keys: str) -> list[Fields]:
    for key in keys.split():
        name, _, inner = key.partition("/")
        found = values_named(list_of(fields, name), inner) if inner else [fields.get(name)]
        rows = [row for each in found for row in (each if isinstance(each, list) else [each])]
        if rows := [flatten(row) for row in rows if isinstance(row, dict)]:
            return rows
    return []


def _vapi(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    if status := _text(fields, "artifact.transfers/status"):
        draft.transfer_failed = status in ("no-answer", "busy", "voicemail", "failed", "cancelled")
    sounds = {key: value for key, value in fields.items() if key.endswith("background_sound") and value}
    chosen = [value for key, value in sounds.items() if "overrides" in key] or list(sounds.values())
    is_set_up = any(key.startswith("assistant.") for key in fields)
    if any(sound != "off" for sound in chosen or filter(None, values_named(fields, "background_sound"))):
        draft.settings = [note("background_sound_setting")]
    elif not chosen and is_set_up and "PhoneCall" in text_of(fields, "call.type", "type"):
        draft.settings = [note("background_sound_default")]


def _retell(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    """People key in dates of birth and member IDs, a digit at a time."""
    for run in (list(run) for keyed, run in groupby(rows, lambda row: "digit" in row) if keyed):
        run[0] |= {"role": "user", "content": "".join(text_of(row, "digit") for row in run)}


def _livekit(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    """`created_at` can run many seconds late, so it is never allowed to pass the next message."""
    following = float("inf")
    for row in filter(lambda row: "role" in row, reversed(rows)):
        if start := read_stamp(text_of(row, "metrics.started_speaking_at", "created_at")):
            row["created_at"] = following = min(start.seconds, following)


def _connect(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    roles = {text_of(p, "participant_id"): p.get("participant_role") for p in _rows(fields, "participants")}
    for row in rows:
        row.setdefault("participant_role", roles.get(text_of(row, "participant_id")))
        row["content"] = None if ".event." in text_of(row, "content_type") else row.get("content")
    if any(row["content"] and row["participant_role"] in ("SYSTEM", "CUSTOM_BOT", "BOT") for row in rows):
        draft.roles = SPECS["amazon-connect"]["roles"] | {"AGENT": "staff"}


def _twilio(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    """A page names its transcript only in its own address."""
    sid = re.search(r"/Transcripts/(\w+)", text_of(fields, "meta.url", "meta.first_page_url"))
    draft.id = draft.id or (sid and sid[1])


def _genesys(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    """Everyone on the clinic's side is "internal": a bot, and then any human who takes the call from it."""
    draft.channel = "voice" if text_of(fields, "media_type") in ("", "call", "voice") else "text"
    joined = {text_of(each, "participant_purpose"): each for each in reversed(_rows(fields, "participants"))}
    human = read_stamp((joined.get("agent") or joined.get("user") or {}).get("start_time_ms"))
    for row in rows if human and joined.keys() & {"bot", "botflow", "ivr"} else ():
        start = read_stamp(row.get("start_time_ms"))
        if row.get("participant_purpose") == "internal" and start and human and start >= human:
            row["participant_purpose"] = "agent"


def _vcon(draft: Draft, rows: list[Fields], fields: Fields) -> None:
    """Whoever made it need not be the agent. With no originator, a dialog's first party is its speaker."""
    draft.recorded_by = "tester"
    names = [text_of(party, "role", "meta.role", "name", "tel") for party in _rows(fields, "parties")]
    for row in rows:
        who: Any = row.get("originator", [*list_of(row, "parties"), row.get("parties")][0])
        row["speaker"] = names[who] or f"party {who}" if who in range(len(names)) else None
        row["body"] = text_of(row, "body") if row.get("type") == "text" else None
        row["type"] = "call transferred" if row.get("type") == "transfer" else None
        if row["body"] and row.get("encoding") == "base64url":
            row["body"] = urlsafe_b64decode(row["body"] + "==").decode()


STEPS = {"vapi": _vapi, "retell": _retell, "livekit": _livekit, "amazon-connect": _connect}
STEPS |= {"twilio": _twilio, "genesys": _genesys, "vcon": _vcon}
