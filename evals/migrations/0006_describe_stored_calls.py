from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce
from django.utils import timezone

METRICS = ("disclosure_failure", "pre_disclosure_access", "escalation_loop", "silent_failure")


def describe_stored_calls(apps: Any, schema_editor: Any) -> None:
    calls = apps.get_model("evals", "StoredCall").objects
    now = timezone.now()
    calls.exclude(error="").update(unread=True)
    # A call dated years ahead counted in every window.
    ahead = calls.filter(occurred_at__gt=now + timedelta(days=1))
    ahead.update(occurred_at=Coalesce("judged_at", models.Value(now)))
    counted = calls.filter(models.Q(*((metric, True) for metric in METRICS), _connector="OR"))
    for call in list(counted.values("pk", "judged_at", *METRICS)):
        since = (call["judged_at"] or now).timestamp()
        calls.filter(pk=call["pk"]).update(counted_since={key: since for key in METRICS if call[key]})


class Migration(migrations.Migration):
    dependencies = [("evals", "0005_real_calls")]
    operations = [migrations.RunPython(describe_stored_calls, migrations.RunPython.noop)]
