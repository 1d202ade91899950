"""Rewrites stored scripts in the general question model, and moves each answer wholly into its row."""

import json
import re
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml
from django.db import migrations

# Today's knowledge of names decides what is safe to keep of a private list.
from intake.dialogue.parsers.private import known_parts

Data = dict[str, Any]
REMOVED = "(Removed after the retention period.)"
NAME_LISTS: Data = {"allergies": "allergens", "medications": "medicines", "conditions": "conditions"}
# What staff typed to empty a list.
NONE = re.compile(r"(none|no|nope|nothing|n/a|nka|nkda|nil|ningun[oa]|nada)\.?", re.IGNORECASE)
DROPPED_STATE = ("answers", "last", "tried", "doubt", "choosing_change")
BATCH = 500


def additions() -> Data:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def convert_scripts(apps: Any, schema_editor: Any) -> None:
    added = additions()
    for version in apps.get_model("intake", "ScriptVersion").objects.all():
        content = json.dumps(new_script(json.loads(version.content), added), sort_keys=True)
        # If it was changed behind the site's back, the tampering check must go on saying so.
        if sha256(version.content.encode()).hexdigest() == version.digest:
            version.digest = sha256(content.encode()).hexdigest()
        version.signed_content = "" if version.status == "draft" else version.content
        version.content = content
        version.save()


def new_script(old: Data, added: Data) -> Data:
    def reworded(wording: Data) -> Data:
        return next((new for was, new in added["reworded"] if was == wording), wording)

    questions = []
    for question in old["questions"]:
        key = question["key"]
        if not (shape := added["questions"].get(key)):
            alike = next(other for other in added["questions"].values() if other["kind"] == question["kind"])
            shape = alike | {"role": "", "when": [question["when"]] if question["when"] else []}
        codings = added["codings"].get(key, {})
        questions.append(
            {name: value for name, value in shape.items() if name != "kind"}
            | {name: question[name] for name in ("key", "optional", "enabled", "ages")}
            | {name: reworded(question[name]) for name in ("label", "text", "why")}
            | {"text_for_other": old["phrases"].get(f"{key}_for_other")}
            | {"options": [choice | codings.get(choice["value"], {}) for choice in question["choices"]]}
        )
    phrases = {
        key: reworded(wording)
        for key, wording in old["phrases"].items()
        if not key.endswith("_for_other") and key not in added["dropped_phrases"]
    }
    reviewer = old["spanish_reviewed_by"]
    return {
        "languages": ["en", "es"],
        "questions": questions,
        "phrases": phrases | added["new_phrases"],
        "triggers": old["triggers"],
        "reviewed_by": {"es": f"{reviewer} (except the wording that an upgrade added)"} if reviewer else {},
    }


