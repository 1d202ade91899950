from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clinic", "0004_releases_and_submissions")]
    operations = [
        migrations.RenameModel("Tally", "RateLimitCounter"),
        migrations.RenameField("tablet", "last_heard_at", "last_seen_at"),
        migrations.AlterModelOptions(name="ratelimitcounter", options={}),
        migrations.AddField(
            model_name="clinic", name="logoff_minutes", field=models.PositiveSmallIntegerField(default=15)
        ),
        migrations.AddField(model_name="clinic", name="mail_saved_at", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="clinic", name="mail_url", field=models.TextField(blank=True)),
    ]
