"""A filed report cannot change, so one that may quote a patient waits for a compliance officer's release."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def hold_back(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("compliance", "Report").objects
    reports.exclude(system__slug="waitroom").exclude(kind="monitoring").update(needs_release=True)
    reports.filter(html__contains="<strong>Rejected by ").update(needs_release=True)
    for incident in apps.get_model("compliance", "Incident").objects.filter(
        Q(key="") | ~Q(cause="") | ~Q(fix="")
    ):
        reports.filter(html__contains=f"<h3>Incident {incident.pk}: ").update(needs_release=True)


class Migration(migrations.Migration):
    dependencies = [("compliance", "0002_withheld_words")]
    operations = [migrations.RunPython(hold_back)]
