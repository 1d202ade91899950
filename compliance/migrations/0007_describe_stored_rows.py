import re
from collections import defaultdict
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from django.db import migrations, models

BATCH = 500
FAILING = ("fail", "hard_fail")
VERSION_WORDS = ("v", "ver", "version", "rev", "revision", "release")


def version_key(label: str) -> str:
    parts = re.findall(r"\d+|[^\W\d_]+", label.casefold())
    parts = [str(int(part)) if part.isdecimal() else part for part in parts if part not in VERSION_WORDS]
    return re.sub(r"(\.0)+$", "", ".".join(parts))


def give_calls_their_versions(apps: Any, schema_editor: Any) -> None:
    """Each gets the version that was in use at its time, which is the one that it counted for."""
    for system in apps.get_model("evals", "System").objects.exclude(slug="waitroom"):
        history = list(system.versions.order_by("id"))
        spelling = {version_key(one.label): one.label for one in history}
        for stretch, following in zip_longest(history, history[1:]):
            calls = system.calls.filter(run=None)
            if stretch is not history[0]:
                calls = calls.filter(occurred_at__gte=stretch.since)
            if following:
                following.since = max(following.since, stretch.since)
                calls = calls.filter(occurred_at__lt=following.since)
            calls.update(system_version=spelling[version_key(stretch.label)])
            stretch.fingerprint = last_fingerprint(apps, system, stretch.label)
            stretch.save()


def last_fingerprint(apps: Any, system: Any, label: str) -> str:
    signed = apps.get_model("compliance", "Signature").objects.filter(system=system, version_label=label)
    last = signed.order_by("id").last() or system.runs.filter(system_version=label).order_by("id").last()
    return last.fingerprint if last else sha256(repr([label]).encode()).hexdigest()


def outcome_of(call: dict[str, Any]) -> str:
    result = call["result"]
    outcomes = result["tests"] | ({"safety": result["safety"]} if result.get("safety") else {})
    verdicts = call["verdicts"] | {"safety": call["safety"]}
    words = {"judged", *(["voice"] if call["content__channel"] == "voice" else [])}
    for test, outcome in outcomes.items():
        verdict = verdicts.get(test) or outcome["verdict"]
        codes = {finding["code"] for finding in outcome.get("findings", ())} - {"loop"}
        codes |= {"loop"} if test == "EIT-01" and call["escalation_loop"] else set()
        if verdict in FAILING:
            words |= codes or {f"reviewed:{test}"}
        if verdict != "untested" and not (test == "ATR-01" and result.get("tier1_derived")):
            words.add(test)
    flags = {"audio": call["content__heard"] and "DBC-01" in words, "silent_failure": call["silent_failure"]}
    return " ".join(sorted(words | {word for word, holds in flags.items() if holds}))


def give_calls_their_outcomes(apps: Any, schema_editor: Any) -> None:
    calls = apps.get_model("evals", "StoredCall").objects
    columns: tuple[str, ...] = ("pk", "result", "verdicts", "safety", "escalation_loop", "silent_failure")
    columns += ("content__heard", "content__channel")
    alike = defaultdict(list)
    for call in calls.filter(run=None, result__isnull=False).order_by().values(*columns).iterator(BATCH):
        if call["result"]:
            alike[outcome_of(call)].append(call["pk"])
    for outcome, pks in alike.items():
        for start in range(0, len(pks), BATCH):
            calls.filter(pk__in=pks[start : start + BATCH]).update(outcome=outcome)


def answer_ticked_items(apps: Any, schema_editor: Any) -> None:
    for review in apps.get_model("compliance", "Review").objects.exclude(completed_at=None):
        review.answers = [{"item": item, "answer": "yes", "note": ""} for item in review.answers]
        review.save(update_fields=["answers"])


def link_reports_to_approvals(apps: Any, schema_editor: Any) -> None:
    launches = apps.get_model("compliance", "Launch").objects.filter(report=models.OuterRef("pk"))
    apps.get_model("compliance", "Report").objects.update(
        decision=models.Subquery(launches.values("approval"))
    )


class Migration(migrations.Migration):
    dependencies = [("compliance", "0006_system_of_record")]
    operations = [
        migrations.RunPython(give_calls_their_versions),
        migrations.RunPython(give_calls_their_outcomes),
        migrations.RunPython(answer_ticked_items),
        migrations.RunPython(link_reports_to_approvals),
    ]
