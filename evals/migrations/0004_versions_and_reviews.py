import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("evals", "0003_forget_logs_ids")]
    operations = [
        migrations.RenameModel("Listening", "AudioReview"),
        migrations.RenameField("run", "heard_at", "heartbeat_at"),
        migrations.AlterModelOptions("system", {"ordering": ["id"], "verbose_name": "agent"}),
        migrations.RunSQL("DROP INDEX IF EXISTS compliance_counts_calls"),
        migrations.CreateModel(
            name="SystemVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=200)),
                ("since", models.DateTimeField()),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.RemoveIndex(model_name="storedcall", name="calls_for_thresholds"),
        migrations.RemoveField(model_name="system", name="earlier_versions"),
        migrations.RemoveField(model_name="system", name="version_since"),
        migrations.AddField(model_name="run", name="triaged", field=models.BooleanField(default=False)),
        migrations.AlterField(
            model_name="audioreview",
            name="recording",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="audio_reviews",
                to="evals.recording",
            ),
        ),
        migrations.AddIndex(
            model_name="storedcall",
            index=models.Index(
                fields=[
                    "system",
                    "run",
                    "occurred_at",
                    "script_version",
                    "monitored",
                    "overruled",
                    "disclosure_failure",
                    "pre_disclosure_access",
                    "escalation_loop",
                    "silent_failure",
                    "verdicts",
                ],
                name="calls_for_thresholds",
            ),
        ),
        migrations.AddField(
            model_name="systemversion",
            name="system",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="evals.system"
            ),
        ),
    ]