def convert_visits(apps: Any, schema_editor: Any) -> None:
    Visit, Answer, Flag = (apps.get_model("intake", name) for name in ("Visit", "Answer", "Flag"))
    shapes = additions()["questions"]
    ids = list(Visit.objects.order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        visits = Visit.objects.only("state", "prompt", "text_removed_at").in_bulk(batch)
        for visit in visits.values():
            keep_unconfirmed(visit, Answer, Flag)
        worrying: dict[Any, list[Any]] = {}
        for flag in Flag.objects.filter(visit__in=batch, reason="worrying_words"):
            worrying.setdefault(flag.visit_id, []).append(flag)
        # Words that answered no question were flagged here, and their private mark was easily lost.
        Flag.objects.filter(visit__in=batch, reason="worrying_words", question="questions_for_staff").update(
            private=True
        )
        rows = list(Answer.objects.filter(visit__in=batch))
        for row in rows:
            convert_answer(
                row, visits[row.visit_id], shapes.get(row.question, {}), worrying.get(row.visit_id, [])
            )
            if row.private_words:
                Flag.objects.filter(visit=row.visit_id, question=row.question).update(private=True)
        write(schema_editor.connection, rows, ("role", "status", "items", "words", "private_words", "doubt"))
        for visit in visits.values():
            visit.state = new_state(visit.state)
        write(schema_editor.connection, list(visits.values()), ("state",))


def keep_unconfirmed(visit: Any, Answer: Any, Flag: Any) -> None:
    """An answer that waited for the patient to confirm a date or a spelling had no row."""
    if not (doubt := visit.state.get("doubt")):
        return
    key, said = visit.state["asking"], doubt["answer"]
    value = {"status": "not_understood"} if doubt["dates"] else {"status": "given", "value": said["value"]}
    label = key.replace("_", " ").capitalize()
    Answer.objects.get_or_create(
        visit=visit, question=key, defaults={"label": label, "words": said["words"], **value}
    )
    about = {"label": label, "words": said["words"], "detail": said["words"], "raised_at": visit.started_at}
    Flag.objects.create(visit=visit, question=key, reason="unconfirmed", **about)


def convert_answer(row: Any, visit: Any, shape: Data, worrying: list[Any]) -> None:
    row.role, value = shape.get("role", ""), row.value
    is_list = shape.get("repeats", False) and value != REMOVED
    if is_list and row.corrected_by_id and NONE.fullmatch(value.strip()):
        row.status, value = "none", value if value.lower().startswith("nkda") else ""
    elif row.role == "allergies" and row.status == "none" and row.words.strip(" .").lower() == "nkda":
        value = row.words
    texts = [text.strip() for text in value.split(";")] if is_list else [value]
    row.items = [{"text": text} | ({"code": row.choice} if row.choice else {}) for text in texts if text]
    if row.role == "emergency_contact" and (found := re.fullmatch(r"(.+), ([\d ()+-]{7,})", value)):
        row.items[0] |= {"name": found[1], "phone": found[2]}
    if row.status == "not_understood":
        row.doubt = "not_understood"
    was_private = visit.state.get("answers", {}).get(row.question, {}).get("private")
    # A second medical question used to clear the mark on the first.
    lost_its_mark = row.role == "questions_for_staff" and any(
        f.detail and f.detail in value for f in worrying
    )
    if (was_private or lost_its_mark) and not visit.text_removed_at:
        withhold(row, shape)


def withhold(row: Any, shape: Data) -> None:
    # In place of a reason that raised a silent alert stood the script's own words. The alert has the patient's.
    words = row.words or ("" if row.corrected_by_id else row.value)
    # A correction by staff stands, except where it repeats the patient.
    whole = [item for item in row.items if row.corrected_by_id and not repeats(item["text"], words)]
    doubtful = [item["text"] for item in row.items if item not in whole]
    said = [words, *(doubtful if row.corrected_by_id else ())]
    row.private_words, row.words = "\n".join(dict.fromkeys(filter(None, said))), ""
    if kind := NAME_LISTS.get(row.role):
        row.items = whole + [{"text": part} for text in doubtful for part in known_parts(text, kind)]
    elif shape.get("type") not in ("phone", "date"):
        row.items = [item for item in row.items if "code" in item or item in whole]


def repeats(text: str, words: str) -> bool:
    def pairs(text: str) -> set[tuple[str, str]]:
        return set(pairwise(re.findall(r"[^\W\d]+", text.lower())))

    return bool(pairs(text) & pairs(words))


def new_state(old: Data) -> Data:
    state = {name: value for name, value in old.items() if name not in DROPPED_STATE}
    for name in ("safety", "offer"):
        if held := state.get(name):
            about = {"private": held["category"] == "unsafe", "question": state.get("asking", "")}
            state[name] = {
                "entry": {"text": held["words"]},
                "category": held["category"],
                "human": held["human"],
                **about,
            }
    return state


def write(connection: Any, rows: list[Any], names: tuple[str, ...]) -> None:
    """bulk_update would take hours over a large clinic's answers."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [*map(meta.get_field, names), meta.pk]
    changes = ", ".join(f'"{name}" = %s' for name in names)
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {meta.db_table} SET {changes} WHERE id = %s", values)


class Migration(migrations.Migration):
    dependencies = [("intake", "0002_answers_as_items")]

    operations = [migrations.RunPython(convert_scripts), migrations.RunPython(convert_visits)]
