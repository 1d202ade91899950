"""Beat no longer stores when each task last ran, and django-celery-beat is no longer installed."""

from django.db import migrations

TABLES = "periodictask periodictasks intervalschedule crontabschedule solarschedule clockedschedule"


class Migration(migrations.Migration):
    dependencies = [("staffdesk", "0002_rounds")]

    operations = [
        migrations.RunSQL([f"DROP TABLE IF EXISTS django_celery_beat_{table}" for table in TABLES.split()])
    ]
