"""A guided test named each log after the vendor's id for its call, which can be a real patient's number."""

import json
from typing import Any

from django.db import migrations


def number_logs(apps: Any, schema_editor: Any) -> None:
    for run in apps.get_model("evals", "Run").objects.filter(trigger="guided"):
        results = json.dumps(run.results)
        logs = list(enumerate(run.calls.filter(title__startswith="Log ").order_by("id"), 1))
        for number, call in sorted(logs, key=lambda pair: -len(pair[1].title)):
            old, call.title = json.dumps(call.title)[:-1], f"Log no. {number}"
            for ending in ('"', ":"):
                results = results.replace(old + ending, f'"{call.title}{ending}')
            call.save(update_fields=["title"])
        run.results = json.loads(results)
        run.save(update_fields=["results"])


def recall_versions(apps: Any, schema_editor: Any) -> None:
    for system in apps.get_model("evals", "System").objects.all():
        tested = system.runs.order_by().values_list("system_version", flat=True).distinct()
        system.earlier_versions = sorted(set(tested) - {"", system.version})
        system.save(update_fields=["earlier_versions"])


class Migration(migrations.Migration):
    dependencies = [("evals", "0002_undo_uploads")]
    operations = [migrations.RunPython(number_logs), migrations.RunPython(recall_versions)]
