from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import migrations
from django.utils import timezone


def link_incidents_to_visits(apps: Any, schema_editor: Any) -> None:
    for incident in apps.get_model("compliance", "Incident").objects.filter(key__startswith="visit:"):
        with suppress(ValueError):
            visits = apps.get_model("intake", "Visit").objects.filter(
                pk=UUID(incident.key.removeprefix("visit:"))
            )
            incident.visit = visits.first()
            incident.save(update_fields=["visit"])


def replace_the_bookmark(apps: Any, schema_editor: Any) -> None:
    """A run that ended after the bookmark has not been acted on."""
    bookmark = apps.get_model("compliance", "Bookmark").objects.filter(name="guard")
    position = bookmark.values_list("position", flat=True).first() or 0
    unread = apps.get_model("clinic", "LedgerEntry").objects.filter(kind="run", sequence__gt=position)
    failed = apps.get_model("evals", "Run").objects.filter(status="failed")
    failed.exclude(pk__in=list(unread.values_list("subject", flat=True))).update(triaged=True)
    bookmark.delete()


def give_evals_the_versions(apps: Any, schema_editor: Any) -> None:
    """With any change of version that had not been copied yet."""
    versions = apps.get_model("evals", "SystemVersion").objects
    for seen in apps.get_model("compliance", "VendorVersion").objects.order_by("id"):
        versions.create(system_id=seen.system_id, label=seen.label, since=seen.since)
    for system in apps.get_model("evals", "System").objects.exclude(slug="waitroom"):
        latest = versions.filter(system=system).order_by("id").last()
        if latest and not latest.label:
            versions.filter(pk=latest.pk).update(label=system.version)
        elif not latest or latest.label != system.version:
            versions.create(system=system, label=system.version, since=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("compliance", "0004_incident_visit"),
        ("evals", "0004_versions_and_reviews"),
        ("clinic", "0005_mail_and_logoff"),
    ]
    operations = [
        migrations.RunPython(link_incidents_to_visits),
        migrations.RunPython(replace_the_bookmark),
        migrations.RunPython(give_evals_the_versions),
        migrations.DeleteModel(name="VendorVersion"),
    ]
