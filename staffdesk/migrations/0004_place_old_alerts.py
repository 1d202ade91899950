"""An alert left unresolved for over a day joins the ladder at its slowest pace, so an upgrade is no storm."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

LAST_QUICK_ROUND = 12


def place_old_alerts(apps: Any, schema_editor: Any) -> None:
    now, places = timezone.now(), apps.get_model("staffdesk", "LadderPlace")
    alerts = apps.get_model("intake", "Escalation").objects.exclude(status="resolved")
    old = alerts.filter(raised_at__lt=now - timedelta(days=1), visit__source__in=["tablet", "staff"])
    for pk, reminder_due in old.values_list("pk", "reminder_due"):
        later = {"round": LAST_QUICK_ROUND, "next_due": now + timedelta(hours=1)}
        places.objects.create(escalation_id=pk, reminder_due=reminder_due, **later)


class Migration(migrations.Migration):
    dependencies = [("staffdesk", "0003_drop_beat_tables")]

    operations = [migrations.RunPython(place_old_alerts, migrations.RunPython.noop)]
